"""The screen of `watch`: one problem, and under it the verdict of the last save."""

import asyncio
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from enum import Enum, auto
from functools import partial
from threading import Thread
from typing import ClassVar

from textual import on
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static

from proofcheck.basics.errors import Cancelled, ProofcheckError
from proofcheck.basics.progress import Progress
from proofcheck.cli.pane import Pane
from proofcheck.course.lesson import lesson_of
from proofcheck.course.problems import Question
from proofcheck.engine.engine import Engine
from proofcheck.engine.explaining import explain
from proofcheck.engine.prompts import prompt_of
from proofcheck.engine.result import Outcome, Result, Status
from proofcheck.engine.watching import Watcher
from proofcheck.render import focus, terminal, text
from proofcheck.render.statements import prose
from proofcheck.render.text import printable
from proofcheck.work.folder import WorkFolder
from proofcheck.work.hints import Hints

_KEYS = {"h": "hint", "n": "next", "l": "list", "e": "explain", "Tab": "enlarge", "q": "quit"}
_LIST_KEYS = {"↑↓": "choose", "Enter": "open", "l": "back", "q": "quit"}
_STYLES = {"pass": "ansi_green", "FAIL": "ansi_red", "to do": "dim"}
# The score, the keys and two titles.
_FRAME_LINES = 4
_LEAST_PROBLEM_LINES = 3
_BAR_CELLS = 15
# A check that is quicker than this is not announced, and so shares the processor with no drawing.
_PATIENCE_SECONDS = 0.3


class _Large(Enum):
    NEITHER = auto()
    VERDICT = auto()
    PROBLEM = auto()


class _Call(Message):
    """Work for the screen's thread, from one that does not wait for it."""

    def __init__(self, work: Callable[[], object]) -> None:
        super().__init__()
        self.work = work


