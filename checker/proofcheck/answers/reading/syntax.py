"""The one grammar of all answers. It knows brackets and precedence, but no kind of question."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, TypeAlias

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lexer import Lexer

from proofcheck.answers.limits import MAX_DEPTH
from proofcheck.answers.verdict import Unreadable
from proofcheck.basics import paths

Syntax: TypeAlias = Tree[Token] | Token

_GRAMMAR = """
?items: item (COMMA item)*
?item: either | either SUCH either -> builder
?either: both | either OR both
?both: chain | both AND chain
?chain: region (RELATION region)*
?region: sum | region SETOP sum
?sum: term (SIGN term)*
?term: signed (TIMES signed)*
?signed: SIGN signed | run
?run: power+
?power: postfix | postfix CARET exponent
?exponent: power | SIGN exponent -> signed
?postfix: atom | postfix BANG -> factorial
?atom: NUMBER | NAME | REGION
     | OPEN items? CLOSE -> group
     | PAIR atom atom -> pair
     | head atom -> call
     | SIGMA SUB atom CARET atom -> sigma
head: FUNCTION | head SUB atom | head CARET atom
%declare NUMBER NAME REGION OPEN CLOSE PAIR FUNCTION SIGMA SUB CARET BANG SIGN TIMES
%declare SETOP RELATION AND OR SUCH COMMA
"""

_ADVICE = {
    "%": "Write a percentage as a fraction",
    "^": "Put brackets around a power of a power",
}
_OPERAND_ENDS = ("NUMBER", "NAME", "REGION", "CLOSE", "BANG")


class _NoLexer(Lexer):
    """Tokens are fed to the parser one by one, so Lark need not compile a lexer."""

    def __init__(self, _configuration: object) -> None: ...

    def lex(self, *_: Any) -> Iterator[Token]:
        return iter(())


@cache
def _parser() -> Lark:
    # Building the tables takes longer than grading a set. Lark rebuilds a stale or damaged file.
    build = partial(Lark, _GRAMMAR, start="items", parser="lalr", lexer=_NoLexer)
    try:
        paths.cache().mkdir(parents=True, exist_ok=True)
        return build(cache=str(paths.cache() / "grammar"))
    except OSError:
        return build()


class Misread(Unreadable):
    """A fault at one place in the text."""

    def __init__(self, message: str, where: Syntax) -> None:
        super().__init__(f"{message} (at character {(first_token(where).start_pos or 0) + 1}).")


class TooDeep(Unreadable):
    def __init__(self) -> None:
        super().__init__(f"The answer is nested more than {MAX_DEPTH} levels deep.")


def first_token(syntax: Syntax) -> Token:
    while isinstance(syntax, Tree):
        syntax = syntax.children[0]
    return syntax


def last_token(syntax: Syntax) -> Token:
    while isinstance(syntax, Tree):
        syntax = syntax.children[-1]
    return syntax


def rule_of(syntax: Syntax) -> str:
    return str(syntax.data) if isinstance(syntax, Tree) else syntax.type


def parts_of(syntax: Syntax) -> list[Syntax]:
    return syntax.children if isinstance(syntax, Tree) else []


def listed(syntax: Syntax) -> list[Syntax]:
    """The entries of a list that has no brackets around it."""
    return parts_of(syntax)[::2] if rule_of(syntax) == "items" else [syntax]


def entries_of(group: Syntax) -> list[Syntax]:
    """The entries between a pair of brackets."""
    return [entry for inside in parts_of(group)[1:-1] for entry in listed(inside)]


def brackets_of(syntax: Syntax) -> str:
    r"""A group's two brackets, with `\{` as `{` and a LaTeX matrix as `[]`; else empty."""
    if rule_of(syntax) != "group":
        return ""
    return (first_token(syntax) + last_token(syntax)).replace("\\", "")


def parse(tokens: list[Token], sets_of_numbers: bool = False) -> Syntax:
    parser = _parser().parse_interactive("")
    try:
        for token in _paired(tokens, sets_of_numbers):
            if token.type == "BAD":
                shown = token if token.isprintable() else ascii(str(token))
                raise Misread(_ADVICE.get(token, f"`{shown}` is not maths that I read"), token)
            parser.feed_token(token)
        syntax: Syntax = parser.feed_token(tokens[-1].update("$END"))
    except UnexpectedToken as fault:
        if fault.token.type != "$END":
            raise Misread(f"Did not expect `{fault.token}` here", fault.token) from None
        raise Misread(f"Something must follow `{tokens[-1]}`", tokens[-1]) from None
    limit_depth(syntax, parts_of)
    return syntax


def limit_depth(root: Any, children: Callable[[Any], Iterable[Any]]) -> None:
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in children(node)]
    if level:
        raise TooDeep


@dataclass
class _Opening:
    token: Token
    has_separator: bool = False


def _paired(tokens: list[Token], sets_of_numbers: bool) -> Iterator[Token]:
    """Settle the signs that can either open or close: |x| and ]a, b[."""
    opened: list[_Opening] = []
    previous = None
    for token in tokens:
        inner = opened[-1] if opened else None
        kind = _role_among_sets(token, previous, inner) if sets_of_numbers else token.type
        if kind == "BAR":
            after_operand = previous and previous.type in _OPERAND_ENDS
            kind = "CLOSE" if after_operand and inner and inner.token.type == "BAR" else "OPEN"
        previous = token.update(kind, "union" if kind == "SETOP" != token.type else None)
        if kind == "OPEN":
            opened.append(_Opening(token))
        elif kind == "CLOSE":
            if not opened:
                raise Misread(f"This `{token}` closes a bracket that was never opened", token)
            opened.pop()
        elif kind in ("COMMA", "SUCH") and inner:
            inner.has_separator = True
        yield previous
    if opened:
        raise Misread(f"This `{opened[-1].token}` is never closed", opened[-1].token)


def _role_among_sets(token: Token, previous: Token | None, inner: _Opening | None) -> str:
    after_operand = previous is not None and previous.type in _OPERAND_ENDS
    after_set = previous is not None and previous.type in ("CLOSE", "REGION") and not inner
    if token == "]" and not after_operand:
        return "OPEN"
    if token == "[" and after_operand and inner and inner.has_separator:
        return "CLOSE"
    if token == "&":
        return "AND"
    if token in ("U", "u", "|") and after_set:
        return "SETOP"
    if (
        token == "|"
        and token.type != "CLOSE"
        and after_operand
        and inner
        and inner.token.endswith("{")
    ):
        return "SUCH"
    return token.type
