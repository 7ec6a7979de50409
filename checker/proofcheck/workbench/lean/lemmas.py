"""Searching the lemmas that a file's imports bring and that its question allows."""

import heapq
import json
import re
from pathlib import Path
from threading import Lock
from typing import Any

from proofcheck.basics.errors import ToolError
from proofcheck.engine.engine import Engine
from proofcheck.sandbox.limits import LimitExceeded
from proofcheck.sandbox.pool import Pool
from proofcheck.sandbox.process import Command, Died
from proofcheck.workbench.lean.launching import Source, lean_for
from proofcheck.workbench.pages import Json

_SCRIPT = Path(__file__).resolve().with_name("Lemmas.lean")
_MOST_FOUND = 60
# How lemmas' names spell what they are about.
_SPELT = {
    "≤": "le", "<=": "le", "≥": "le", ">=": "le", "<": "lt", ">": "lt", "=": "eq", "≠": "ne",
    "+": "add", "-": "sub", "*": "mul", "/": "div", "^": "pow", "|": "abs", "⁻¹": "inv", "∑": "sum",
    "↔": "iff", "0": "zero", "1": "one", "2": "two",
}  # fmt: skip
_WORD = re.compile("|".join([r"[^\W\d_]+", *map(re.escape, sorted(_SPELT, key=len, reverse=True))]))


def _last_part(name: str) -> str:
    return name.rpartition(".")[2].lower()


class Lemmas:
    """One process, which stays for as long as the imports are the same."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._pool = Pool(1)
        self._lock = Lock()
        self._command: Command | None = None
        # The names of the course's lemmas with their comments, and of all the others.
        self._own: dict[str, str] = {}
        self._others: list[str] = []

    def close(self) -> None:
        self._pool.close()

    def _ask(self, command: Command, request: Json) -> Any:
        try:
            with self._pool.borrow(command) as process:
                return json.loads(process.ask(request, self._engine.closing))
        except (Died, LimitExceeded) as trouble:
            raise ToolError(f"The search of lemmas stopped: {trouble}") from None

    def search(self, source: Source, qid: str, query: str) -> list[Json]:
        """With no query, it lists the course's own."""
        sheet, command = lean_for(self._engine, source, "--run", _SCRIPT, *source.imports)
        exercise = sheet.exercise(qid)
        opened = " ".join(re.findall(r"^open (?:scoped )?([\w. ]+)$", source.text, re.M)).split()
        with self._lock:
            if command != self._command:
                self._pool.close()
                listed = self._ask(command, {"list": list(sheet.library.modules)})
                self._command, self._own, self._others = command, dict(listed[0]), listed[1]
            names = self._matching(query) if query.strip() else sorted(self._own, key=_last_part)
            policy = {"bans": exercise.bans, "axioms": exercise.axioms}
            return list(self._ask(command, {"names": names, "opened": opened, **policy}))

    def _matching(self, query: str) -> list[str]:
        words = [_SPELT.get(word, word.lower()) for word in _WORD.findall(query)]

        def distance(name: str) -> tuple[bool, int, bool, int]:
            parts = re.split(r"[._]", name.lower())
            is_named = name.endswith(f".{query.strip()}") or name == query.strip()
            unmatched = sum(word not in parts for word in words)
            return not is_named, unmatched, name not in self._own, len(name)

        own, others = list(self._own), self._others
        for word in words:
            own = [name for name in own if word in f"{name} {self._own[name]}".lower()]
            others = [name for name in others if word in name.lower()]
        return heapq.nsmallest(_MOST_FOUND, own + others, key=distance)
