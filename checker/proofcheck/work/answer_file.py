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
# Past this, it is some other kind of file.
_MOST_BROKEN_LINES = 500
_LONGEST_VALUE = 200
# tomllib needs time and memory that grow with the square of a dotted name's length.
_ENDLESS_NAME = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}"""
)
_HEADER = re.compile(r"\s*+\[([^\[\]]++)\]\s*+(#.*)?$")
_OPENING = re.compile(r"[^#=]*+=\s*+('{3}|\"{3}|\[)")


@dataclass(frozen=True)
class Entry:
    """What the answer file says about one question."""

    text: str = ""
    line: int | None = None
    # Why `text` cannot be graded as it stands.
    fault: str = ""


@dataclass(frozen=True)
class _Table:
    """Values under one name, or a line there that is not TOML."""

    name: str
    values: Mapping[str, Any]
    line: int | None
    fault: str = ""


def read_entries(
    text: str, name: str, problem_set: ProblemSet
) -> tuple[dict[str, Entry], list[str]]:
    """The entry of each question that has one, and warnings about what is not graded. A line that
    is not TOML costs at most the answer that it stands for."""
    text = text.removeprefix(BOM)
    questions = {plain_id(question.id): question for question in problem_set.questions}
    entries: dict[str, Entry] = {}
    warnings: list[str] = []
    broken = []
    for table in _read_tables(text, name, questions):
        question, line = questions.get(plain_id(table.name)), table.line
        if table.fault:
            broken.append(table)
        elif question:
            entry, earlier = _entry(question, table.values, line, text), entries.get(question.id)
            entries[question.id] = _either(question, earlier, entry) if earlier else entry
        elif any(value != "" for value in table.values.values()):
            place = f"{name}:{line}" if line else name
            warnings.append(
                f"{place}: [{table.name[:80]}] is no question of this set, and is not graded"
            )
    for table in broken:
        question = questions.get(plain_id(table.name))
        # A proof whose entry is lost is looked for in the usual place.
        if question and question.key and not entries.get(question.id, Entry()).text:
            entries[question.id] = Entry("", table.line, table.fault)
        else:
            warnings.append(table.fault)
    return entries, warnings[:_MOST_WARNINGS]


def _either(question: Question, earlier: Entry, later: Entry) -> Entry:
    if earlier.fault or (earlier.text and not (later.text or later.fault)):
        return earlier
    if earlier.text and later.text and earlier.text != later.text:
        fault = f"{question.id} is answered twice, also on line {earlier.line}. Keep one."
        return Entry(later.text, later.line, fault)
    return later


def _read_tables(text: str, name: str, questions: Mapping[str, Question]) -> list[_Table]:
    try:
        found, lines = answer_tables(parse_answer_file(text, name), questions), _entry_lines(text)
        return [_Table(written, values, lines.get(written)) for written, values in found]
    except BadFile:
        tables, faults = [], 0
        for table in _salvage(text.split("\n"), name, questions):
            tables.append(table)
            if (faults := faults + bool(table.fault)) > _MOST_BROKEN_LINES:
                raise
        if not any(plain_id(table.name) in questions for table in tables):
            raise
        return tables


def _salvage(lines: list[str], name: str, questions: Mapping[str, Question]) -> Iterator[_Table]:
    """Reads a file that is not TOML as a whole, one heading or value at a time."""
    # None after a line that may have been meant as a heading: what follows is nobody's.
    prefix: str | None = ""
    start = 0
    while start < len(lines):
        line, number = lines[start], start + 1
        start = _end_of_value(lines, start, questions)
        statement = "\n".join(lines[number - 1 : start])
        if line.lstrip()[:1] in ("", "#"):
            continue
        is_heading = line.lstrip().startswith("[")
        try:
            values = parse_answer_file(statement, name, number)
        except BadFile as fault:
            label, equals, _ = line.partition("#")[0].partition("=")
            label, under = re.sub(r"[^\w.]", "", label.partition("]")[0]), prefix or ""
            names = (label,) if is_heading else (under + label, label, under.removesuffix("."))
            meant = next((one for one in names if plain_id(one) in questions), "")
            yield _Table(meant, {}, number, fault.message)
            prefix = prefix if (equals and not is_heading) or line.startswith("```") else None
            continue
        if is_heading:
            prefix = re.sub(r"[\s\"'\[\]]", "", line.partition("]")[0]) + "."
        elif prefix is not None:
            for written, table in answer_tables(values, questions, prefix):
                yield _Table(written, table, number)


def _end_of_value(lines: list[str], start: int, questions: Mapping[str, Question]) -> int:
    """Where what begins on a line ends. No value runs on into the next question."""
    opening = _OPENING.match(lines[start])
    closer = opening[1].replace("[", "]") if opening else ""
    if opening and closer not in lines[start][opening.end() :]:
        for end in range(start + 1, min(start + _LONGEST_VALUE, len(lines))):
            heading = _HEADER.match(lines[end])
            named = plain_id(heading[1].strip(" \"'")) if heading else None
            if named and any(qid.startswith(named) for qid in questions):
                break
            if closer in lines[end]:
                return end + 1
    return start + 1


def parse_answer_file(text: str, name: str, first_line: int = 1) -> dict[str, Any]:
    if found := _ENDLESS_NAME.search(text):
        line = text.count("\n", 0, found.start()) + first_line
        raise BadFile(f"{name}:{line} has a name of more than 16 dotted parts", name, line)
    try:
        # A decimal keeps its digits as they were typed.
        return tomllib.loads(text, parse_float=lambda digits: digits.replace("_", ""))
    except tomllib.TOMLDecodeError as error:
        raise _explain(str(error), text, name, first_line) from None
    except (RecursionError, ValueError):
        raise BadFile(f"{name} has a value that is too deep or too long to read", name) from None


def _explain(complaint: str, text: str, name: str, first_line: int) -> BadFile:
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
    elif line.startswith("[") or line.endswith("]"):
        fix = "A question's heading stands alone on its line, as in [q5.a]."
    else:
        fix = "Write an answer as answer = '1/2', and start a remark with #."
    cause = complaint[: place.start()] if place else complaint
    number += first_line - 1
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
