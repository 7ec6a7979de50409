"""Kinds of picture, which a course describes by formulas, and a question's use of one."""

from collections.abc import Mapping
from dataclasses import dataclass

from proofcheck.course.answer_key import KeyFault
from proofcheck.course.fields import (
    Table,
    allow_only,
    is_number,
    table_in,
    tables_in,
    text_in,
    texts_in,
)

_MOST_STEPS = 500


@dataclass(frozen=True)
class Curve:
    """The points (x, y), for each whole `t` from the first of `steps` to the second."""

    label: str
    x: str
    y: str
    steps: tuple[int, int]
    guide: bool


@dataclass(frozen=True)
class Knob:
    """A number of the plot's formulas that a reader can slide between two others."""

    name: str
    label: str
    range: tuple[str, ...]


@dataclass(frozen=True)
class Plot:
    caption: str
    x_name: str
    # Left, right, bottom and top.
    window: tuple[str, ...]
    curves: tuple[Curve, ...]
    # The plot's own numbers, which are also given to the variables of the student's answer.
    values: Mapping[str, float]
    slider: Knob | None


def read_plot(use: Table, kinds: Mapping[str, Table]) -> Plot:
    if (kind := kinds.get(name := text_in(use, "kind"))) is None:
        raise KeyFault(f"the `kind` of a plot is one of {', '.join(kinds)}, not {name!r}")
    allow_only(kind, {"parameters", "values", "caption", "x_name", "window", "curves", "slider"})
    parameters, values = table_in(kind, "parameters"), dict(table_in(kind, "values"))
    allow_only(use, {"kind", *parameters})
    for field in parameters:
        names, given = texts_in(parameters, field), use.get(field)
        given = given if isinstance(given, list) else [given]
        if len(given) != len(names) or not all(is_number(x) and x > 0 for x in given):
            raise KeyFault(f"a {name} plot takes {len(names)} positive number(s) as `{field}`")
        values |= zip(names, given, strict=True)
    if len(window := texts_in(kind, "window")) != 4 or not all(map(is_number, values.values())):
        raise KeyFault(f"the plot {name} needs four formulas as `window`, and numbers as `values`")
    curves = tuple(map(_read_curve, tables_in(kind, "curves")))
    slider = _read_slider(table) if (table := table_in(kind, "slider")) else None
    return Plot(text_in(kind, "caption"), text_in(kind, "x_name"), window, curves, values, slider)


def _read_slider(table: Table) -> Knob:
    allow_only(table, {"name", "label", "range"})
    name, ends = text_in(table, "name"), texts_in(table, "range")
    if not name.isidentifier() or len(ends) != 2:
        raise KeyFault("a `slider` needs a `name`, and two formulas as its `range`")
    return Knob(name, text_in(table, "label") or name, ends)


def _read_curve(table: Table) -> Curve:
    allow_only(table, {"label", "x", "y", "steps", "guide"})
    match table.get("steps"):
        case [int(first), int(last)] if 0 <= first <= last <= _MOST_STEPS:
            x, y = text_in(table, "x") or "t", text_in(table, "y")
            return Curve(text_in(table, "label"), x, y, (first, last), bool(table.get("guide")))
    raise KeyFault(f"a curve's `steps` must be [first, last], from 0 to {_MOST_STEPS}")
