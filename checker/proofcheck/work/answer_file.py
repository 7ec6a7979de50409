"""The text of an answer file, as an entry for each question."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from proofcheck.basics.errors import BadFile
from proofcheck.basics.files import BOM
from proofcheck.course.problems import ProblemSet, Question, plain_id

# More than any answer may have.
_SEARCHED_CHARACTERS = 10_000
_ESCAPES = {"\b": "b", "\f": "f", "\t": "t", "\r": "r", "\n": "n"}
_MOST_WARNINGS = 10
# tomllib needs time and memory that grow with the square of a dotted name's length.
_ENDLESS_NAME = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}"""
)
_HEADER = re.compile(r"\s*+\[([^\[\]]++)\]\s*+(#.*)?$")


@dataclass(frozen=True)
class Entry:
    """What the answer file says about one question."""

    text: str = ""
    line: int | None = None
    # Why `text` cannot be graded as it stands.
    fault: str = ""


def read_entries(
    text: str, name: str, problem_set: ProblemSet
) -> tuple[dict[str, Entry], list[str]]:
    """The entry of each question that has one, and warnings about what is not graded."""
    text = text.removeprefix(BOM)
    questions = {plain_id(question.id): question for question in problem_set.questions}
    lines = _entry_lines(text)
    entries: dict[str, Entry] = {}
    warnings: list[str] = []
    for written, table in answer_tables(parse_answer_file(text, name), questions):
        question = questions.get(plain_id(written))
        line = lines.get(written)
        if question is None:
            if any(v != "" for v in table.values()) and len(warnings) < _MOST_WARNINGS:
                place = f"{name}:{line}" if line else name
                warnings.append(
                    f"{place}: [{written[:80]}] is no question of this set, and is not graded"
                )
            continue
        entry = _entry(question, table, line, text)
        earlier = entries.get(question.id, Entry())
        if earlier.text and entry.text and earlier.text != entry.text:
            fault = f"{question.id} is answered twice, also on line {earlier.line}. Keep one."
            entry = Entry(entry.text, line, fault)
        if not earlier.fault and (entry.text or entry.fault or not earlier.text):
            entries[question.id] = entry
    return entries, warnings


def parse_answer_file(text: str, name: str) -> dict[str, Any]:
    if found := _ENDLESS_NAME.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise BadFile(f"{name}:{line} has a name of more than 16 dotted parts", name, line)
    try:
        # A decimal keeps its digits as they were typed.
        return tomllib.loads(text, parse_float=lambda digits: digits.replace("_", ""))
    except tomllib.TOMLDecodeError as error:
        raise _explain(str(error), text, name) from None
    except (RecursionError, ValueError):
        raise BadFile(f"{name} has a value that is too deep or too long to read", name) from None


def _explain(complaint: str, text: str, name: str) -> BadFile:
    lines = text.split("\n")
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", complaint)
    number = int(place[1]) if place and place[1] else len(text.rstrip().split("\n"))
    # tomllib finds a single quote unclosed only at the next line that has one, or at the end.
    unclosed = (
        n for n, line in enumerate(lines[:number], 1) if re.match(r"[^#=]*= *'[^']*$", line)
    )
    if "'" in complaint and "invalid character" not in complaint:
        number = next(unclosed, number)
    line = lines[number - 1].strip()
    label, equals, value = (part.strip() for part in line.partition("="))
    bare = value.partition(" #")[0].strip().strip("\"'“”‘’„")
    if unseen := re.search(r"[^\S \t]|[\u200b-\u200f\ufeff]", lines[number - 1]):
        fix = f"It holds the invisible character U+{ord(unseen[0]):04X}. Type the line again."
    elif line.startswith("```"):
        fix = "Remove the ``` lines that came with the pasted text."
    elif "twice" in complaint or "overwrite" in complaint:
        fix = "It is there twice: keep one of the two."
    elif equals and re.fullmatch(r"[\w.]+", label):
        fix = f"Put the value in plain single quotes: {label} = '{bare[:200]}'"
    elif line.startswith("["):
        fix = "A question's heading stands alone on its line, as in [q5.a]."
    else:
        fix = "Write an answer as answer = '1/2', and start a remark with #."
    cause = complaint[: place.start()] if place else complaint
    message = f"{name}:{number} is not valid TOML ({cause}):\n    {line[:200]}\n{fix}"
    return BadFile(message, name, number)


def answer_tables(
    parent: Mapping[str, Any], questions: Mapping[str, Question], prefix: str = ""
) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Each table that holds a value, with its name as written. `q7 = '1/8'` counts as one."""
    own = {}
    for name, value in parent.items():
        if isinstance(value, dict) and prefix.count(".") < 4:
            yield from answer_tables(value, questions, f"{prefix}{name}.")
        elif question := questions.get(plain_id(prefix + name)):
            yield prefix + name, {field_of(question): value}
        elif prefix:
            own[name] = value
        else:
            yield name, {name: value}
    if own:
        yield prefix.removesuffix("."), own


def field_of(question: Question) -> str:
    return "answer" if question.key else "proof"


def _entry_lines(text: str) -> dict[str, int]:
    """The line of each table's value, or else of its heading. tomllib keeps no positions."""
    lines, table = {}, ""
    for number, line in enumerate(text.split("\n"), 1):
        if heading := _HEADER.match(line):
            table = re.sub(r"[\s\"']", "", heading[1])
            lines[table] = number
        elif re.match(r"\s*(answer|proof)\s*=", line, re.I):
            lines[table] = number
    return lines


def _entry(question: Question, table: Mapping[str, Any], line: int | None, source: str) -> Entry:
    wanted = field_of(question)
    text = next((_as_text(value) for name, value in table.items() if name.lower() == wanted), "")
    if not text.strip():
        stray = next((name for name, value in table.items() if _as_text(value).strip()), None)
        fault = f"{question.id} has `{stray}`, but no `{wanted}`. Write {wanted} = '...'."
        return Entry("", line, fault if stray else "")
    for control, letters in re.findall(r"([\b\f\t\r\n])([A-Za-z]+)", text[:_SEARCHED_CHARACTERS]):
        typed = f"\\{_ESCAPES[control]}{letters}"
        if typed in source and (control != "\n" or "\n" + letters not in source):
            fault = (
                f"In double quotes, TOML turns the start of {typed} into a control character. "
                f"Use single quotes: {wanted} = '...'."
            )
            return Entry(text, line, fault)
    return Entry(text.strip(), line)


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_as_text, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 10_000:
        return "a number that is too long"  # In hexadecimal, TOML lets one through.
    if isinstance(value, int | str):
        return str(value)
    # A date such as 2012-10-10 must not be worked out as a subtraction.
    return f"a TOML {type(value).__name__}"
