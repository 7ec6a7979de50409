"""A small line chart, as inline SVG."""

import math
from html import escape

from proofcheck.engine.result import Figure

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 560, 230, 48, 14, 10, 34
_ACROSS, _DOWN = _WIDTH - _LEFT - _RIGHT, _HEIGHT - _TOP - _BOTTOM
_COLOURS = ("#2563eb", "#d9480f", "#2b8a3e", "#862e9c")

Point = tuple[float, float]
Span = tuple[float, float]


def _ticks(span: Span) -> list[float]:
    rough = (span[1] - span[0]) / 6
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    return [n * step for n in range(math.ceil(span[0] / step), math.floor(span[1] / step) + 1)]


def _is_inside(point: Point) -> bool:
    return -0.5 <= point[0] <= _ACROSS + 0.5 and -0.5 <= point[1] <= _DOWN + 0.5


def _until_it_leaves(points: list[Point]) -> tuple[list[Point], Point | None]:
    """Up to the last point in the picture, and the next if there is one. A run that diverges
    would otherwise go on crossing the picture, as a fence."""
    inside = [index for index, point in enumerate(points) if _is_inside(point)]
    if not inside or inside[-1] == len(points) - 1:
        return points, None
    return points[: inside[-1] + 1], points[inside[-1] + 1]


def _exit(last: Point, beyond: Point, colour: str) -> str:
    """An arrow from the last point to the edge of the picture."""
    (x, y), dx, dy = last, beyond[0] - last[0], beyond[1] - last[1]
    share = min(
        ((size if move > 0 else 0) - start) / move
        for start, move, size in ((x, dx, _ACROSS), (y, dy, _DOWN))
        if move
    )
    tip = f"{x + share * dx:.1f} {y + share * dy:.1f}"
    turn = f"translate({tip}) rotate({math.degrees(math.atan2(dy, dx)):.1f})"
    return (
        f'<path d="M{x:.1f} {y:.1f}L{tip}" stroke="{colour}" stroke-width="1.4"/>'
        f'<path d="M0 0l-10 -4v8z" transform="{turn}" fill="{colour}"/>'
    )


def render(figure: Figure) -> str:
    caption, x_name, series = figure.caption, figure.x_name, figure.series
    xs, ys = figure.xs, figure.ys
    width, height = _ACROSS, _DOWN

    def place(x: float, y: float) -> Point:
        # A diverging run leaves the picture, but must not overflow the renderer.
        across, up = ((v - low) / (high - low) for v, (low, high) in ((x, xs), (y, ys)))
        return max(-50, min(50, across)) * width, (1 - max(-50, min(50, up))) * height

    frame = [f'<text x="{_LEFT + width / 2}" y="{_HEIGHT - 2}" class="x">{escape(x_name)}</text>']
    for tick in _ticks(xs):
        x = _LEFT + place(tick, 0)[0]
        frame.append(f'<text x="{x:.1f}" y="{_TOP + height + 15}" class="x">{tick:g}</text>')
    for tick in _ticks(ys):
        y = _TOP + place(0, tick)[1]
        frame.append(f'<path d="M{_LEFT} {y:.1f}h{width}" class="grid"/>')
        frame.append(f'<text x="{_LEFT - 6}" y="{y + 4:.1f}" class="y">{tick:g}</text>')
    lines, legend = [], []
    colours = iter(_COLOURS * len(series))
    for line in series:
        colour = "#9aa3ad" if line.guide else next(colours)
        placed = [place(x, y) for x, y in line.points if math.isfinite(x + y)]
        placed, beyond = (placed, None) if line.guide else _until_it_leaves(placed)
        if beyond:
            lines.append(_exit(placed[-1], beyond, colour))
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in placed)
        lines.append(f'<polyline points="{path}" stroke="{colour}" fill="none"/>')
        if not line.guide:
            lines += (
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="2.3" fill="{colour}"/>' for x, y in placed
            )
        if line.label:
            label = escape(line.label) + (" (leaves the picture)" if beyond else "")
            legend.append(f'<span><b style="color:{colour}">━</b> {label}</span>')
    return (
        f'<figure><svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escape(caption)}">'
        f'{"".join(frame)}<svg x="{_LEFT}" y="{_TOP}" width="{width}" height="{height}">'
        f"{''.join(lines)}</svg></svg>"
        f"<figcaption>{' '.join(legend)}<br>{escape(caption)}</figcaption></figure>"
    )
