"""All that the page can ask for. A coroutine runs on the event loop, and the rest in threads."""

import asyncio
from dataclasses import asdict
from typing import Any

from proofcheck.answers.verdict import Unreadable
from proofcheck.basics.errors import ToolError
from proofcheck.course.problems import ProblemSet, Question, track_for
from proofcheck.engine.explaining import explain
from proofcheck.engine.figures import figure_of, slider_of
from proofcheck.render import chart, markup
from proofcheck.sandbox import mechanisms
from proofcheck.toolchain import mathlib
from proofcheck.toolchain.track import Track
from proofcheck.work import ownership, selfgrade
from proofcheck.work.folder import WorkFolder
from proofcheck.work.hints import Hints
from proofcheck.workbench import saving, typesetting, views
from proofcheck.workbench.lean import queries
from proofcheck.workbench.lean.launching import Source
from proofcheck.workbench.pages import Json
from proofcheck.workbench.shelf import Shelf

# A set and one of its questions.
At = tuple[str, str]


class Calls:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def _find(self, at: At) -> tuple[ProblemSet, Question]:
        problem_set = self._shelf.problem_set(at[0])
        return problem_set, problem_set.question(at[1])

    async def ping(self) -> None:
        pass

    def hello(self) -> Json:
        self._shelf.set_up.publish()
        self._shelf.look(tell_all=True)
        return {"opening": self._shelf.opening, "folder": str(self._shelf.place.folder.resolve())}

    def start(self, name: str) -> None:
        self._shelf.start(name)
        self._shelf.look()

    def set_lean_up(self) -> None:
        self._shelf.set_lean_up()

    def question(self, at: At) -> Json:
        problem_set, question = self._find(at)
        hints = Hints(self._shelf.place.folder, problem_set, question)
        at_hand = [t for t in question.lean if t is Track.CORE or mathlib.is_wanted()]
        return views.of_question(problem_set, question, hints, at_hand or list(question.lean))

    def hint(self, at: At) -> Json:
        hints = Hints(self._shelf.place.folder, *self._find(at))
        hints.one_more()
        return views.of_hints(hints)

    def solution(self, at: At) -> Json:
        problem_set, question = self._find(at)
        submission = self._shelf.desk(at[0]).work.submission([question])
        return views.of_prose(explain(self._shelf.engine, problem_set, submission, question.id))

    def reading(self, at: At, text: str) -> Json:
        problem_set, question = self._find(at)
        if not question.key:
            raise ToolError(f"{question.id} asks for a proof.")
        try:
            latex = typesetting.reading(question.key, text, is_sealed=problem_set.is_released)
        except Unreadable as fault:
            return {"fault": str(fault)}
        return {"html": markup.formula(rf"\displaystyle {latex}")}

    def plot(self, at: At, text: str, slid: float | None) -> Json | None:
        _, question = self._find(at)
        if not (figure := figure_of(question, text, slid)):
            return None
        slider = slider_of(question, text)
        return {"html": chart.render(figure), "slider": slider and asdict(slider)}

    def prose(self, text: str) -> Json:
        return views.of_prose(text)

    def save(self, at: At, file: str, text: str, seen: str | None) -> Json | None:
        """Returns the version that gave way, if there was one."""
        _, question = self._find(at)
        with self._shelf.desk(at[0]).writing() as work:
            if question.key:
                kept = saving.save_entry(work, question, text, seen)
            else:
                kept = saving.save_proof(work, _checked(work, question, file), text, seen)
        return asdict(kept) if kept else None

    def starter(self, at: At, text: str | None) -> str:
        """On the track of the Lean file with this text, or on paper."""
        problem_set, question = self._find(at)
        if text is None:
            return selfgrade.placeholder(problem_set.id, question.id)
        imports = Source("", text, question.lean).imports
        return question.lean[track_for(question.lean, imports)].starter

    def prove_with(self, at: At, track: str | None) -> Json | None:
        """Moves the question to a track or, with None, to paper. No file is lost."""
        problem_set, question = self._find(at)
        sheet = question.lean[Track(track)] if track else None
        target = f"{problem_set.id}/{sheet.student_file if sheet else f'{question.id}.md'}"
        with self._shelf.desk(at[0]).writing() as work:
            work.read_answer_file()
            name, kept = f"solve/{target}", None
            if work.proof_file(question) == name or not (work.root / name).exists():
                starter = sheet.starter if sheet else self.starter(at, None)
                kept = saving.save_proof(work, name, starter, None)
            saving.save_entry(work, question, target, None)
        return asdict(kept) if kept else None

    def rubric(self, at: At) -> list[Json]:
        problem_set, question = self._find(at)
        return list(map(views.of_prose, problem_set.rubric(question)))

    def grade_myself(self, at: At, text: str, replies: list[bool]) -> None:
        problem_set, question = self._find(at)
        selfgrade.unmet_lines(problem_set, question, "", text, lambda *_: replies, again=True)
        self._shelf.desk(at[0]).read(again=question.id)

    def _source(self, at: At, file: str, text: str) -> Source | None:
        """None until Lean is set up."""
        shelf = self._shelf
        if not shelf.set_up.is_done:
            return None
        is_trusted = shelf.engine.options.no_sandbox or ownership.is_own(shelf.place.folder / file)
        if not is_trusted and mechanisms.choose() == "none":
            raise ToolError(
                f"This machine has no sandbox. If {file} is yours, run `proofcheck start {at[0]}`."
            )
        return Source(file, text, self._find(at)[1].lean)

    async def lean(self, at: At, file: str, text: str, ask: str = "", **details: Any) -> Any:
        """Each call brings the editor's text, so no answer is about any other. With nothing to
        `ask`, the editor has just been opened."""
        if not (source := self._source(at, file, text)):
            return None
        session = self._shelf.sessions.following(source)
        if ask:
            return await queries.BY_NAME[ask](session, **details)
        session.publish()
        return await asyncio.to_thread(self._warm, at)

    def _warm(self, at: At) -> None:
        problem_set, question = self._find(at)
        self._shelf.engine.warm(problem_set, self._shelf.desk(at[0]).work.submission([question]))

    def lemmas(self, at: At, file: str, text: str, query: str) -> list[Json]:
        if not (source := self._source(at, file, text)):
            raise ToolError("The lemmas can be searched once Lean is set up.")
        return self._shelf.lemmas.search(source, self._find(at)[1].id, query)


def _checked(work: WorkFolder, question: Question, file: str) -> str:
    """A page may write only to where the question's proof is kept."""
    if file not in work.usual_files(question):
        proof = work.submission([question]).proofs[question.id]
        if file != proof.name:
            raise ToolError(f"{file} is not the proof of {question.id}, so it is not written.")
    return file
