"""Refuse an answer that uses what its key forbids."""

from proofcheck.answers.judging.question import Question
from proofcheck.answers.maths.scope import Scope
from proofcheck.answers.tree import Node, Reading, entries, is_infinite, walk
from proofcheck.answers.verdict import Wrong

# sinh(I*x) is a sine under another name.
_DISGUISES = {
    "sinh": "sin", "csch": "sin", "cosh": "cos", "sech": "cos",
    "tanh": "tan", "cot": "tan", "coth": "tan",
}  # fmt: skip


def require_allowed_names(question: Question, reading: Reading) -> None:
    names = {part.op for part in walk(reading.tree)} | reading.functions
    _refuse(question, names | {_DISGUISES[name] for name in names & _DISGUISES.keys()})


def require_allowed_value(question: Question, answer: Node, scope: Scope) -> None:
    """A banned function may also appear when SymPy evaluates the answer, though a sum cannot."""
    if any(name != "Sum" for name in question.key.forbid):
        from proofcheck.answers.maths.symbolic import class_names

        for entry in entries(answer):
            _refuse(question, set() if is_infinite(entry) else class_names(entry, scope))


def _refuse(question: Question, names: set[str]) -> None:
    # The key's own answer may hold a banned function that evaluates away, such as factorial(3).
    names -= {part.op for part in walk(question.expected)}
    for name in question.key.forbid:
        if name in names:
            advice = " Work the sum out." if name == "Sum" else ""
            raise Wrong(f"This question asks for a form without `{name}`.{advice}")
