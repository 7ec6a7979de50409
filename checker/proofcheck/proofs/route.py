"""How a file is compiled."""

from enum import Enum, auto


class Route(Enum):
    LAKE = auto()
    # By a process that sees no other file.
    FRESH = auto()
    # By a process that stays with the file, from one edit to the next.
    KEPT = auto()
