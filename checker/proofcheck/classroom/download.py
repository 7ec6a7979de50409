"""Dividing a download among its students. Every file goes to one, or into `unused`."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from proofcheck.basics.errors import BadFile, ToolError
from proofcheck.classroom import services
from proofcheck.classroom.files import CLUTTER, Node, Unpacker, on_disk, without_archive_ending
from proofcheck.classroom.naming import Names
from proofcheck.classroom.services import GRADESCOPE_LIST, Label
from proofcheck.classroom.students import Person, Student, Upload

_VERSION = re.compile(
    r"(?<![a-z])(?:v(?=\d)|version|attempt|old|new|final|draft|copy|backup|fixed|resubmi)|\(\d\)",
    re.I,
)
_WRAPPER = re.compile(r"submissions|download|export|class|students", re.I)
_MOST_LEVELS = 8


class Download(Unpacker):
    """`is_ours` tells the files that `grade` wrote itself, which may lie among the students'."""

    def __init__(self, path: Path, names: Names, is_ours: Callable[[str], bool]) -> None:
        super().__init__(megabytes=20_000, files=1_000_000)
        self._names, self._is_ours = names, is_ours
        self._students: dict[str, Student] = {}
        self._loose: list[Node] = []
        self.unused: list[tuple[str, str]] = []
        top = on_disk(str(path), path.resolve().name)
        if not path.exists() or not top.may_hold_files:
            raise ToolError(f"{path} is no folder and no zip. Name what holds the students' work.")
        try:
            level = self.children(replace(top, shown="") if top.is_folder else top)
        except BadFile as fault:
            raise ToolError(f"{path}: {fault.message.strip()}") from None
        if self._is_one_students(level):
            self._add_folder(top)
        else:
            self._divide(level, 0)
        self._place_loose_files()
        self.students = self._listed()
        if not self.students:
            raise ToolError(f"{path} holds no student's folder, zip or file.")

    def _is_one_students(self, level: list[Node]) -> bool:
        """Whether the work lies here, and no folder beside it has work of the same kind."""
        own = [node for node in level if self._names.is_part_of_work(node.name)]
        return bool(own) and not self._is_class([node for node in level if node not in own])

    def _divide(self, level: list[Node], depth: int) -> None:
        labels: dict[str, list[Label]] = {}
        for listing in (node for node in level if node.name == GRADESCOPE_LIST):
            labels = services.gradescope_labels(listing)
            self.unused.append((listing.shown, "Gradescope's list of names"))
        others = []
        for node in (node for node in level if node.name != GRADESCOPE_LIST):
            label = services.label_of(node.name)
            if node.is_clutter and not node.fault:
                self.unused.append((node.shown, CLUTTER))
            elif node.path and self._is_ours(node.path):
                self.unused.append((node.shown, "written by `grade`"))
            elif found := labels.get(node.name) or (label and [label]):
                for label in found:
                    self._add(label, node)
            elif node.may_hold_files and not node.is_clutter:
                others.append(node)
            else:
                self._loose.append(node)
        is_alone = len(others) == 1 and not self._students
        # Such as a folder for each section, or just the one that was zipped.
        are_classes = not self._students and all(self._holds_class(node) for node in others)
        for node in others:
            is_wrapper = is_alone and _WRAPPER.search(node.name) and not self._holds_work(node)
            if depth < _MOST_LEVELS and (
                are_classes or is_wrapper or self._holds_download(node, 1 if is_alone else 2)
            ):
                self._divide(self.children(node), depth + 1)
            else:
                self._add_folder(node)

    def _inside(self, node: Node, unpacker: Unpacker) -> list[Node]:
        """What is in `node`, below any folders that hold just one other."""
        level = [node]
        for _ in range(_MOST_LEVELS):
            try:
                level = [child for child in unpacker.children(level[0]) if not child.is_clutter]
            except BadFile:
                return []
            if len(level) != 1 or not level[0].may_hold_files:
                break
            if services.label_of(level[0].name) or self._names.is_part_of_work(level[0].name):
                break
        return level

    def _holds_download(self, node: Node, fewest: int) -> bool:
        with Unpacker(megabytes=2000, files=100_000) as unpacker:
            names = [child.name for child in self._inside(node, unpacker)]
        keys = {label.key for name in names if (label := services.label_of(name))}
        return GRADESCOPE_LIST in names or len(keys) >= fewest

    def _holds_work(self, node: Node) -> bool:
        with Unpacker() as unpacker, suppress(BadFile):
            level = [child for child in unpacker.children(node) if not child.is_clutter]
            return any(self._names.is_part_of_work(child.name) for child in level)
        return True

    def _holds_class(self, node: Node) -> bool:
        with Unpacker(megabytes=2000, files=100_000) as unpacker:
            level = self._inside(node, unpacker)
            is_work = any(self._names.is_part_of_work(child.name) for child in level)
            return not is_work and self._is_class(level)

    def _is_class(self, level: list[Node]) -> bool:
        """Whether two of these have a file of the same name, and are not versions of one work."""
        if sum(bool(_VERSION.search(node.name)) for node in level) * 2 >= len(level):
            return False
        seen: set[str] = set()
        owners = set()
        for node in (node for node in level if not node.is_clutter):
            if label := services.label_of(node.name):
                owners.add(label.key)
            elif node.may_hold_files:
                with Unpacker() as unpacker:
                    held = {name for name in _names_in(node, unpacker) if self._names.is_work(name)}
                if held & seen:
                    return True
                seen |= held
            elif owner := self._names.owner_of(node.name):
                owners.add(owner)
        return len(owners) > 1

    def _add(self, label: Label, node: Node) -> None:
        student = self._students.setdefault(label.key, Student(label.student, label.person))
        if not label.is_receipt:
            student.uploads.append(Upload(node, label.file, label.order))
            student.team = node.shown
            return
        student.unused += ((node.shown, "Blackboard's receipt"),)
        if person := services.named_in_receipt(node, label):
            student.id, student.person = person.login, person

    def _add_folder(self, node: Node) -> None:
        name = without_archive_ending(node.name) if node.is_archive else node.name
        self._add(Label(_key(node, name), name, Person()), node)

    def _place_loose_files(self) -> None:
        """Such as `ann.toml` and `ann_q4.lean`, and then `ann.pdf` beside them."""
        for node in sorted(self._loose, key=lambda node: not self._names.owner_of(node.name)):
            owner = self._names.owner_of(node.name)
            name = owner or self._names.stem_without_question(node.name)
            if not node.fault and (owner or _key(node, name) in self._students):
                self._add(Label(_key(node, name), name, Person(), node.name), node)
            else:
                self.unused.append((node.shown, node.fault or "its name is no student's"))

    def _listed(self) -> list[Student]:
        students = self._students.values()
        ids = Counter(student.id for student in students)
        canvas_ids = Counter(student.person.canvas_id for student in students)
        for key, student in self._students.items():
            student.id = student.id if ids[student.id] == 1 else key
            if canvas_ids[student.person.canvas_id] > 1:  # So it was some other number.
                student.person.canvas_id = ""
        return sorted(students, key=lambda student: student.id)


def _key(node: Node, name: str) -> str:
    """Two sections may each have an `ann`, while a zip and its unpacked copy have the same one."""
    parents = map(without_archive_ending, node.shown.split("/")[:-1])
    return "/".join([*dict.fromkeys(parents), name])


def _names_in(node: Node, unpacker: Unpacker, depth: int = 0) -> Iterator[str]:
    with suppress(BadFile):
        for child in unpacker.children(node):
            if child.may_hold_files and not child.is_clutter and depth < _MOST_LEVELS:
                yield from _names_in(child, unpacker, depth + 1)
            else:
                yield child.name.lower()
