"""The outline of a proof: its cases and its stated steps, with `sorry` for what proves them.

Lines are kept up to the last one that gives the proof its shape, so each kept line meets the goal
that it met in the whole proof. Every branch ends in `sorry`.
"""

import re

from proofcheck.course.declarations import mentions

_OPENER = re.compile(
    r"(?:intros?|rintro|let|set|obtain|rcases|cases|induction|match|constructor|refine|use|exists"
    r"|by_cases|by_contra|funext|ext|show|unfold)\b"
)
_FORK = re.compile(r"constructor|by_cases|cases|induction|(?:obtain|rcases).* \| |.*\?_.*\?_", re.S)
_BRANCH = re.compile(r" *(?:·|(?:\| |case |next ).*?=>)", re.S)
_CLAIM = re.compile(r" *(?:have|obtain|replace)\b(?:(?!:=).)*?:(?!=).*?:=", re.S)
_FACT = re.compile(r" *have *([\w']*) *:=")
_INNER_PROOF = re.compile(r"\bby\b")


def outline(theorem: str) -> str:
    """`theorem` is a whole declaration, with no comment and no empty line."""
    found = re.search(r":=(\s*by\b)?|\n(?= *\| )", _outer(theorem))
    if not found:
        return theorem
    head, proof = theorem[: found.end()], theorem[found.end() :]
    if found[0] == "\n":
        return head + _tactics(proof)
    if not found[1] and not proof.lstrip().startswith("calc"):
        return f"{head} by\n  sorry"
    body = _aligned(head, proof)
    return f"{head}{'' if found[1] else ' by'}\n{_tactics(body, at_least=1)}"


def _outer(code: str) -> str:
    """With dots for all that is inside brackets."""
    depth, shown = 0, []
    for letter in code:
        depth -= letter in ")]}⟩⦄"
        shown.append("." if depth > 0 else letter)
        depth += letter in "([{⟨⦃"
    return "".join(shown)


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _aligned(head: str, rest: str) -> str:
    """`rest` by itself, in the columns that it has after `head`."""
    return rest[1:] if rest.startswith("\n") else " " * len(head.rpartition("\n")[2]) + rest


def _split(code: str, start: str) -> list[str]:
    """Before each line, outside brackets, that matches `start`."""
    cuts = [found.start() for found in re.finditer(rf"\n(?={start})", _outer(code))]
    return [code[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(code)], strict=True)]


def _tactics(block: str, at_least: int = 0) -> str:
    margin = _margin(block)
    tactics = _split(block, rf" {{0,{margin}}}[^ _]")
    shapes = [_shape(tactic, is_last=tactic is tactics[-1]) for tactic in tactics]
    shaping = (count for count, shape in enumerate(shapes, 1) if shape)
    count = max(shaping, default=min(at_least, len(tactics) - 1))
    kept = []
    if count < len(tactics):
        forks = count and _FORK.match(tactics[count - 1].lstrip())
        kept.append(f"{' ' * margin}{'all_goals ' if forks else ''}sorry")
    for tactic, shape in reversed(list(zip(tactics, shapes, strict=True))[:count]):
        fact = _FACT.match(tactic)
        if not fact or mentions("\n".join(kept), fact[1] or "this"):
            kept.insert(0, shape or tactic)
    return "\n".join(kept)


def _shape(tactic: str, *, is_last: bool) -> str:
    """What is shown of a tactic that gives the proof its shape. Empty for any other."""
    outer, words = _outer(tactic), tactic.lstrip()
    if claim := _CLAIM.match(outer):
        return f"{tactic[: claim.end()]} by sorry"
    if branch := _BRANCH.match(outer):
        return _branch(tactic[: branch.end()], tactic[branch.end() :])
    if re.match(r"calc\b", words):
        return _calc(tactic)
    if is_last or ";" in outer or not _OPENER.match(words):
        return ""
    return _without_inner_proofs(tactic) if words.startswith("refine") else tactic


def _branch(head: str, rest: str) -> str:
    if opening := re.match(r"\s*by\b", rest):
        head, rest = head + opening[0], rest[opening.end() :]
    body = _tactics(_aligned(head, rest))
    is_inline = not rest.startswith("\n") or body.strip() == "sorry"
    return f"{head} {body.lstrip()}" if is_inline else f"{head}\n{body}"


def _calc(chain: str) -> str:
    margin = min(map(len, re.findall(r"\n( *)_ ", _outer(chain))), default=0)
    steps = []
    for step in _split(chain, rf" {{{margin}}}_ "):
        claim = _outer(step).find(":=")
        steps.append(step if claim < 0 else f"{step[:claim]}:= by sorry")
    return "\n".join(steps)


def _without_inner_proofs(term: str) -> str:
    for found in reversed(list(_INNER_PROOF.finditer(term))):
        rest = term[found.end() :]
        end = re.match(r"(?:[(\[{⟨]\.*[)\]}⟩]|[^,)\]}⟩])*", _outer(rest))
        if end and "?_" not in rest[: end.end()]:
            term = f"{term[: found.end()]} sorry{rest[end.end() :]}"
    return term
