"""All the sets at hand in one work folder, and what works on them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from threading import RLock

from proofcheck.basics.errors import as_fault
from proofcheck.basics.files import versions_of
from proofcheck.basics.progress import Progress
from proofcheck.course.loading import load_set, set_names
from proofcheck.course.problems import ProblemSet
from proofcheck.engine.engine import Engine
from proofcheck.engine.options import Options
from proofcheck.work.finding import started_sets
from proofcheck.workbench import views
from proofcheck.workbench.desk import Desk, Judging
from proofcheck.workbench.lean.lemmas import Lemmas
from proofcheck.workbench.lean.sessions import Sessions
from proofcheck.workbench.pages import Json, Pages
from proofcheck.workbench.setting_up import SetUp


@dataclass(frozen=True)
class Place:
    """What the command line has settled."""

    folder: Path
    # The course whose sets are on offer, and the one that a started set is graded by.
    course: Path | None
    course_of: Callable[[str], Path | None]
    start: Callable[[ProblemSet, Progress], object]


class Shelf:
    def __init__(self, place: Place, options: Options, terminal: Progress) -> None:
        self.place = place
        self.pages = Pages()
        self.set_up = SetUp(self.pages, terminal)
        self.engine = Engine(options, self.set_up)
        self.sessions = Sessions(self.engine, self.pages)
        self.lemmas = Lemmas(self.engine)
        self.opening = ""
        self._judging = Judging(self.engine, self.set_up)
        self._lock = RLock()
        self._loaded: dict[str, tuple[ProblemSet, object]] = {}
        self._faults: dict[str, str] = {}
        self._desks: dict[str, Desk] = {}
        self._started: list[str] = []

    def close(self) -> None:
        self.sessions.close()
        for desk in self._desks.copy().values():
            desk.close()
        self.engine.close()
        self.lemmas.close()
        self._judging.close()

    def _names(self) -> list[str]:
        """A course's own sets come before the bundled ones."""
        bundled = set_names(None)
        offered = sorted(set_names(self.place.course), key=lambda name: name in bundled)
        return list(dict.fromkeys([*offered, *started_sets(self.place.folder)]))

    def problem_set(self, name: str) -> ProblemSet:
        """It is read again when one of its files has changed."""
        with self._lock:
            known, stamps = self._loaded.get(name, (None, None))
            if known is None or stamps != versions_of(known.files):
                is_started = name in started_sets(self.place.folder)
                course = self.place.course_of(name) if is_started else self.place.course
                known = load_set(name, course)
                self._loaded[name] = known, versions_of(known.files)
            return known

    def open_at(self, name: str | None, *, start_anyway: bool) -> None:
        """With no name, at the set that was last worked on, or else at the first."""
        solve, started = self.place.folder / "solve", started_sets(self.place.folder)

        def last_saved(name: str) -> float:
            files = (solve / f"{name}.toml", *(solve / name).rglob("*"))
            return max((file.stat().st_mtime for file in files if file.is_file()), default=0)

        self.opening = name or max(started, key=last_saved, default=self._names()[0])
        if name:
            self.problem_set(name)
        if start_anyway or self.opening not in started:
            self.start(self.opening)

    def start(self, name: str) -> None:
        self.place.start(self.problem_set(name), self.set_up)

    def desk(self, name: str) -> Desk:
        with self._lock:
            if name not in self._desks:
                problem_set = self.problem_set(name)
                self._desks[name] = Desk(self.place.folder, problem_set, self._judging, self.pages)
            return self._desks[name]

    def set_lean_up(self) -> None:
        self.set_up.begin(self.engine, then=self._judge_what_waited)

    def _judge_what_waited(self) -> None:
        for desk in self._desks.copy().values():
            desk.read()

    def _listed(self, name: str) -> Json:
        """Whatever is wrong with one set must not hide the others."""
        try:
            about = views.of_set(self.problem_set(name))
        except Exception as error:
            about = {"id": name, "title": "", "questions": [], "fault": as_fault(error).message}
        return about | {"started": name in self._started}

    def _publish_sets(self) -> None:
        self.pages.tell("sets", {"sets": list(map(self._listed, self._names()))})

    def look(self, *, tell_all: bool = False) -> None:
        """Tells the pages what has changed on disk. A set that is not started is never checked."""
        with self._lock:
            started, faults = started_sets(self.place.folder), {}
            has_news = tell_all or started != self._started
            self._started = started
            for name in started:
                try:
                    desk, problem_set = self.desk(name), self.problem_set(name)
                except Exception as error:
                    faults[name] = as_fault(error).message
                    continue
                has_news |= problem_set is not desk.problem_set
                desk.look(problem_set, tell_all=tell_all)
            if has_news or faults != self._faults:
                self._faults = faults
                self._publish_sets()
