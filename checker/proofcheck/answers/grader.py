"""Grade typed answers: the way in for the rest of the program."""

import math
import re
from contextlib import suppress
from dataclasses import replace
from typing import Self

from proofcheck.answers.echo import echo
from proofcheck.answers.judging.question import Question
from proofcheck.answers.limits import CPU_SECONDS
from proofcheck.answers.tree import Node, Reading
from proofcheck.answers.verdict import AnswerVerdict, Unreadable
from proofcheck.answers.worker_client import Worker
from proofcheck.basics.reasons import Reason
from proofcheck.course.answer_key import AnswerKey, KeyFault

_PLAIN_OPERATIONS = (
    "add", "mul", "neg", "inv", "Abs", "word", "oo", "interval", "union", "set", "matrix", "row",
)  # fmt: skip
_MOST_PLAIN_BITS = 2_000


class AnswerGrader:
    """Safe to share between threads. Close it, or use it in a `with` block."""

    def __init__(self, cpu_seconds: float = CPU_SECONDS) -> None:
        self._worker = Worker(cpu_seconds)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._worker.close()

    def expect(self, key: AnswerKey) -> None:
        """Starts the worker now if this key is more than arithmetic on fractions."""
        if key.variables or ("(" in key.expect and key.type != "interval"):
            self._worker.start()

    def grade(self, key: AnswerKey, text: str) -> AnswerVerdict:
        """Raises KeyFault for a fault in the key, and ToolError if the worker cannot start."""
        # Imported here, so that a worker that was started early loads meanwhile.
        from proofcheck.answers.key_reading import read_question
        from proofcheck.answers.reading.reader import read_answer

        question, pitfalls = read_question(key)
        try:
            reading = read_answer(key, text)
        except Unreadable as fault:
            return fault.verdict()
        verdict = self._judge(question, reading)
        verdict = replace(verdict, read_as=verdict.read_as or echo(reading.tree))
        if verdict.reason and reading.caution:
            verdict = replace(verdict, message=f"{verdict.message} {reading.caution}")
        # Under `exact`, advice on a decimal would tell the student whether its value is right.
        is_known_to_differ = verdict.reason is Reason.WRONG or (
            verdict.reason is Reason.INEXACT and not key.exact
        )
        for pitfall, advice in pitfalls if is_known_to_differ else ():
            with suppress(KeyFault):  # a canary such as 1/0 has no value for an answer to equal
                match = self._judge(pitfall, reading)
                if match.reason is None or match.timed_out:
                    return verdict if match.timed_out else replace(verdict, advice=advice)
        return verdict

    def read_back(self, key: AnswerKey, text: str) -> AnswerVerdict:
        """For a key whose expected answer is kept from students."""
        from proofcheck.answers.reading.reader import read_answer

        # Only the expected answer tells which labels are right, so the answer stands in for it.
        stand_in = replace(
            key, expect=re.sub(r"=\s*0\s*$", "", text) if key.type == "expr" else text
        )
        try:
            read_as = echo(read_answer(stand_in, text).tree)
        except Unreadable as fault:
            return fault.verdict()
        return AnswerVerdict(
            Reason.SEALED, "It can be read, and is marked when you hand it in.", read_as
        )

    def _judge(self, question: Question, reading: Reading) -> AnswerVerdict:
        key = question.key
        steps = (side for link in reading.working for side in (link.left, link.right))
        trees = (question.expected, reading.tree, *steps, *question.ranges.values())
        is_plain = not (key.assume or key.type == "basis" or set(key.forbid) - {"Sum"})
        if not is_plain or sum(map(_plain_bits, trees)) > _MOST_PLAIN_BITS:
            return self._worker.judge(question, reading)
        # Arithmetic on short fractions cannot be slow, so it is not worth starting a process.
        from proofcheck.answers.judging.judge import judge

        return judge(question, reading)


def _plain_bits(tree: Node) -> float:
    """A bound on the size of a tree's fractions; infinite if it holds anything else."""
    if tree.op == "num":
        return tree.value.numerator.bit_length() + tree.value.denominator.bit_length()
    if tree.op == "pow":
        base, exponent = tree.args
        power = exponent.args[0] if exponent.op == "neg" else exponent
        if (
            power.op == "num"
            and power.value.denominator == 1
            and 0 < power.value < _MOST_PLAIN_BITS
        ):
            return _plain_bits(base) * int(power.value)
    return 1 + sum(map(_plain_bits, tree.args)) if tree.op in _PLAIN_OPERATIONS else math.inf
