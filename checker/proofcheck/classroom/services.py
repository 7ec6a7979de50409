"""How Canvas, Moodle, Blackboard and Gradescope name what they hand over."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from proofcheck.basics.errors import BadFile
from proofcheck.classroom.files import Node, Unpacker
from proofcheck.classroom.students import Person

GRADESCOPE_LIST = "submission_metadata.yml"

_MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(
    r"(?P<head>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_CANVAS = re.compile(
    r"(?:(?:LATE_)?anon_(?P<anonymous>[A-Za-z0-9]+)"
    r"|(?P<name>(?:[^\WA-Z]|-)+?)_(?:LATE_|late_)?(?P<id>[1-9]\d*))"
    r"_(?:(?P<order>[1-9]\d*)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)


@dataclass(frozen=True)
class Label:
    """What a service says about one file or folder."""

    # All with one key are one student's.
    key: str
    student: str
    person: Person
    file: str = ""
    order: int = 0
    is_receipt: bool = False


def label_of(name: str) -> Label | None:
    if found := _MOODLE.fullmatch(name):
        student = f"{found['name']}_{found['id']}"
        return Label(student, student, Person(found["name"], moodle_id=found["id"]), found["file"])
    if found := _BLACKBOARD.fullmatch(name):
        login, order = found["head"].rpartition("_")[2], int(found["time"].replace("-", ""))
        file = found["file"] or ""
        return Label(found["head"], login, Person(login=login), file, order, is_receipt=not file)
    if found := _CANVAS.fullmatch(name):
        student = f"{found['name'] or 'anon'}_{found['id'] or found['anonymous']}"
        person = Person(found["name"] or "", canvas_id=found["id"] or "")
        file = found["file"] or found["typed"]
        return Label(student, student, person, file, int(found["order"] or 0))
    return None


def named_in_receipt(receipt: Node, label: Label) -> Person | None:
    """A file's name does not show where Blackboard's title ends and the user name begins."""
    try:
        start = next(Unpacker().chunks(receipt, 500), b"").decode(errors="replace")
    except BadFile:
        return None
    found = re.match(r"[^:\n]*: *(.*) \((\S+)\)\s*$", start, re.M)
    return Person(found[1], login=found[2]) if found and label.key.endswith(found[2]) else None


def gradescope_labels(listing: Node) -> dict[str, list[Label]]:
    """By the name of each submission's folder or file. A team's has several."""
    import yaml

    people: dict[str, dict[int, dict[str, str]]] = {}
    try:
        for path, value in _yaml_values(listing):
            match path:
                case [str(submission), ":submitters", int(index), str(field)]:
                    people.setdefault(submission, {}).setdefault(index, {})[field] = value
    except (yaml.YAMLError, OSError, BadFile) as error:
        raise BadFile(f"cannot be read, so export it again: {error}") from None

    def label(submission: str, fields: dict[str, str]) -> Label:
        name, email, number = (fields.get(field, "") for field in (":name", ":email", ":sid"))
        student, order = email or name or submission, re.sub(r"\D", "", submission)
        return Label(student, student, Person(name, email, number=number), "", int(order or 0))

    return {name: [label(name, one) for one in team.values()] for name, team in people.items()}


def _yaml_values(node: Node) -> Iterator[tuple[list[str | int | None], str]]:
    """Each value with the keys and indexes above it. The file holds every result of every attempt,
    so it is not loaded whole."""
    import yaml

    # In a mapping, None stands for a key that is still to come.
    path: list[str | int | None] = []
    with node.open() as file:
        for event in yaml.parse(file, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if isinstance(event, yaml.CollectionStartEvent):
                path.append(0 if isinstance(event, yaml.SequenceStartEvent) else None)
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                path.pop()
            elif path and path[-1] is None:
                path[-1] = getattr(event, "value", "")
                continue
            elif isinstance(event, yaml.ScalarEvent):
                yield path, event.value
            if path:
                path[-1] = path[-1] + 1 if isinstance(path[-1], int) else None
