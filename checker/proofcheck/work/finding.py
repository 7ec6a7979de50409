"""Finding the work folder from wherever a command is run, and the course that goes with it."""

import os
import re
from pathlib import Path

from proofcheck.basics import paths
from proofcheck.basics.errors import ToolError
from proofcheck.basics.files import digest, write_whole
from proofcheck.course.folder import SETTINGS

# Where `ol` keeps a learner's work, in its checkout.
_OL_WORK = Path(".scratchpad/course")


def started_sets(folder: Path) -> list[str]:
    files = (folder / "solve").glob("[!.]*.toml")
    return sorted(file.stem for file in files if file.name not in (SETTINGS, "lakefile.toml"))


def _is_ol_checkout(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in (_OL_WORK, "practice/bin/ol"))


def work_folder(here: Path) -> Path:
    """The nearest at or above `here`. If there is none, `here` is to become one."""
    for folder in (here, *here.parents):
        solve, started = folder / "solve", started_sets(folder)
        if _is_ol_checkout(folder):
            if started and started_sets(folder / _OL_WORK):
                raise ToolError(
                    f"there is work both in {solve} and in {folder / _OL_WORK / 'solve'}, and `ol` "
                    "reads only the second. Move your files there and remove the first, or name a "
                    "work folder with --dir."
                )
            return folder if started else folder / _OL_WORK
        # Inside `solve/`, `start` must be able to give back an answer file that was deleted.
        if started or (here.is_relative_to(solve) and (solve / "lakefile.lean").exists()):
            return folder
    return here


def ol_course(here: Path, folder: Path) -> Path | None:
    """The course that `ol` would grade `folder` by, if `here` is in its checkout."""
    checkout = next(filter(_is_ol_checkout, (here, *here.parents)), None)
    if checkout is None or checkout == folder or not (checkout / "course/solve").is_dir():
        return None
    # Once the checkout has moved on, `ol` keeps a copy at the commit that the learner began with.
    version = folder / "contracts/VERSION"
    text = version.read_text("utf-8", "replace") if version.is_file() else ""
    if commit := re.search(r'^sha = "([0-9a-f]+)"', text, re.M):
        cache = os.environ.get("OL_CACHE") or os.environ.get("TINYLLM_CACHE")
        copies = Path(cache or Path.home() / ".cache/openlearn") / "worktrees"
        if (pinned := copies / commit[1] / "course").is_dir():
            return pinned
    return checkout / "course"


def _record(folder: Path, set_id: str) -> Path:
    """It is in the user's home, so that nothing in a submission can choose a key."""
    return paths.home() / "courses" / digest(str(folder.resolve()), set_id)


def remember_course(folder: Path, set_id: str, course: Path | None) -> None:
    if course:
        write_whole(_record(folder, set_id), str(course.resolve()))
    else:
        _record(folder, set_id).unlink(missing_ok=True)


def remembered_course(folder: Path, set_id: str) -> Path | None:
    """The course that this user named when starting the set in `folder`."""
    record = _record(folder, set_id)
    if set_id not in started_sets(folder) or not record.is_file():
        return None
    course = Path(record.read_text(encoding="utf-8"))
    return course if course.is_dir() else None
