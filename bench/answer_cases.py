"""Grade labelled answers that are kept outside the project, and list those that do not hold."""

import argparse
import json
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from proofcheck.answers.grader import AnswerGrader
from proofcheck.course.answer_key import FIELDS, KeyFault, read_answer_key


class Case(NamedTuple):
    source: str
    key: Mapping[str, Any]
    answer: str
    accept: list[str]  # the outcomes that are right


def _rows(file: Path) -> Iterator[Case]:
    for line in file.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        yield Case(row.get("source", ""), row["key"], row["answer"], row["accept"])


def _own_answers(table: Mapping[str, Any], name: str) -> Iterator[Case]:
    """A key must pass its expected answer and refuse its canaries."""
    if "expect" in table:
        key = {field: table[field] for field in FIELDS & table.keys()}
        yield Case(name, key, read_answer_key(key).expect, ["pass"])
        for canary in read_answer_key(key).canaries:
            yield Case(name, key, canary.answer, ["wrong", "inexact"])
        return
    for part, inner in table.items():
        if isinstance(inner, dict):
            yield from _own_answers(inner, f"{name}.{part}")


def _cases(path: Path) -> Iterator[Case]:
    if path.is_file():
        yield from _rows(path)
    for key in sorted(path.glob("solve/*/key.toml")):
        yield from _own_answers(tomllib.loads(key.read_text(encoding="utf-8")), key.parent.name)


def _outcome(grader: AnswerGrader, case: Case) -> tuple[str, str]:
    try:
        verdict = grader.grade(read_answer_key(case.key), case.answer)
    except KeyFault as fault:
        return "key fault", str(fault)
    return verdict.reason or "pass", verdict.message


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.answer_cases", description=__doc__)
    parser.add_argument(
        "path",
        type=Path,
        help="a JSON Lines file of `key`, `answer` and `accept`, or a course folder with solve/",
    )
    cases = list(_cases(parser.parse_args().path))
    if not cases:
        parser.error("there are no cases at that path")
    missed: Counter[str] = Counter()
    with AnswerGrader() as grader:
        for case in cases:
            outcome, message = _outcome(grader, case)
            if outcome not in case.accept:
                missed[outcome] += 1
                print(f"{case.source}: {case.answer} for {case.key['expect']}")
                print(f"    {outcome}, not {' or '.join(case.accept)}. {message}")
    held = len(cases) - missed.total()
    print(f"{held} of {len(cases)} hold ({held / len(cases):.1%}). The rest: {dict(missed)}")


if __name__ == "__main__":
    main()
