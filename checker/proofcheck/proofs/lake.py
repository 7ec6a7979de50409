"""The untrusted step by plain `lake build`."""

from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from threading import Event

from proofcheck.proofs.launch import Launcher, without_snapshot
from proofcheck.proofs.report import Report, read_report
from proofcheck.sandbox.process import Died, Process
from proofcheck.sandbox.scratch import make_scratch, remove_scratch

_BUILT = ".lake/build/lib/lean"
_WORKSPACE = {
    "lakefile.toml": (
        'name = "submission"\ndefaultTargets = ["Submission"]\n[[lean_lib]]\nname = "Submission"\n'
    ),
    "lake-manifest.json": '{"version": "1.1.0", "name": "submission", "packages": []}',
}


def build(launcher: Launcher, source: str, wanted: Sequence[str], cancel: Event) -> Report | None:
    """None if the build fails. Lake then leaves nothing to judge the sound theorems by, and its log
    does not tell the file's faults from the machine's."""
    scratch = make_scratch()
    try:
        _lay_out_workspace(scratch, launcher, source)
        with closing(Process(launcher.lake_build(), scratch)) as lake:
            code, _ = lake.finish(cancel)
        if code == 0:
            command = without_snapshot(
                launcher.installation, "export", f"{_BUILT}/Submission.olean"
            )
            with suppress(Died), closing(Process(command, scratch)) as exporter:
                return read_report(exporter.ask(wanted, cancel, last=True))
        return None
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
