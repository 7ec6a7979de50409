import asyncio
import sys
import webbrowser
from argparse import Namespace
from contextlib import suppress
from threading import Thread

from proofcheck.basics.errors import PASS
from proofcheck.cli.commands.start import begin
from proofcheck.cli.common import ShownProgress, say
from proofcheck.engine.options import Options
from proofcheck.workbench.door import Door
from proofcheck.workbench.server import serve
from proofcheck.workbench.shelf import Place, Shelf


def run(args: Namespace) -> int:
    place = Place(
        args.dir,
        args.course,
        args.course_of,
        lambda chosen, progress: begin(chosen, args.dir, args.track, args.own_course, progress),
    )
    options = Options(watching=True, fresh=args.fresh, no_sandbox=args.no_sandbox)
    door, shelf = Door(args.dir, args.port), Shelf(place, options, ShownProgress())
    shelf.open_at(args.set, start_anyway=bool(args.track))

    # Told any sooner, a user could interrupt the making of the event loop, which ends untidily.
    async def tell_and_serve() -> None:
        say(f"The workbench is at {door.address}")
        say(f"Your work is saved in {args.dir.resolve() / 'solve'}. Ctrl-C ends.")
        sys.stdout.flush()
        if not args.no_browser:
            Thread(target=webbrowser.open, args=(door.address_for_once,), daemon=True).start()
        await serve(door, shelf)

    with suppress(KeyboardInterrupt):
        asyncio.run(tell_and_serve())
    return PASS
