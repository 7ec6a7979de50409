"""A zip that Gradescope builds an autograder from: two scripts, this proofcheck, and one set."""

import base64
import hashlib
import io
import os
import re
import shlex
import sys
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from proofcheck.basics import paths
from proofcheck.basics.errors import ToolError
from proofcheck.course.problems import ProblemSet, checklist_file
from proofcheck.toolchain.track import Track

_SCRIPTS = Path(__file__).with_name("gradescope")
# What a wheel has in `project/`, as pyproject.toml lists it.
_PROJECT = ("Proofs", "Judge", "lakefile.lean", "lake-manifest.json", "lean-toolchain")


def needs_mathlib(problem_set: ProblemSet) -> bool:
    return any(q.lean and Track.CORE not in q.lean for q in problem_set.questions)


def build(problem_set: ProblemSet, course: Path | None) -> bytes:
    files = {script.name: script.read_bytes() for script in _SCRIPTS.iterdir()}
    files |= {"settings": _settings(problem_set).encode(), "constraints.txt": _pins().encode()}
    # With a course named, nothing in a submission can choose another.
    files |= {"course/solve/.keep": b"", **dict(_course_files(problem_set, course))}
    files[f"reference/solve/{problem_set.id}.toml"] = b""
    for question in (question for question in problem_set.questions if question.lean):
        sheet = question.lean.get(Track.CORE) or question.lean[Track.MATHLIB]
        files[f"reference/solve/{problem_set.id}/{sheet.student_file}"] = sheet.reference.encode()
    name, wheel = _wheel()
    return _zipped(files | {name: wheel})


def _settings(problem_set: ProblemSet) -> str:
    values = {
        "SET": problem_set.id,
        "LEAN_QUESTIONS": " ".join(q.id for q in problem_set.questions if q.lean),
        "PYTHON_VERSION": "{}.{}".format(*sys.version_info),
        "PACKAGES": "elan git curl" * needs_mathlib(problem_set),
        "SETUP_OPTIONS": "--mathlib" * needs_mathlib(problem_set),
    }
    lines = (f"{name}={shlex.quote(value)}\n" for name, value in values.items())
    return "".join(lines) + (
        "export PROOFCHECK_HOME=/autograder/home ELAN_HOME=/autograder/elan\n"
        "export PATH=/autograder/python/bin:$PATH\n"
    )


def _pins() -> str:
    """The libraries as they are here, so that Gradescope's verdicts are the instructor's."""
    pins = []
    for requirement in metadata.requires("proofcheck") or ():
        name = re.split(r"[^\w.-]", requirement)[0]
        with suppress(metadata.PackageNotFoundError):
            pins += [f"{name}=={metadata.version(name)}\n"] * ("extra ==" not in requirement)
    return "".join(pins)


def _course_files(problem_set: ProblemSet, course: Path | None) -> Iterator[tuple[str, bytes]]:
    """This set's, and no other's."""
    if course is None:
        return
    root = Path(os.path.abspath(course))  # noqa: PTH100 (a link keeps its place in the course)
    named = {q.rubric for q in problem_set.questions if isinstance(q.rubric, str)}
    rubrics = (checklist_file(problem_set.key_file, name) for name in named)
    for file in (*problem_set.files, *rubrics):
        file = Path(os.path.abspath(file))  # noqa: PTH100
        is_bundled = any(map(file.is_relative_to, (paths.PACKAGE, paths.PROJECT / "Proofs")))
        if file.is_file() and file.is_relative_to(root):
            yield f"course/{file.relative_to(root).as_posix()}", file.read_bytes()
        elif file.is_file() and not is_bundled:
            raise ToolError(f"{file} is outside {course}. Move it in, so that the zip can hold it.")


def _files_below(top: Path, name: str) -> dict[str, bytes]:
    found = [top] if top.is_file() else sorted(top.rglob("*"))
    return {
        Path(name, file.relative_to(top)).as_posix(): file.read_bytes()
        for file in found
        if file.is_file() and "__pycache__" not in file.parts
    }


def _wheel() -> tuple[str, bytes]:
    """Of the running proofcheck, which may be in no registry and have no source at hand."""
    files = _files_below(paths.PACKAGE, "proofcheck")
    for part in _PROJECT:
        files |= _files_below(paths.PROJECT / part, f"proofcheck/project/{part}")
    installed = metadata.distribution("proofcheck")
    stem = f"proofcheck-{installed.version}"
    for name in ("METADATA", "WHEEL", "entry_points.txt"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()

    def listed(name: str) -> str:
        checksum = base64.urlsafe_b64encode(hashlib.sha256(files[name]).digest()).decode()
        return f'"{name}",sha256={checksum.rstrip("=")},{len(files[name])}\n'

    record = f"{stem}.dist-info/RECORD"
    files[record] = "".join([*map(listed, files), f"{record},,\n"]).encode()
    return f"{stem}-py3-none-any.whl", _zipped(files)


def _zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
