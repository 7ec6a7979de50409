"""Saving a snapshot for the next run, in a process that outlives this one and yields to all."""

import os
import pickle
import subprocess
import sys

from proofcheck.basics.progress import Progress
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.snapshot import Snapshot


def save_later(snapshot: Snapshot) -> None:
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-P", "-m", __name__]
    order = pickle.dumps((snapshot.library, snapshot.imports))
    subprocess.run(command, input=order, stdout=quiet, stderr=quiet, start_new_session=True)


def _main() -> None:
    library, imports = pickle.load(sys.stdin.buffer)
    if os.fork() == 0:
        os.nice(10)
        installation = Installation.for_track(library.track_of(imports), Progress())
        Snapshot(installation, library, imports).image()


if __name__ == "__main__":
    _main()
