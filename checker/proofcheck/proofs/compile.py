"""The untrusted step, by either route. What comes back is only what the file claims."""

import json
import re
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from proofcheck.proofs.launch import Launcher
from proofcheck.sandbox import limits
from proofcheck.sandbox.pool import Pool
from proofcheck.sandbox.process import Died, Process, make_scratch, remove_scratch

_BUILT = ".lake/build/lib/lean"
_WORKSPACE = {
    "lakefile.toml": (
        'name = "submission"\ndefaultTargets = ["Submission"]\n[[lean_lib]]\nname = "Submission"\n'
    ),
    "lake-manifest.json": '{"version": "1.1.0", "name": "submission", "packages": []}',
}
# An entry of Lake's log runs until the next one starts.
_LAKE_ERROR = re.compile(
    r"^error: Submission\.lean:(\d{1,9}):(\d{1,9}): (.*?)(?=^(?:error|warning|info|trace): |\Z)",
    re.M | re.S,
)


@dataclass(frozen=True)
class Message:
    line: int
    text: str
    column: int | None = None


@dataclass(frozen=True)
class Report:
    errors: tuple[Message, ...] = ()
    goals: tuple[Message, ...] = ()
    export: str = ""


def read_report(reply: bytes) -> Report:
    try:
        data = json.loads(reply)
        errors = tuple(Message(int(e["line"]), e["text"], int(e["column"])) for e in data["errors"])
        goals = tuple(Message(int(goal["line"]), goal["goal"]) for goal in data["goals"])
        shown = sum(len(message.text.encode()) for message in errors + goals)
        printed, exported = max(shown, int(data["printed"])), len(data["export"].encode())
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise Died(0, "its report is unreadable") from None
    if printed > limits.OUTPUT_BYTES:
        raise limits.output_exceeded()
    if exported > limits.EXPORT_BYTES:
        raise limits.export_exceeded()
    return Report(errors, goals, data["export"])


def from_snapshot(
    launcher: Launcher, pool: Pool, source: str, theorems: tuple[str, ...], cancel: Event
) -> Report:
    with pool.use_up(launcher.compiler()) as compiler:
        request = {"source": source, "theorems": theorems}
        return read_report(compiler.ask(request, cancel, last=True))


def with_lake(launcher: Launcher, source: str, theorems: tuple[str, ...], cancel: Event) -> Report:
    scratch = make_scratch()
    try:
        _lay_out_workspace(scratch, launcher, source)
        with closing(Process(launcher.lake_build(), scratch)) as lake:
            code, log = lake.finish(cancel)
        if code:
            return _failed_build(code, log)
        command = launcher.exporter(f"{_BUILT}/Submission.olean", theorems)
        with closing(Process(command, scratch)) as exporter:
            return read_report(exporter.ask(None, cancel, last=True))
    finally:
        remove_scratch(scratch)


def _lay_out_workspace(scratch: Path, launcher: Launcher, source: str) -> None:
    for name, text in (_WORKSPACE | {"Submission.lean": source}).items():
        (scratch / name).write_bytes(text.encode())
    # Lake ignores the caller's LEAN_PATH, and would rebuild a stale dependency. Linked into the
    # build folder, the libraries are found by Lean and unknown to Lake.
    (scratch / _BUILT).mkdir(parents=True)
    *libraries, _leans_own = launcher.search_path()
    entries = {entry.name: entry for library in libraries for entry in library.iterdir()}
    for name, entry in entries.items():
        (scratch / _BUILT / name).symlink_to(entry)


def _failed_build(code: int, log: str) -> Report:
    errors = [
        Message(int(line), text.rstrip("\n"), int(column))
        for line, column, text in _LAKE_ERROR.findall(log)
    ]
    if errors:
        return Report(tuple(errors))
    # Only as Lake's last entry: the file can print such a line too.
    exits = re.findall(r"^error: Lean exited with code (\d{1,3})\nSome .*\n- .*\n.*\n\Z", log, re.M)
    raise Died(int(exits[-1]) if exits else code, log)
