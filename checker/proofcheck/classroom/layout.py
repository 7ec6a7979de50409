"""Telling a folder of students from a student's folder."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from proofcheck.basics.errors import BadFile
from proofcheck.classroom.files import Node, Unpacker, without_archive_ending
from proofcheck.classroom.naming import Names
from proofcheck.classroom.services import GRADESCOPE_LIST, label_of

_VERSION = re.compile(
    r"(?<![a-z])(?:v|version|attempt|old|new|final|draft|copy|backup|fixed|resubmi[a-z]+)(?![a-z])"
    r"|\(\d\)",
    re.I,
)
_GROUPING = re.compile(
    r"(?<![a-z])(?:submissions|downloads?|export|class|students|section|late)(?![a-z])", re.I
)
MOST_LEVELS = 8


class Layout:
    def __init__(self, names: Names) -> None:
        self._names = names

    def is_one_students(self, level: list[Node]) -> bool:
        others = [node for node in level if not self._names.is_part_of_work(node.name)]
        return len(others) < len(level) and not self._is_class(others)

    def are_sections(self, folders: list[Node]) -> bool:
        """Whether each holds a class, as does the one folder that a class was zipped in."""
        members = {}
        for folder in folders:
            with self._inside(folder) as level:
                if not self._is_class(level):
                    return False
                members[without_archive_ending(folder.name)] = frozenset(one.name for one in level)
        # Folders that all have the same parts are students.
        return len(members) == 1 or len(set(members.values())) > 1

    def is_grouping(self, folder: Node, is_alone: bool) -> bool:
        """Whether it is a service's download, or is named as a group of students and may be one."""
        with self._inside(folder) as level:
            owners = {label.key for node in level if (label := label_of(node.name))}
            if len(owners) > (not is_alone) or any(node.name == GRADESCOPE_LIST for node in level):
                return True
            if not _GROUPING.search(folder.name):
                return False
            if self._is_class(level):
                return True
        with self._inside(folder, levels=1) as level:
            return is_alone and any(node.may_hold_files for node in level)

    @contextmanager
    def _inside(self, folder: Node, levels: int = MOST_LEVELS) -> Iterator[list[Node]]:
        """What is in it, below any folders that hold just one other. Nothing, if that is plainly
        one student's."""
        with Unpacker(megabytes=2000, files=100_000) as unpacker:
            level = [folder]
            for _ in range(levels):
                try:
                    found = unpacker.children(level[0])
                except BadFile:
                    found = []
                is_own = any(
                    one.name == ".git" or self._names.is_part_of_work(one.name) for one in found
                )
                level = [] if is_own else [one for one in found if not one.is_clutter]
                if len(level) != 1 or not level[0].may_hold_files or label_of(level[0].name):
                    break
            yield level

    def _is_class(self, level: list[Node]) -> bool:
        """Whether two of these have work of the same kind, and are not versions of one work."""
        if sum(bool(_VERSION.search(node.name)) for node in level) * 2 >= len(level):
            return False
        seen: set[tuple[str, ...]] = set()
        first_owner: dict[tuple[str, ...], str] = {}
        owners = set()
        for node in (node for node in level if not node.is_clutter):
            if label := label_of(node.name):
                owners.add(label.key)
            elif node.may_hold_files:
                with Unpacker() as unpacker:
                    names = set(_names_in(node, unpacker))
                is_handout = (
                    "key.toml" in names and f"{self._names.problem_set.id}.toml" not in names
                )
                roles = set() if is_handout else set(map(self._names.role_of, names)) - {()}
                if roles & seen:
                    return True
                seen |= roles
            elif owner := self._names.owner_of(node.name):
                # As in `ann.toml` and `bo.toml`, unlike `answers.toml` and `proofs.lean`.
                first = first_owner.setdefault(self._names.role_of(node.name), owner)
                owners |= {first, owner} if first != owner else set()
        return len(owners) > 1


def _names_in(node: Node, unpacker: Unpacker, depth: int = 0) -> Iterator[str]:
    with suppress(BadFile):
        for child in (child for child in unpacker.children(node) if not child.is_clutter):
            if child.may_hold_files and depth < MOST_LEVELS:
                yield from _names_in(child, unpacker, depth + 1)
            else:
                yield child.name
