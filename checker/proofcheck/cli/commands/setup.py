import os
from argparse import Namespace

from proofcheck.basics import paths
from proofcheck.basics.errors import PASS
from proofcheck.cli.common import ShownProgress, print_json, say
from proofcheck.engine.readiness import try_track
from proofcheck.toolchain import install, mathlib, mathlib_download, store
from proofcheck.toolchain.track import Track


def run(args: Namespace) -> int:
    progress = ShownProgress()
    if args.mathlib and not os.environ.get("PROOFCHECK_MATHLIB"):
        mathlib_download.download(progress)
    toolchain = install.newest_toolchain(progress, mend=True)
    store.discard_all_damaged(paths.cache())
    for track in [Track.MATHLIB, Track.CORE] if args.mathlib else [Track.CORE]:
        try_track(track, progress)
    checkout = str(mathlib.find().root) if args.mathlib else None
    if args.json:
        prefix = str(toolchain.prefix)
        print_json({"exit": PASS, "lean": toolchain.name, "prefix": prefix, "mathlib": checkout})
        return PASS
    say(f"Lean {toolchain.name} is ready, at {toolchain.prefix}.")
    say(f"Mathlib is ready, at {checkout}." if checkout else "`--mathlib` adds the Mathlib track.")
    return PASS
