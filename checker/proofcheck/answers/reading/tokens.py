"""Cut ASCII, Unicode and LaTeX into the same few kinds of token.

Nothing is refused here: what has no meaning becomes a BAD token, since a label may hold anything.
"""

import re
import unicodedata
from collections.abc import Iterator

from lark import Token

from proofcheck.answers.reading.functions import function_named
from proofcheck.answers.reading.names import GREEK, Names, constant_named

# For each kind of token, its values and their spellings. Words match in any letter case.
_SPELLINGS = {
    "SIGN": {"+": "+", "-": "-", "±": r"± +/- \pm"},
    "TIMES": {"*": r"* \cdot \times \ast", "/": r"/ ⁄ \div"},
    "CARET": {"^": "^ **"},
    "SUB": {"_": "_"},
    "BANG": {"!": "!"},
    "COMMA": {",": ",", ";": ";", "&": "&", "\\\\": "\\\\"},
    "BAR": {"|": r"| \| \vert \Vert"},
    "SUCH": {":": r": \mid \colon"},
    "OPEN": {
        "(": "(", "[": r"[ \lbrack", "{": "{", "\\{": r"\{ \lbrace", "|": r"\lvert \lVert",
        "⌊": r"⌊ \lfloor", "⌈": r"⌈ \lceil", "⟨": r"⟨ \langle",
    },
    "CLOSE": {
        ")": ")", "]": r"] \rbrack", "}": "}", "\\}": r"\} \rbrace", "|": r"\rvert \rVert",
        "⌋": r"⌋ \rfloor", "⌉": r"⌉ \rceil", "⟩": r"⟩ \rangle",
    },
    "RELATION": {
        "=": r"= == := ≔ ≈ \approx \coloneqq", "->": r"-> → ⟶ \to \rightarrow",
        "!=": r"!= ≠ \ne \neq", "in": r"in ∈ ∊ \in",
        "<": r"< \lt", "<=": r"<= =< ≤ ≦ ⩽ \le \leq \leqslant",
        ">": r"> \gt", ">=": r">= => ≥ ≧ ⩾ \ge \geq \geqslant",
    },
    "AND": {"and": r"and && ∧ \land \wedge"},
    "OR": {"or": r"or ∨ \lor \vee"},
    "SETOP": {
        "union": r"union ∪ ⋃ \cup", "intersection": r"intersect ∩ \cap",
        "without": r"∖ \setminus \backslash",
        "over": r"\over",  # binds as loosely as a set operation
    },
    "REGION": {"reals": "reals", "empty": r"∅ Ø empty emptyset \emptyset \varnothing"},
    "NAME": {"oo": "∞", "T": r"⊤ \top \intercal"},
    "FUNCTION": {"sqrt": "√", "cbrt": "∛", "fourthroot": "∜"},
    "PAIR": {
        "frac": r"\frac \dfrac \tfrac \cfrac \nicefrac", "binomial": r"\binom \dbinom \tbinom",
    },
    "SIGMA": {"sum": r"∑ \sum"},
}  # fmt: skip
_SIGNS = {
    spelling: (kind, value)
    for kind, values in _SPELLINGS.items()
    for value, spellings in values.items()
    for spelling in spellings.split()
}

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᴺ"
_LOWERED = "₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"
_LEXEME = re.compile(
    r"(?P<space>\s+)"
    r"|(?P<vulgar>(?:([0-9]+) ?)?([¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+))"
    r"|(?P<number>(?:[0-9]+(?:_+[0-9]+)*(?:\.(?!\.)[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)"
    rf"|(?P<raised>[{_RAISED}]+)"
    r"|(?P<begin>\\begin\{(?:[pb]|small)?matrix\}|\\begin\{array\}\s*\{[lcr| ]+\})"
    r"|(?P<end>(?:\\\\\s*)?\\end\{(?:(?:[pb]|small)?matrix|array)\})"
    r"|(?P<bar>\\(?:left|right|[bB]igg?[lr])\s*(?:\\?\||\\[vV]ert))"
    r"|(?P<reals>ℝ|\\R\b|\\mathbb\s*(?:\{\s*R\s*\}|R))"
    r"|(?P<word>\\[A-Za-z]+|[A-Za-z](?:_?[A-Za-z0-9])*|[Α-Ωα-ω])"
    r"|(?P<sign>\+/-|\*\*|&&|->|[<>=!:]=|=[<>]|\\[\\{}|]|\.\.+|.)"
)
_SUBSCRIPT = re.compile(
    rf"\s*_\s*\{{([\w\s\\]*)\}}|\s*_\s*(\\[A-Za-z]+|[0-9]+|[A-Za-z]+)|([{_LOWERED}]+)"
)
_BOUND_ON_REALS = re.compile(r"\s*[_^]?\s*(\{)?\s*([<>]=?|[≤≥]|\\[gl]eq?)\s*0(?(1)\s*\}|\b)")
_SUM_INDEX = re.compile(r"[({,]\s*([A-Za-z])\s*[=,]")

Lexeme = tuple[str, str]


def tokenize(text: str, variables: tuple[str, ...], imaginary: bool) -> list[Token]:
    """`imaginary` says that an `i` inside a word such as `it` is the imaginary unit."""
    indices = _SUM_INDEX.findall(text) if re.search("sum|∑|Σ", text, re.IGNORECASE) else []
    names = Names(dict.fromkeys((*variables, *indices)))
    return _Scanner(text, names, ("pi", "i", "I") if imaginary else ("pi",)).tokens()


