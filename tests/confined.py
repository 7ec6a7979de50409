"""Python in the sandbox, which can try more system calls than Lean can."""

import atexit
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path
from threading import Event

import pytest

from proofcheck.sandbox.limits import Limits
from proofcheck.sandbox.mechanisms import Sandbox, works
from proofcheck.sandbox.process import Command, Process

PYTHON = Path(sys.executable).resolve()
STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
ROOMY = Limits(60, 1000)

each_sandbox_and_none = pytest.mark.parametrize(
    "mechanism",
    [
        pytest.param(kind, marks=pytest.mark.skipif(not works(kind), reason=f"no {kind}"))
        for kind in Sandbox
    ],
)
needs_chroot = pytest.mark.skipif(not works(Sandbox.CHROOT), reason="no chroot")
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="not Linux")


@cache
def _interpreter():
    if sys.platform != "linux":
        return ()
    programs = [PYTHON, *STANDARD_LIBRARY.glob("lib-dynload/_ctypes.*")]
    listing = subprocess.run(["ldd", *programs], capture_output=True, text=True).stdout
    return (PYTHON, *map(Path, re.findall(r"(/\S+) \(0x", listing)))


@cache
def _slim_library():
    """A folder of links to the modules, and the modules. A jail of site-packages would be slow."""
    atexit.register(shutil.rmtree, folder := Path(tempfile.mkdtemp(dir="/tmp")))
    modules = [p for p in STANDARD_LIBRARY.iterdir() if p.name not in ("site-packages", "test")]
    for module in modules:
        (folder / module.name).symlink_to(module)
    return (folder, *modules)


def command(mechanism, program, limits=ROOMY, readable=()):
    library = _slim_library() if mechanism is Sandbox.CHROOT else (STANDARD_LIBRARY,)
    arguments, env = (str(PYTHON), "-SPB", "-c", program), (("PYTHONPATH", str(library[0])),)
    return Command(arguments, env, (*_interpreter(), *library, *readable), mechanism, limits)


def python(mechanism, program, limits=ROOMY, readable=(), scratch=None):
    """The exit code and the output."""
    with closing(Process(command(mechanism, program, limits, readable), scratch)) as process:
        return process.finish(Event())


def server(mechanism, limits=ROOMY):
    """Runs each request as a statement, and replies with what that puts in `reply`."""
    program = (
        "import json, os, sys, time\nfor line in sys.stdin:\n reply = ''\n exec(json.loads(line))\n"
        " print(f'\\nreply {reply}', flush=True)"
    )
    return closing(Process(command(mechanism, program, limits)))
