"""The key of one typed question, validated. Its maths is read later, when it is first needed."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

TYPES = (
    "expr", "equation", "number", "interval", "set", "matrix", "vector", "basis", "bool", "choice",
)  # fmt: skip
VARIABLE_KINDS = ("real", "positive", "negative", "nonnegative", "integer", "natural", "complex")
_KIND_RANGES = {"positive": "(0, oo)", "negative": "(-oo, 0)", "nonnegative": "[0, oo)"}
CHECKS = ("either", "symbolic", "numeric", "both")
UP_TO = ("none", "scalar", "sign", "column_sign", "permutation")
FIELDS = frozenset({
    "type", "expect", "reject", "exact", "vars", "domain", "range", "variable",
    "rtol", "atol", "check", "forbid", "up_to", "samples", "seed", "assume", "label",
})  # fmt: skip


class KeyFault(ValueError):
    """The author's mistake, never the student's."""


@dataclass(frozen=True)
class Canary:
    """A known wrong answer, and what to tell the student who gives it."""

    answer: str
    advice: str = ""


@dataclass(frozen=True)
class Variable:
    name: str
    kind: str
    domain: tuple[float, float] | None = None
    range: str | None = None


@dataclass(frozen=True)
class AnswerKey:
    type: str
    expect: str
    declared: tuple[Variable, ...] = ()
    canaries: tuple[Canary, ...] = ()
    exact: bool = False
    rtol: float | None = None
    atol: float | None = None
    check: str = "either"
    forbid: tuple[str, ...] = ()
    up_to: str = "none"
    samples: int = 32
    seed: int = 0
    variable: str | None = None
    variable_range: str | None = None  # where the problem keeps `variable`
    assume: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()  # names of the quantity that is asked for

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(variable.name for variable in self.declared)


def read_answer_key(table: Mapping[str, Any], *, sealed: bool = False) -> AnswerKey:
    """Validate a question's table from `key.toml`. A `sealed` one has no expected answer."""
    for field in table:
        one_of("field", field, FIELDS)
    if "expect" not in table and not sealed:
        raise KeyFault("`expect` is missing")
    key = AnswerKey(
        type=one_of("type", table.get("type", "expr"), TYPES),
        expect="" if sealed else _answer_text("expect", table["expect"]),
        declared=_variables(table),
        canaries=tuple(_canary(entry) for entry in _field(table, "reject", list, [])),
        exact=_field(table, "exact", bool, False),
        rtol=_tolerance(table, "rtol"),
        atol=_tolerance(table, "atol"),
        check=one_of("check", table.get("check", "either"), CHECKS),
        forbid=tuple(_name("forbid", name) for name in _field(table, "forbid", list, [])),
        up_to=one_of("up_to", table.get("up_to", "none"), UP_TO),
        samples=int(_field(table, "samples", int, 32)),
        seed=int(_field(table, "seed", int, 0)),
        variable=_name("variable", table["variable"]) if "variable" in table else None,
        assume=_texts(table, "assume"),
        labels=_texts(table, "label"),
    )
    if key.samples < 1:
        raise KeyFault("`samples` must be at least 1")
    if key.variable and key.type != "interval":
        raise KeyFault("`variable` belongs to an interval question; declare others in `vars`")
    if key.assume and not key.declared:
        raise KeyFault("`assume` relates variables, so declare them in `vars`")
    return replace(key, variable_range=_variable_range(key, table))


def _variable_range(key: AnswerKey, table: Mapping[str, Any]) -> str | None:
    if key.variable and key.variable in table.get("range", {}):
        return str(_field(table["range"], key.variable, str, ""))
    kinds = (variable.kind for variable in key.declared if variable.name == key.variable)
    return _KIND_RANGES.get(next(kinds, ""))


def _texts(table: Mapping[str, Any], field: str) -> tuple[str, ...]:
    value = table.get(field, [])
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) and text.strip() for text in texts):
        raise KeyFault(f"`{field}` must be a string or an array of strings, not {value!r}")
    return tuple(texts)


def one_of(what: str, value: object, choices: Collection[str]) -> str:
    if isinstance(value, str) and value in choices:
        return str(value)
    from difflib import get_close_matches

    near = get_close_matches(str(value), choices, n=1)
    hint = f"did you mean `{near[0]}`?" if near else f"known: {', '.join(sorted(choices))}"
    raise KeyFault(f"unknown {what} `{value}`; {hint if choices else 'none is declared'}")


_TOML_NAMES = {
    bool: "true or false",
    int: "a whole number",
    str: "a string",
    list: "an array",
    Mapping: "a table",
}


def _field(table: Mapping[str, Any], field: str, expected: Any, default: Any) -> Any:
    value = table.get(field, default)
    if not isinstance(value, expected) or (expected is int and isinstance(value, bool)):
        raise KeyFault(f"`{field}` must be {_TOML_NAMES[expected]}, not {value!r}")
    return value


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and not math.isnan(value)


def _name(field: str, value: object) -> str:
    if not (isinstance(value, str) and value.isascii() and value.isidentifier()):
        raise KeyFault(f"{value!r} in `{field}` is not a name of ASCII letters, digits and _")
    return str(value)


def _answer_text(field: str, value: object) -> str:
    if not isinstance(value, str | int | float | list) or not str(value).strip():
        raise KeyFault(f"`{field}` must be an answer in quotes, not {value!r}")
    return str(value).lower() if isinstance(value, bool) else str(value)


def _tolerance(table: Mapping[str, Any], field: str) -> float | None:
    if field not in table:
        return None
    if not (_is_number(table[field]) and 0 <= table[field] < math.inf):
        raise KeyFault(f"`{field}` must be a number, 0 or more, not {table[field]!r}")
    return float(table[field])


def _canary(entry: object) -> Canary:
    if not isinstance(entry, Mapping):
        raise KeyFault("each entry of `reject` must be a table such as { answer = '1/2' }")
    for field in entry:
        one_of("`reject` field", field, ("answer", "advice"))
    answer = _answer_text("reject.answer", entry.get("answer", ""))
    return Canary(answer, str(_field(entry, "advice", str, "")))


def _variables(table: Mapping[str, Any]) -> tuple[Variable, ...]:
    kinds, domains, ranges = (_field(table, f, Mapping, {}) for f in ("vars", "domain", "range"))
    for name in (*domains, *(name for name in ranges if name != table.get("variable"))):
        one_of("variable", name, kinds)
    return tuple(
        Variable(
            _name("vars", name),
            one_of("kind of variable", kind, VARIABLE_KINDS),
            _box(name, domains[name]) if name in domains else None,
            str(_field(ranges, name, str, "")) if name in ranges else None,
        )
        for name, kind in kinds.items()
    )


def _box(name: str, ends: Any) -> tuple[float, float]:
    match ends:
        case [low, high] if _is_number(low) and _is_number(high) and low <= high:
            return float(low), float(high)
    raise KeyFault(f"`domain.{name}` must be [low, high], not {ends!r}")
