"""A small line chart, as inline SVG."""

import math
from html import escape

from proofcheck.engine.result import Figure

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 560, 230, 48, 14, 10, 34
_COLOURS = ("#2563eb", "#d9480f", "#2b8a3e", "#862e9c")

Point = tuple[float, float]
Span = tuple[float, float]


def _ticks(span: Span) -> list[float]:
    rough = (span[1] - span[0]) / 6
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    return [n * step for n in range(math.ceil(span[0] / step), math.floor(span[1] / step) + 1)]


def render(figure: Figure) -> str:
    caption, x_name, series = figure.caption, figure.x_name, figure.series
    xs, ys = figure.xs, figure.ys
    width, height = _WIDTH - _LEFT - _RIGHT, _HEIGHT - _TOP - _BOTTOM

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
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in placed)
        lines.append(f'<polyline points="{path}" stroke="{colour}" fill="none"/>')
        if not line.guide:
            lines += (
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="2.3" fill="{colour}"/>' for x, y in placed
            )
        if line.label:
            legend.append(f'<span><b style="color:{colour}">━</b> {escape(line.label)}</span>')
    return (
        f'<figure><svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escape(caption)}">'
        f'{"".join(frame)}<svg x="{_LEFT}" y="{_TOP}" width="{width}" height="{height}">'
        f"{''.join(lines)}</svg></svg>"
        f"<figcaption>{' '.join(legend)}<br>{escape(caption)}</figcaption></figure>"
    )
