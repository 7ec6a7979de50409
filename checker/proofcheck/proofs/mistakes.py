"""The mistakes of a first day with Lean, each known by Lean's message and the text at its place."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from proofcheck.proofs.goals import names_in
from proofcheck.proofs.report import Message

_SYNTAX = re.compile(
    r"unexpected |unknown tactic|tabs are not|unterminated |missing end of|invalid 'import'"
    r"|expected (?!type|a |an )"
)
# Mathlib's usual tactics, by the module under `Mathlib.Tactic` that has each.
_OF_MATHLIB = {
    "ring": "Ring", "ring_nf": "Ring", "linarith": "Linarith", "nlinarith": "Linarith",
    "norm_num": "NormNum", "positivity": "Positivity", "field_simp": "FieldSimp",
    "gcongr": "GCongr", "linear_combination": "LinearCombination", "abel": "Abel", "bound": "Bound",
    "aesop": "Common", "tauto": "Tauto", "use": "Use", "push_neg": "Push", "by_contra": "ByContra",
    "set": "Set",
}  # fmt: skip
_OF_LEAN = (
    "intro", "intros", "have", "exact", "apply", "rw", "simp", "grind", "omega", "calc", "cases",
    "induction", "rcases", "obtain", "refine", "constructor", "unfold", "show", "decide",
    "assumption", "specialize",
)  # fmt: skip
_TACTICS = re.compile(rf"(?:{'|'.join((*_OF_LEAN, *_OF_MATHLIB))})(?![\w'.])")
_CLAIM = re.compile(r"\b(have|show|suffices|by_cases|theorem|lemma|example)\b|:= by\s*$")
_IN_CORE = {
    "use": "`refine ⟨witness, ?_⟩`",
    "by_contra": "`apply Classical.byContradiction` and `intro h`",
    "set": "`let` or `generalize`",
}
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_ABBREVIATED = {
    "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "to": "→", "r": "→",
    "l": "←", "iff": "↔", "and": "∧", "or": "∨", "not": "¬", "forall": "∀", "exists": "∃",
    "N": "ℕ", "R": "ℝ", "<": "⟨", ">": "⟩", ".": "·", "cdot": "*", "times": "*",
    "0": "₀", "1": "₁", "2": "₂", "_0": "₀", "_1": "₁", "_2": "₂",
}  # fmt: skip
# What other languages, and text that was pasted, have for Lean's signs.
_FOREIGN = {
    "**": "^", "²": "^ 2", "³": "^ 3", "−": "-", "–": "-", "÷": "/", "⋅": "*", "≦": "≤", "⩽": "≤",
    "≧": "≥", "⩾": "≥", "=<": "≤", "<=>": "↔", "⇒": "→", "⇔": "↔", "=/=": "≠", "’": "'",
}  # fmt: skip
_ALIGN = "The steps of one proof must all start in the same column."


def is_syntax(error: Message) -> bool:
    return bool(_SYNTAX.match(error.text))


@dataclass(frozen=True)
class Site:
    """An error, and what is around it."""

    error: Message
    # The file's lines, without their `--` comments.
    lines: Sequence[str]
    # The line and column where the error ends, and the goals there.
    stop: Sequence[int]
    goals: Sequence[str]
    is_core: bool
    has_mathlib_track: bool

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    @property
    def names(self) -> list[str]:
        return names_in(self.goals)

    @property
    def near_names(self) -> list[str]:
        """Those that the lines above give a type to, for where Lean shows no goal."""
        above = " ".join(self.lines[max(0, self.error.line - 30) : self.error.line - 1])
        return re.findall(r"(?:\(|have )([\w']+) :", above)

    @property
    def unknown_tactic(self) -> str:
        """Lean points at its second letter."""
        word = re.match(r"[\w']+", self.line(self.error.line)[max(0, len(self.before) - 1) :])
        return word[0] if word and self.error.text.startswith("unknown tactic") else ""

    @property
    def before(self) -> str:
        return self.line(self.error.line)[: self.error.column]

    @property
    def ahead(self) -> str:
        """Lean often points at the end of the last thing that it could read."""
        rest = self.line(self.error.line)[self.error.column :]
        return "\n".join([rest, *self.lines[self.error.line : self.error.line + 6]]).lstrip()

    @property
    def unknown(self) -> str:
        found = re.match(r"Unknown (?:identifier|constant) `(.+)`", self.error.text)
        return found[1] if found else ""

    def above(self, number: int) -> str:
        """The nearest line that has anything on it."""
        return next(filter(str.strip, map(self.line, range(number - 1, 0, -1))), "").rstrip()


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" ·"))


def _letter(word: str) -> str:
    case = "CAPITAL" if word[0].isupper() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {word.upper()}")
    except KeyError:
        return ""


def _spelt_out(name: str) -> str:
    """`eta` for η, and `w0` for w₀."""
    letters = (unicodedata.name(letter, "").partition("GREEK SMALL LETTER ")[2] for letter in name)
    plain = "".join(greek.lower() or own for own, greek in zip(name, letters, strict=True))
    return plain.translate(_SUBSCRIPTS)


def _keys_for(name: str) -> str:
    return "".join(c if c.isascii() else f"\\{_spelt_out(c)}" for c in name)


def _comment(site: Site) -> str:
    is_comment = is_syntax(site.error) and re.match(r"#(?:\s|$)|//|/\*", site.ahead)
    if is_comment or (
        is_syntax(site.error) and re.match(r"\s*(#\s|//)", site.line(site.error.line))
    ):
        return "A comment in Lean starts with `--`, or stands between `/-` and `-/`."
    return ""


def _under_a_docstring(site: Site) -> str:
    if not (is_syntax(site.error) and site.before.endswith("-/")) or site.ahead.startswith("lemma"):
        return ""
    return (
        "A `/-- … -/` comment belongs to the theorem right below it, and nothing may come between "
        "them. Move what you added to above that comment."
    )


def _lemma_on_core(site: Site) -> str:
    texts = (
        (site.line(site.error.line), site.ahead) if site.is_core and is_syntax(site.error) else ()
    )
    if any(re.match(r"\s*(private\s+)?lemma\b", text) for text in texts):
        return "`lemma` is Mathlib's word. On the core track write `theorem`."
    return ""


def _unknown_tactic(site: Site) -> str:
    word = site.unknown_tactic
    if word in _OF_MATHLIB and site.is_core:
        other = ", or take the Mathlib track" if site.has_mathlib_track else ""
        return f"`{word}` is a Mathlib tactic. Here use {_IN_CORE.get(word, '`grind`')}{other}."
    if word in _OF_MATHLIB:
        return f"`{word}` needs `import Mathlib.Tactic.{_OF_MATHLIB[word]}` at the top of the file."
    if word and word == site.line(site.error.line).strip(" ·") and word in site.near_names:
        return f"`{word}` is a name, and a step starts with a tactic, as in `exact {word}`."
    known = [*_OF_LEAN, "rfl", "sorry", *(() if site.is_core else _OF_MATHLIB)]
    near = get_close_matches(word.lower(), known, 1, 0.75)
    return f"Did you mean `{near[0]}`?" if near and near[0] != word else ""


def _lean_3(site: Site) -> str:
    if site.unknown == "begin" or re.match(r"\s*begin\s*$", site.line(site.error.line)):
        return (
            "`begin … end` is Lean 3. Start the proof with `by`, and leave out `end` and the "
            "commas after the tactics."
        )
    if re.fullmatch(r"[\s·]*rfl\.\s*", site.line(site.error.line)):
        return "A tactic ends with its line, and takes no full stop after it."
    if site.error.text.startswith("unexpected token ','"):
        if re.search(r"(\bfun|λ)[^,=↦]*$", site.before):
            return "A function is written `fun x => …`, with an arrow and no comma."
        if re.match(r", *(\n|$)", site.ahead):
            return "A tactic ends with its line, and takes no comma after it."
    return ""


def _abbreviation(site: Site) -> str:
    # After a term, Lean reads the backslash as the difference of sets, and stumbles later.
    line = site.line(site.error.line)
    for found in re.finditer(r"\\([A-Za-z]+|_?\d|[<>.])", line):
        if sign := _ABBREVIATED.get(found[1]) or _letter(found[1]):
            return (
                f"`{found[0]}` stands for `{sign}` only while you type, in an editor that knows "
                f"Lean. Here it has stayed as it was. Write `{sign}`, which you can copy from here."
            )
    return ""


def _foreign_sign(site: Site) -> str:
    line = site.line(site.error.line)
    if re.search("λ(?!\\s*[\\w(⟨][^:=]*(=>|↦|,))", line) and is_syntax(site.error):
        return "`λ` is Lean's word for `fun`, so it cannot name a variable. Write `lam` or `wd`."
    if is_syntax(site.error):
        near = line[max(0, len(site.before) - 2) : len(site.before) + 4]
        for sign, own in _FOREIGN.items():
            if sign in near:
                return f"Lean writes `{own}` for `{sign}`."
    return ""


def _test_for_a_claim(site: Site) -> str:
    error, said = site.error, "\n".join((site.error.text[:2000], *site.goals[:1]))
    for sign, own in (("!=", "`≠`, typed `\\ne`"), ("==", "`=`")):
        # Where there is such a test, Lean takes it, and trouble may come some lines later.
        is_taken = re.search(rf"{sign} .*\) = true", said)
        reach = 12 if is_taken else 1 if "\n  BEq " in error.text[:200] else 0
        for line in site.lines[max(0, error.line - reach) : error.line]:
            is_program = re.search(r"\b(true|false|if|fun|Bool)\b.*" + sign, line) or re.search(
                r"= (true|false)|&&|\|\|", line
            )
            if sign in line and _CLAIM.search(line) and not is_program:
                return f"`{sign}` is a test in a program. A claim is written with {own}."
    return ""


def _call_with_commas(site: Site) -> str:
    if is_syntax(site.error):
        call = re.match(r"\(((?:[^()]|\([^(),]*\))*)\)", site.ahead)
        head = re.search(r"(?<![\w.'])[^\W\d][\w.']*$", site.before)
    elif " × " in site.error.text and not re.search(r"×|\(\w+, ", "".join(site.goals)):
        head = re.search(r"(?<![\w.'])[^\W\d][\w.']*(?= \([^()]*,)", site.line(site.error.line))
        call = head and re.match(r" \(([^()]*)\)", head.string[head.end() :])
    else:
        return ""
    if not (head and call) or _TACTICS.match(head[0]):
        return ""
    parts = (re.sub(r"(\w)\((\w+)\)", r"\1 \2", part.strip()) for part in call[1].split(","))
    spaced = " ".join([head[0], *(f"({part})" if " " in part else part for part in parts)])
    product = f" A product is `{head[0]} * ({call[1]})`." if re.search("[-+]", call[1]) else ""
    return f"Arguments follow a function after spaces, with no commas: `{spaced}`.{product}"


def _unfinished_line(site: Site) -> str:
    """Lean reads the next line as more of the same claim."""
    number, line = site.error.line, site.line(site.error.line)
    is_bare = re.match(r"[\s·]*have\b[^:]*:(?!=|.*(:=|\bby\b))", line)
    if is_bare and _TACTICS.match(site.line(number + 1).lstrip()):
        return "A `have` needs `:= by` after its claim, and then the steps that prove it."
    if is_syntax(site.error) and re.match(r"\s*[=<≤>≥] .*:=", line):
        return "Each further link of a `calc` starts with `_`, which stands for the line above."
    return ""


def _indentation(site: Site) -> str:
    error = site.error
    if error.text.startswith("tabs are"):
        return "Indent with spaces, two for each level."
    if error.text.startswith("unsolved goals"):
        below = next(filter(str.strip, site.lines[error.line :]), "")
        is_empty = list(site.stop) == [error.line, len(site.before) + 2] and site.ahead[:2] == "by"
        if is_empty and (_depth(below) > 0 or _TACTICS.match(below)):
            return (
                "This `by` has no steps. Indent the steps that belong to it further than its line."
            )
        return ""
    line, above = site.line(error.line), site.above(error.line)
    if error.text.endswith("expected command") and not site.before.strip():
        if _depth(line) == 0 and (_TACTICS.match(line) or above.endswith(":= by")):
            return f"Indent this line, as the steps of a proof are. {_ALIGN}"
        if _depth(line) != _depth(above) and _depth(line) > 0:
            return (
                f"The proof has ended above this line, because it is indented differently. {_ALIGN}"
            )
    for number in range(error.line, min([*site.stop[:1], error.line + 3]) + 1 if site.stop else 0):
        line, above = site.line(number), site.above(number)
        opens = re.search(r"\b(by|with|calc)\b|(=>|:=|[,;(\[⟨>])$|^\s*(\||case|next)", above)
        is_step = _TACTICS.match(above.lstrip(" ·")) and _TACTICS.match(line.lstrip())
        if is_step and not opens and _depth(line) > _depth(above):
            return f"Line {number} is indented further, so it continues the one above. {_ALIGN}"
    return ""


def _proof_without_by(site: Site) -> str:
    if _TACTICS.fullmatch(site.unknown):
        return f"`{site.unknown}` is a tactic, and here Lean wants a term. Put `by` before it."
    if is_syntax(site.error) and site.error.text.startswith("unexpected token 'by'; expected ':='"):
        return "A claim and its proof have `:=` between them: `claim := by …`."
    if site.error.text.endswith("expected '['") and re.search(
        r"\b(rw|rewrite|rwa)\s*$", site.before
    ):
        return "The rules to rewrite with go in square brackets: `rw [h]`."
    return ""


def _product_without_star(site: Site) -> str:
    error, star = site.error, "Lean needs a `*` for every product"
    applied = re.match(r"Function expected at\n(.*)\nbut this term has type\n *(\S+)\n", error.text)
    if applied and re.fullmatch(r"[A-Zℝℚℤℕα-ω]|Nat|Int|Rat|\?m.*", applied[2]):
        left, right = applied[1].strip(), error.text.rstrip().rpartition("\n")[2].strip()
        if not applied[2].startswith("?") or left.isdigit():
            return f"{star}: `{f'({left})' if ' ' in left else left} * {right}`."
    if is_syntax(error) and re.search(r"(?<![\w.'])\d+$|\)$", site.before):
        touches = re.match(r"\(|[^\W\d]", site.line(error.line)[len(site.before) :])
        spaced = site.before[-1].isdigit() and error.text.startswith("unexpected identifier")
        if touches or spaced:
            return f"{star}, as in `2 * x` and `(a + b) * c`."
    name = site.unknown
    for cut in range(1, len(name)):
        left, right = name[:cut], name[cut:]
        if left in site.names and right in site.names and not left.startswith("h"):
            return f"`{name}` is read as one name. {star}: `{left} * {right}`."
    return ""


def _name_in_ascii(site: Site) -> str:
    wanted = site.unknown.replace("_", "")
    for name in site.names if wanted else ():
        if not name.isascii() and _spelt_out(name) == _spelt_out(wanted):
            return (
                f"The name is `{name}`, and `{site.unknown}` is another. In an editor that knows "
                f"Lean type `{_keys_for(name)}`, or else copy it from here."
            )
    return ""


_KNOWN: tuple[Callable[[Site], str], ...] = (
    _comment,
    _under_a_docstring,
    _lemma_on_core,
    _lean_3,
    _abbreviation,
    _foreign_sign,
    _unknown_tactic,
    _test_for_a_claim,
    _name_in_ascii,
    _unfinished_line,
    _indentation,
    _call_with_commas,
    _proof_without_by,
    _product_without_star,
)


def cause_of(site: Site) -> str:
    return next(filter(None, (known(site) for known in _KNOWN)), "")


def spoils_the_rest(site: Site) -> bool:
    """Whether Lean has misread all that follows the error in its command."""
    return is_syntax(site.error) or bool(_lean_3(site) or _indentation(site))
