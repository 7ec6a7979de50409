"""What a student may leave out: the work folder, the set and its course."""

import os
import re
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from proofcheck.basics.errors import ToolError
from proofcheck.course.loading import TUTORIAL, load_set, set_names
from proofcheck.work import finding

_CourseOf = Callable[[str], Path | None]


def fill_in(args: Namespace) -> None:
    """Sets `dir`, `set`, `course`, and `qid` or `qids`. Only `serve` may be left with no set, and
    `course_of` then gives the course of any."""
    # In CI the folder is someone else's, and must have no say in what it is graded by.
    is_ci = any(getattr(args, name, None) for name in ("ci", "gradescope"))
    is_named = args.dir is not None
    if not is_named:
        chosen, here = os.environ.get("OL_COURSE_HOME"), Path.cwd()
        found = Path(chosen) if chosen else finding.work_folder(here)
        # Nor may an empty submission be graded by the work in a folder above it.
        is_above = found in here.parents and not here.is_relative_to(found / "solve")
        args.dir = Path() if found == here or (is_ci and is_above and not chosen) else found
    if "set" not in args:
        return
    named: Path | None = args.course
    nearby = None if is_named or is_ci else finding.ol_course(Path.cwd(), args.dir.resolve())

    def course_of(set_id: str) -> Path | None:
        if named or is_ci:
            return named
        return finding.remembered_course(args.dir, set_id) or nearby

    words = list(args.words)
    if words and (is_ci or _is_set(words[0], args, course_of)):
        args.set = words.pop(0)
    elif is_ci:
        raise ToolError("--ci and --gradescope need SET, so that a submission cannot choose it.")
    else:
        args.set = _plain_set(args, words, course_of)
    args.course, args.course_of = course_of(args.set or ""), course_of
    args.own_course = None if args.course == nearby else args.course
    if "qids" in args:
        args.qids = words
    elif "qid" in args:
        if len(words) != 1:
            raise ToolError(f"name one question.\nSee `proofcheck {args.command} --help`.")
        args.qid = words[0]
    elif words:
        raise ToolError(f"unrecognized arguments: {' '.join(words)}")


def _is_set(word: str, args: Namespace, course_of: _CourseOf) -> bool:
    """A word that names nothing counts as a set, whose loading then lists those that there are."""
    if not ("qid" in args or "qids" in args) or word in set_names(course_of(word)):
        return True
    if re.match(r"q\d", word, re.I):
        return False
    return not any(_has(name, [word], course_of) for name in finding.started_sets(args.dir))


def _has(set_id: str, qids: Sequence[str], course_of: _CourseOf) -> bool:
    try:
        load_set(set_id, course_of(set_id)).select(qids)
    except ToolError:
        return False
    return True


def _plain_set(args: Namespace, qids: Sequence[str], course_of: _CourseOf) -> str | None:
    names, solve = finding.started_sets(args.dir), (args.dir / "solve").resolve()
    # Each is tried only while there is still a choice, and is passed over if it leaves none.
    clues: list[Callable[[str], bool]] = [
        lambda name: Path.cwd().is_relative_to(solve / name),
        lambda name: (solve / name).is_dir() or name in set_names(course_of(name)),
        lambda name: not qids or _has(name, qids, course_of),
    ]
    for fits in clues:
        if len(names) > 1:
            names = list(filter(fits, names)) or names
    if len(names) == 1:
        return names[0]
    if args.command == "serve":
        return None
    if names:
        example = " ".join(["proofcheck", args.command, names[0], *qids])
        raise ToolError(
            f"which set? This work folder has {', '.join(names)}. Name one, as in `{example}`."
        )
    known = ", ".join(set_names(course_of("")))
    raise ToolError(
        f"no set is started in {args.dir.resolve()}. Go to your work folder, or run `proofcheck "
        f"start SET`. The sets are {known}. If you are new to Lean, take {TUTORIAL}."
    )
