"""Dividing a download among its students. Every file goes to one, or into `unused`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from proofcheck.basics.errors import BadFile, ToolError
from proofcheck.classroom import services
from proofcheck.classroom.files import CLUTTER, Node, Unpacker, on_disk, without_archive_ending
from proofcheck.classroom.layout import MOST_LEVELS, Layout
from proofcheck.classroom.naming import Names
from proofcheck.classroom.services import GRADESCOPE_LIST, Label
from proofcheck.classroom.students import Person, Student, Upload


class Download(Unpacker):
    """`is_ours` tells the files that `grade` wrote itself, which may lie among the students'."""

    def __init__(self, path: Path, names: Names, is_ours: Callable[[str], bool]) -> None:
        super().__init__(megabytes=20_000, files=1_000_000)
        self._names, self._layout, self._is_ours = names, Layout(names), is_ours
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
        if self._layout.is_one_students(level):
            self._add_folder(top)
        else:
            self._divide(level, 0)
        self._place_loose_files()
        self.students = self._listed()
        if not self.students:
            raise ToolError(f"{path} holds no student's folder, zip or file.")

    def _labels_in(self, listing: Node) -> dict[str, list[Label]]:
        try:
            labels, remark = services.gradescope_labels(listing), "Gradescope's list of names"
        except BadFile as fault:
            labels, remark = {}, fault.message
        self.unused.append((listing.shown, remark))
        return labels

    def _divide(self, level: list[Node], depth: int) -> None:
        listing = next((node for node in level if node.name == GRADESCOPE_LIST), None)
        labels = self._labels_in(listing) if listing else {}
        others, has_labels = [], False
        for node in (node for node in level if node is not listing):
            label = services.label_of(node.name)
            if node.is_clutter and not node.fault:
                self.unused.append((node.shown, CLUTTER))
            elif node.path and self._is_ours(node.path):
                self.unused.append((node.shown, "written by `grade`"))
            elif found := labels.get(node.name) or (label and [label]):
                has_labels = True
                for label in found:
                    self._add(label, node)
            elif node.may_hold_files and not node.is_clutter:
                others.append(node)
            else:
                self._loose.append(node)
        is_alone = len(others) == 1 and not has_labels
        are_sections = not has_labels and self._layout.are_sections(others)
        for node in others:
            if depth < MOST_LEVELS and (are_sections or self._layout.is_grouping(node, is_alone)):
                self._divide(self.children(node), depth + 1)
            else:
                self._add_folder(node)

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