def _flatten(scripts: str) -> str:
    return unicodedata.normalize("NFKC", scripts).replace("−", "-")


class _Scanner:
    def __init__(self, text: str, names: Names, constants: tuple[str, ...]) -> None:
        self.text, self.names, self.constants = text, names, constants
        self.place = 0

    def tokens(self) -> list[Token]:
        tokens: list[Token] = []
        while found := _LEXEME.match(self.text, self.place):
            self.place = found.end()
            tokens += [
                Token(kind, value, start_pos=found.start(), end_pos=self.place)
                for kind, value in list(self._lexemes(found))
            ]
        return tokens

    def _take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        found = re.compile(pattern).match(self.text, self.place)
        if found:
            self.place = found.end()
        return found

    def _next_is(self, *starts: str) -> bool:
        return self.text[self.place :].lstrip().startswith(starts)

    def _braced(self, text: str) -> list[Lexeme]:
        inner = _Scanner(text, self.names, self.constants).tokens()
        return [("OPEN", "{"), *((token.type, token.value) for token in inner), ("CLOSE", "}")]

    def _lexemes(self, found: re.Match[str]) -> Iterator[Lexeme]:
        text = found[0]
        match found.lastgroup:
            case "number":
                yield "NUMBER", text.replace("_", "")
            case "vulgar":
                whole = f"{found[3]}+" if found[3] else ""
                yield from self._braced(whole + _flatten(found[4]))
            case "raised":
                yield "CARET", "^"
                yield from self._braced(_flatten(text))
                if self._next_is("^", "**"):
                    yield "BAD", "^"
            case "begin":
                yield "OPEN", "\\["
            case "end":
                yield "CLOSE", "\\]"
            case "bar":
                yield "OPEN" if re.match(r"\\(left|[bB]igg?l)", text) else "CLOSE", "|"
            case "reals":
                bound = self._take(_BOUND_ON_REALS)
                yield from self._half_line(bound[2]) if bound else [("REGION", "reals")]
            case "word":
                yield from self._command(text) if text[0] == "\\" else self._word(text)
            case "sign":
                yield _SIGNS.get(text, ("BAD", text))

    def _half_line(self, relation: str) -> list[Lexeme]:
        spelt = {">": "(0, oo)", ">=": "[0, oo)", "<": "(-oo, 0)", "<=": "(-oo, 0]"}
        return self._braced(spelt[_SIGNS[relation][1]])

    def _command(self, command: str) -> Iterator[Lexeme]:
        word = command[1:].removeprefix("var")
        if command in _SIGNS:
            yield _SIGNS[command]
            if _SIGNS[command][0] == "PAIR":
                yield from self._tex_argument()
                yield from self._tex_argument()
        elif word == "sqrt":
            index = self._take(r"\s*\[([^][]*)\]")
            yield "FUNCTION", "root" if index else "sqrt"
            yield from [("SUB", "_"), *self._braced(index[1])] if index else []
            yield from self._tex_argument()
        elif word in GREEK.values() or function_named(word) or constant_named(word):
            yield from self._word(word)
        else:
            yield "BAD", command

    def _tex_argument(self) -> list[Lexeme]:
        r"""TeX takes a single character where there are no braces: `\frac12`."""
        single = self._take(r"\s*([0-9A-Za-z])")
        if single:
            return self._braced(single[1])
        # A group is taken here only when a single character may follow it: `\frac{1}8`.
        group = self._take(r"\s*\{([^{}]*)\}(?=\s*[0-9A-Za-z])")
        return self._braced(group[1]) if group else []

    def _word(self, word: str) -> Iterator[Lexeme]:
        if word in GREEK:
            word = GREEK[word] + (digits[0] if (digits := self._take("[0-9]+")) else "")
        if not self.names.variable(word):
            if word.lower() in ("sum", "sigma") and self._next_is("_{", "_(") and self._is_sum():
                yield "SIGMA", "sum"
                return
            if word.lower() == "log" or word.lower().startswith("log_"):
                yield from self._logarithm(word[4:])
                return
        subscript = self._take(_SUBSCRIPT)
        if subscript:
            word += "_" + re.sub(r"[\s\\]", "", _flatten(subscript[subscript.lastindex or 0]))
        elif self.names.variable(word + "_") == word + "_":
            self._take("_")
        yield from self._names(word)

    def _is_sum(self) -> bool:
        return bool(re.match(r"\s*_[({]\s*\w+\s*=", self.text[self.place :]))

    def _logarithm(self, base: str) -> Iterator[Lexeme]:
        yield "FUNCTION", "log"
        if lowered := self._take(f"[{_LOWERED}]+"):
            base = _flatten(lowered[0])
        if base:
            yield "SUB", "_"
            yield from self._braced(base)

    def _names(self, word: str) -> Iterator[Lexeme]:
        # `ln2` and a `log10` with no bracket after it are a function and its argument.
        applied = re.fullmatch("([A-Za-z]+)([0-9]+)", word)
        if name := self.names.variable(word):
            yield "NAME", name
        elif word.lower() in _SIGNS:
            yield _SIGNS[word.lower()]
        elif applied and function_named(applied[1]) and not self._next_is("("):
            yield from self._names(applied[1])
            yield "NUMBER", applied[2]
        elif function := function_named(word):
            yield "FUNCTION", function
        elif constant_named(word):
            yield "NAME", word
        else:
            base_of_power = ("e",) if word.endswith("e") and self._next_is("^") else ()
            parts = self.names.split(word, self.constants + base_of_power)
            for part in parts:
                yield from self._names(part) if len(parts) > 1 else [("NAME", word)]
