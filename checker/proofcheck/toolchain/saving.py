"""Saving a snapshot for the next run, in a process that outlives this one and yields to all."""

import os
import pickle
import subprocess
import sys
from threading import Thread

from proofcheck.basics.progress import Progress
from proofcheck.sandbox.limits import spare_megabytes
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.snapshot import Snapshot

_MEGABYTES_NEEDED = 4 << 10


def save_later(snapshot: Snapshot) -> bool:
    """With the judge and the library, if they are not built yet. Returns whether it has begun."""
    if spare_megabytes() < _MEGABYTES_NEEDED:
        return False
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-P", "-m", __name__]
    tools = snapshot.installation
    order = pickle.dumps((tools.toolchain, tools.mathlib, snapshot.library, snapshot.imports))
    subprocess.run(command, input=order, stdout=quiet, stderr=quiet, start_new_session=True)
    return True


def _main() -> None:
    toolchain, mathlib, library, imports = pickle.load(sys.stdin.buffer)
    if os.fork() == 0:
        os.nice(10)
        installation = Installation(toolchain, mathlib, Progress())
        Thread(target=installation.judge).start()
        Snapshot(installation, library, imports).image()


if __name__ == "__main__":
    _main()