class ScreenProgress(Progress):
    def __init__(self) -> None:
        self.show: Callable[[str], None] = lambda line: None
        self._steps: list[str] = []

    def say(self, line: str) -> None:
        self.show(line)

    @contextmanager
    def step(self, title: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        self._steps.append(title)
        self.show(title)
        try:
            yield lambda done: self.show(f"{title}: {done} of {total}" if total else title)
        finally:
            self._steps.remove(title)
            self.show("".join(self._steps[-1:]))


class WatchScreen(App[None]):
    """All text reaches it as `Content`, which is never read as markup."""

    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    CSS = """
    Screen { overflow: hidden; }
    .line { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    #keys { dock: bottom; }
    OptionList, OptionList:focus {
        height: 1fr; max-height: 100%; border: none; padding: 0; scrollbar-size: 0 0;
        text-wrap: nowrap; text-overflow: ellipsis;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,ctrl+c", "quit", priority=True),
        Binding("tab", "enlarge", priority=True),
        Binding("h", "hint"),
        Binding("n", "next"),
        Binding("l", "list"),
        Binding("e", "explain"),
        Binding("escape", "usual"),
        Binding("left", "move(-1)"),
        Binding("right", "move(1)"),
        Binding("up", "roll(-1)"),
        Binding("down", "roll(1)"),
        Binding("pageup", "roll(-10)"),
        Binding("pagedown", "roll(10)"),
    ]

    def __init__(self, engine: Engine, watcher: Watcher, progress: ScreenProgress) -> None:
        super().__init__(ansi_color=True)
        self.fault: Exception | None = None
        self.checker = Thread(target=self._check, daemon=True)
        self._engine, self._watcher = engine, watcher
        self._result: Result | None = None
        self._qid, self._has_chosen = watcher.questions[0].id, False
        # Hints or a worked solution, under the problem: each a heading and Markdown.
        self._aids: list[tuple[str, str]] = []
        self._is_reading, self._large = False, _Large.NEITHER
        self._is_checking, self._saved_at, self._set_up = True, time.monotonic(), ""
        self._score, self._keys = Static(classes="line"), Static(classes="line", id="keys")
        self._problem, self._verdict, self._list = Pane(), Pane(), OptionList()
        self._list.display = False
        self._scrolled = self._problem
        progress.show = partial(self._soon, self._show_set_up)

    def compose(self) -> ComposeResult:
        yield from (self._score, self._problem, self._verdict, self._list, self._keys)

    def on_mount(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, self.exit)
        self.checker.start()
        self.set_interval(_PATIENCE_SECONDS, self._draw_while_waiting)
        self._draw()

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw)

    @on(_Call)
    def _answer(self, call: _Call) -> None:
        call.work()

    def _soon(self, work: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # The screen has closed.
            self.post_message(_Call(partial(work, *arguments)))

    def _check(self) -> None:
        try:
            with closing(self._watcher.results(partial(self._soon, self._note_save))) as results:
                for result in results:
                    self._soon(self._show_result, result)
        except Exception as error:
            self.fault = error
            self._soon(self.exit)

    def _note_save(self) -> None:
        self._is_checking, self._saved_at = True, time.monotonic()

    def _draw_while_waiting(self) -> None:
        is_slow = time.monotonic() - self._saved_at > _PATIENCE_SECONDS
        if self._is_checking and is_slow and not self._list.display:
            self._draw()

    def _show_set_up(self, line: str) -> None:
        self._set_up = line
        self._draw()

    def _show_result(self, result: Result) -> None:
        before, self._result = self._result, result
        self._is_checking, self._set_up, self._is_reading = False, "", False
        if self._large is _Large.PROBLEM:
            self._large = _Large.NEITHER
        self._verdict.top = 0
        is_first = not (before and before.outcomes)
        stays = is_first and self._has_chosen
        self._open(self._qid if stays else focus.follow(before, result, self._qid))

    @property
    def _question(self) -> Question:
        questions = self._watcher.questions
        return next((one for one in questions if one.id == self._qid), questions[0])

    @property
    def _outcome(self) -> Outcome | None:
        return focus.outcome_of(self._result, self._question.id)

    def _open(self, qid: str) -> None:
        if qid != self._qid:
            self._qid, self._aids, self._is_reading = qid, [], False
            self._large = _Large.NEITHER
            self._problem.top = self._verdict.top = 0
        self._draw()

    def _choose(self, qid: str) -> None:
        self._has_chosen, self._list.display = True, False
        self.set_focus(None)
        self._open(qid)

    def _in_turn(self) -> list[str]:
        """From the next question round to this one."""
        qids = [question.id for question in self._watcher.questions]
        after = qids.index(self._question.id) + 1
        return qids[after:] + qids[:after]

    def action_move(self, steps: int) -> None:
        qids = self._in_turn()
        self._choose(qids[(steps - 1) % len(qids)])

    def action_next(self) -> None:
        qids, result = self._in_turn(), self._result
        left = [o.qid for o in result.outcomes if terminal.is_left(result, o)] if result else []
        self._choose(next((qid for qid in qids[:-1] if qid in left), qids[0]))

    def action_roll(self, lines: int) -> None:
        self._scrolled.top += lines
        self._draw()

    def action_enlarge(self) -> None:
        self._large = _Large(self._large.value % len(_Large) + 1)
        self._draw()

    def action_usual(self) -> None:
        self._large, self._is_reading = _Large.NEITHER, False
        self._choose(self._qid)

    def action_list(self) -> None:
        if self._list.display:
            self._choose(self._qid)
            return
        self._list.display = True
        self._draw()
        self._list.highlighted = self._watcher.questions.index(self._question)
        self._list.focus()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(self._watcher.questions[event.option_index].id)

    def action_hint(self) -> None:
        try:
            hints = Hints(self._watcher.folder, self._watcher.problem_set, self._question)
            given = enumerate(hints.one_more(), 1)
            aids = [(f"Hint {number} of {len(hints.all)}", hint) for number, hint in given]
        except ProofcheckError as error:
            aids = [("No hint", error.message)]
        self._aid(self._qid, aids or [("No hint", "This question has none.")])

    def action_explain(self) -> None:
        problem_set, question, qid = self._watcher.problem_set, self._question, self._qid

        def work_out() -> None:
            try:
                submission = WorkFolder(self._watcher.folder, problem_set).submission([question])
                aid = "Worked solution", explain(self._engine, problem_set, submission, question.id)
            except ProofcheckError as error:
                aid = "No worked solution", error.message
            except Cancelled:
                return
            self._soon(self._aid, qid, [aid])

        Thread(target=work_out, daemon=True).start()

    def _aid(self, qid: str, aids: list[tuple[str, str]]) -> None:
        if qid == self._qid:
            self._aids = aids[:-1]
            self._problem.top = len(self._problem_lines()) + 1
            self._aids, self._is_reading, self._large = aids, True, _Large.NEITHER
            self._choose(qid)

    def _problem_lines(self) -> list[Content]:
        question, outcome, width = self._question, self._outcome, max(self.size.width, 20)
        words = prose("\n\n".join(filter(None, (question.context, question.text))), width)
        lesson = prose(lesson_of(question, outcome.text), width) if outcome else ""
        words = "\n\n".join(filter(None, (words, lesson))) or "This set's key has no text for it."
        lines = list(map(Content, focus.wrapped(words, width)))
        for heading, markdown in self._aids:
            lines += [Content(), Content.styled(heading, "bold ansi_cyan")]
            lines += map(Content, focus.wrapped(prose(markdown, width), width))
        return lines

    def _verdict_lines(self, room: int | None) -> list[Content]:
        width, is_part = max(self.size.width, 20), bool(self._watcher.qids)
        if self._set_up or not self._result:
            lines = focus.wrapped(self._set_up, width)
        else:
            lines = focus.verdict(self._result, self._question.id, width, room, is_part=is_part)
        return [Content(one).highlight_regex(r"^advice:|^ *⊢.*", style="bold") for one in lines]

    def _draw(self) -> None:
        keys = _LIST_KEYS if self._list.display else _KEYS
        pairs = (Content.assemble((key, "bold"), f" {does}") for key, does in keys.items())
        self._keys.update(Content("   ").join(pairs))
        self._score.update(self._score_line())
        if self._list.display:
            self._problem.display = self._verdict.display = False
            chosen = self._list.highlighted
            self._list.set_options(map(self._list_line, self._watcher.questions))
            self._list.highlighted = chosen
        else:
            self._draw_panes()

    def _draw_panes(self) -> None:
        room, outcome = max(self.size.height - _FRAME_LINES, 2), self._outcome
        is_faulty = bool(self._result and self._result.error) or bool(
            outcome and (outcome.status is Status.FAIL or outcome.printed)
        )
        problem = self._problem_lines()
        if self._large is _Large.NEITHER:
            leads = is_faulty and not self._is_reading
            least = _LEAST_PROBLEM_LINES if leads else room * 3 // 5
            most = max(room - min(least, len(problem)), 1)
            verdict = self._verdict_lines(most)
            below = min(len(verdict), most)
            above = min(len(problem), room - below)
            scrolls_verdict = len(verdict) > below and (leads or len(problem) <= above)
        else:
            verdict, scrolls_verdict = self._verdict_lines(None), self._large is _Large.VERDICT
            above, below = (0, room + 1) if scrolls_verdict else (room + 1, 0)
        self._scrolled = self._verdict if scrolls_verdict else self._problem
        prompt = prompt_of(self._watcher.problem_set.id, self._question)
        title = Content.assemble((prompt.qid, "bold"), f"  {printable(prompt.wanted)}")
        self._problem.show(title, problem, above, has_keys=not scrolls_verdict)
        self._verdict.show(self._verdict_title(), verdict, below, has_keys=scrolls_verdict)

    def _verdict_title(self) -> Content:
        if self._is_checking:
            seconds = int(time.monotonic() - self._saved_at)
            return Content(f"checking… {seconds} s" if seconds else "checking…")
        if not (outcome := self._outcome):
            return Content.styled("not checked", "bold ansi_red")
        headline = text.headline(outcome).replace("\n", " ")
        return Content.assemble(_status(outcome), headline and f"  {headline}")

    def _score_line(self) -> Content:
        name = Content.styled(self._watcher.problem_set.id, "bold")
        if not (self._result and (outcomes := self._result.outcomes)):
            return name
        filled = _BAR_CELLS * sum(map(self._result.is_done, outcomes)) // len(outcomes)
        bar = ("█" * filled, "ansi_green"), ("░" * (_BAR_CELLS - filled), "dim")
        return Content.assemble(name, "  ", *bar, f"  {text.score(self._result)}")

    def _list_line(self, question: Question) -> Content:
        outcome = focus.outcome_of(self._result, question.id)
        status = _status(outcome) if outcome else Content()
        words = " ".join(prose(question.text or question.context, 200).split())
        gap = " " * (10 - len(status))
        return Content.assemble(status, f"{gap}{question.id:<6} {printable(words)}")


def _status(outcome: Outcome) -> Content:
    word = terminal.status_word(outcome)
    return Content.styled(word, f"bold {_STYLES.get(word, 'ansi_yellow')}")
