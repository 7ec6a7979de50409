"""How slow set-up steps make themselves known, without printing from below the commands."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Says nothing. The command line passes a subclass that draws on standard error."""

    has_terminal = False

    def say(self, line: str) -> None:
        pass

    @contextmanager
    def step(self, title: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        """Yields a function that takes how much of `total` is done."""
        yield lambda done: None
