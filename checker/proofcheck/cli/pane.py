"""A part of the screen. It has no sides, so that what is copied from it is the text alone."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import Static


class Pane(Static):
    """A title, and as many of its lines as there is room for."""

    DEFAULT_CSS = "Pane { text-wrap: nowrap; text-overflow: clip; }"

    # The first line in view, from the next `show` on.
    top = 0

    def show(self, title: Content, lines: Sequence[Content], room: int, *, has_keys: bool) -> None:
        """`has_keys` says that the arrow keys scroll this pane."""
        self.display = room > 0
        if not room:
            return
        self.top = max(0, min(self.top, len(lines) - room))
        ways = "↑" * (self.top > 0) + "↓" * (self.top + room < len(lines))
        more = f" {ways if has_keys else 'Tab:'} more ──" if ways else ""
        width = self.app.size.width - len(more)
        start = Content.assemble(("── ", "dim"), title, " ").truncate(width, ellipsis=True)
        rule = Content.assemble(start, ("─" * (width - start.cell_length), "dim"), more)
        self.styles.height = room + 1
        self.update(Content("\n").join([rule, *lines[self.top : self.top + room]]))
