"""A thread that lasts as long as proofcheck, to be the parent of every confined process.

Linux sends the parent-death signal when the thread that started a process ends, not the process.
"""

import os
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

_T = TypeVar("_T")
_Jobs = SimpleQueue[tuple[Callable[[], Any], Future[Any]]]


def _work(jobs: _Jobs) -> None:
    while True:
        job, future = jobs.get()
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)


@cache
def _jobs(_pid: int) -> _Jobs:
    """By process, since a fork has no threads. An executor's would end with the main thread."""
    jobs = _Jobs()
    Thread(target=_work, args=[jobs], name="proofcheck-parent", daemon=True).start()
    return jobs


def call(job: Callable[[], _T]) -> _T:
    future: Future[_T] = Future()
    _jobs(os.getpid()).put((job, future))
    return future.result()
