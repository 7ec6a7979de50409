"""Start, ask and stop the worker process."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from proofcheck.answers.judging.question import Question
from proofcheck.answers.tree import Reading
from proofcheck.answers.verdict import AnswerVerdict, Undecided
from proofcheck.basics.errors import ToolError

# The limit is on processor time, so that a busy machine fails nobody. This is only a backstop.
_WALL_SECONDS = 60
# SymPy's caches grow, so a long run gets a fresh process now and then.
_ANSWERS_PER_PROCESS = 5_000


def _command() -> list[str]:
    # -P: the current folder is a student's, and nothing may be imported from it.
    return [sys.executable, "-P", "-m", "proofcheck.answers.worker"]


class Worker:
    """Starts at the first question, if not before. Questions from several threads take turns."""

    def __init__(self, cpu_seconds: float) -> None:
        self._cpu_seconds = cpu_seconds
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._answered = 0

    def judge(self, question: Question, reading: Reading) -> AnswerVerdict:
        with self._lock:
            try:
                reply = _exchange(self._running(), (question, reading, self._cpu_seconds))
            except BaseException:  # its late reply must not be taken for the next answer's
                self._stop()
                raise
            self._answered += 1
            if reply is None or self._answered >= _ANSWERS_PER_PROCESS:
                self._stop()
        if isinstance(reply, AnswerVerdict):
            return reply
        if reply is None:
            message = str(Undecided("Checking it took too much time or memory"))
            return AnswerVerdict(Undecided.reason, message, timed_out=True)
        if isinstance(reply, ImportError):
            raise ToolError(f"the answer checker lacks a library ({reply}); reinstall proofcheck")
        raise reply

    def close(self) -> None:
        if process := self._process:
            process.kill()  # so that a thread which waits for it lets go of the lock
        with self._lock:
            self._stop()

    def start(self) -> None:
        """Returns at once, while the process loads."""
        if self._process is None:
            with self._lock, suppress(ToolError):  # The first question will say so.
                self._started()

    def _started(self) -> subprocess.Popen[bytes]:
        if self._process and self._process.poll() is None:
            return self._process
        self._stop()
        try:
            self._process = subprocess.Popen(
                _command(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONHASHSEED": "0"},
                start_new_session=True,
            )
        except OSError as fault:
            raise ToolError(f"could not start the answer checker: {fault}") from None
        return self._process

    def _running(self) -> subprocess.Popen[bytes]:
        process = self._started()
        if not self._answered and _exchange(process, None) != "ready":
            raise ToolError(f"the answer checker did not start; `{' '.join(_command())}` shows why")
        return process

    def _stop(self) -> None:
        process, self._process, self._answered = self._process, None, 0
        if process:
            with suppress(BrokenPipeError), process:
                process.kill()


def _exchange(process: subprocess.Popen[bytes], request: object) -> Any:
    """The reply, or None if the process died first."""
    assert process.stdin and process.stdout
    backstop = threading.Timer(_WALL_SECONDS, process.kill)
    backstop.daemon = True
    backstop.start()
    try:
        if request:
            process.stdin.write(pickle.dumps(request))
            process.stdin.flush()
        return pickle.load(process.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        return None
    finally:
        backstop.cancel()
