"""Building with conda-forge's Lean when its folder has a space in it.

The folder is written, unquoted, into the C compiler's specs and into Lean's linker flags.
"""

import os
import shlex
import sys
from pathlib import Path


def escape_compiler_specs(prefix: Path) -> None:
    plain = os.fsencode(prefix)
    for specs in prefix.glob("lib/gcc/*/*/*specs"):
        specs.write_bytes(specs.read_bytes().replace(plain, plain.replace(b" ", b"\\ ")))


def write_compiler(prefix: Path, script: Path) -> None:
    """A `cc` for Lake to call, which first mends the flags that Lake has split at the spaces."""
    words = shlex.join([sys.executable, "-I", __file__, str(prefix)])
    script.write_bytes(os.fsencode(f'#!/bin/sh\nexec {words} "$@"\n'))
    script.chmod(0o755)


def _compile(prefix: str, *arguments: str) -> None:
    whole = os.fsencode(prefix)
    # Lake passes linker flags in a file, each in quotes on a line of its own.
    for flags in (Path(word[1:]) for word in arguments if word.startswith("@")):
        flags.write_bytes(flags.read_bytes().replace(whole.replace(b" ", b'"\n"'), whole))
    os.execvp("cc", ["cc", *arguments])


if __name__ == "__main__":
    _compile(*sys.argv[1:])
