"""Getting Lean ready in the background, with its progress shown in the page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock, Thread

from proofcheck.basics.errors import Cancelled, as_fault
from proofcheck.basics.progress import Progress
from proofcheck.engine.engine import Engine
from proofcheck.toolchain import install, lean
from proofcheck.toolchain.track import Track
from proofcheck.workbench.pages import Json, Pages


class SetUp(Progress):
    def __init__(self, pages: Pages, terminal: Progress) -> None:
        self.is_done = False
        self._pages = pages
        self._terminal = terminal
        self._lock = Lock()
        self._is_running = False
        self._said = self._fault = ""
        self._steps: dict[object, Json] = {}

    def publish(self) -> None:
        with self._lock:
            steps = list(self._steps.values()) or [{"title": self._said}] * bool(self._said)
            self._pages.tell("setup", {"done": self.is_done, "steps": steps, "fault": self._fault})

    def say(self, line: str) -> None:
        self._terminal.say(line)
        if self._is_running:
            self._said = line
            self.publish()

    @contextmanager
    def step(self, title: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        def advance(done: int) -> None:
            self._steps[advance] = {"title": title, "done": done, "total": total}
            self.publish()

        self._terminal.say(title)
        advance(0)
        try:
            yield advance
        finally:
            del self._steps[advance]
            self.publish()

    def begin(self, engine: Engine, then: Callable[[], None]) -> None:
        """Does nothing if it is done or under way. After a failure it tries again."""
        with self._lock:
            if self.is_done or self._is_running:
                return
            self._is_running, self._fault = True, ""
        Thread(target=self._run, args=(engine, then), daemon=True).start()

    def _run(self, engine: Engine, then: Callable[[], None]) -> None:
        try:
            if not lean.installed():
                self.say("Installing Lean (once, a few minutes)")
            # The engine would remember a failed download, and refuse a second try.
            install.newest_toolchain(self)
            engine.prover.installation(Track.CORE).judge()
            self.is_done = True
        except Cancelled:
            return
        except Exception as error:
            self._fault = as_fault(error).message
        self._is_running, self._said = False, ""
        self.publish()
        if self.is_done:
            then()
