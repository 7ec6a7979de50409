"""The process that judges what may be slow: `python -m proofcheck.answers.worker`.

Pickles go over the two pipes that it shares with its parent, and nowhere else.
"""

import gc
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from proofcheck.answers.judging.judge import judge
from proofcheck.answers.judging.question import Question
from proofcheck.answers.limits import MEMORY_BYTES
from proofcheck.answers.tree import Reading
from proofcheck.answers.verdict import AnswerVerdict, Undecided
from proofcheck.course.answer_key import KeyFault

_RECURSION_LIMIT = 4_000
# Loading a library makes many objects and no garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def _listen(requests: "SimpleQueue[Any]") -> None:
    """The pipe closes when the parent dies, and then so do we, even in mid-answer."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _reply(message: object) -> None:
    sys.stdout.buffer.write(pickle.dumps(message))
    sys.stdout.buffer.flush()


def _limit_memory() -> None:
    # Windows has no such limit, and a lower one that is already set cannot be raised.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def _limit_processor_time(seconds: float) -> None:
    """Unhandled, the signal ends the process even inside a long multiplication."""
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _outcome(question: Question, reading: Reading) -> AnswerVerdict | Exception:
    try:
        return judge(question, reading)
    except (KeyFault, ImportError) as fault:
        return fault
    except MemoryError:
        os._exit(1)
    except Exception:  # SymPy fails in many ways, none of which may pass an answer or end a run
        return Undecided().verdict()


def main() -> None:
    sys.setrecursionlimit(_RECURSION_LIMIT)
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    sys.set_int_max_str_digits(0)
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    _limit_memory()
    _reply("ready")
    while True:
        question, reading, seconds = requests.get()
        _limit_processor_time(seconds)
        _reply(_outcome(question, reading))


if __name__ == "__main__":
    main()
