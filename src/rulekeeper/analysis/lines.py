"""Lines along a range. Each has its own marker and dashes as well as its colour."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from rulekeeper.analysis.axes import Axis
from rulekeeper.analysis.measures import Measure, chances, mean, named, round_step
from rulekeeper.analysis.survey import Survey
from rulekeeper.analysis.svg import INKS, LETTER, MARGIN, WIDE, Drawing, clipped, rule, tag, text
from rulekeeper.engine.errors import BadInput

_MARKERS = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-3.5-3.5h7v7h-7z",
    "m0-5l5 8.5h-10z",
    "m0-5l5 5-5 5-5-5z",
    "m0 5l5-8.5h-10z",
)
_DASHES = ("none", "7 4", "2 4")
_MOST_LINES = len(_MARKERS) * len(_DASHES)
"""The two lengths share no factor, so this many lines differ with no help from colour."""
_MOST_TICKS = 10
_MOST_MARKERS = 20
_SWATCH = 34
_LEGEND_ROW = 22
_Y_LABELS = 42
_HEADING = 28
_X_LABELS = 50


@dataclass(frozen=True)
class _Panel:
    heading: str
    lines: Sequence[Measure]
    """Each with a figure for every value along the range."""


def draw_lines(survey: Survey, across: int) -> Drawing:
    along = max((axis for axis in survey.axes if axis.is_range), key=lambda axis: len(axis.values))
    panels = _panels(survey, along)
    names = [line.label for line in panels[0].lines]
    if len(names) > _MOST_LINES:
        raise BadInput(f"a chart can show {_MOST_LINES} lines, not {len(names)}: narrow the shorter range")
    parts, top = _legend(names, across) if len(names) > 1 else ([], 0)
    columns = 1 if len(panels) == 1 or across < WIDE else 3 if len(panels) == 3 else 2
    width, height = (across - 2 * MARGIN) / columns, 340 if columns == 1 and across >= WIDE else 280
    for number, panel in enumerate(panels):
        x, y = MARGIN + number % columns * width, top + number // columns * height
        parts.append(tag("g", "".join(_plot(panel, along, width, height)), transform=f"translate({x:.0f} {y})"))
    what = f"Mean {survey.counts}" if survey.counts else "Chances"
    description = " ".join(_in_words(panel, line, along) for panel in panels for line in panel.lines)
    return Drawing(parts, top + ceil(len(panels) / columns) * height - 10, f"{what} by {along.label}", description)


def _panels(survey: Survey, along: Axis) -> list[_Panel]:
    """With one axis, a line for each result. With more, a panel for each result and a line for each other setting."""
    measures = [mean(survey)] if survey.counts else chances(survey)
    if len(survey.axes) == 1 and len(measures) <= len(INKS):
        return [_Panel(measures[0].label if len(measures) == 1 else "", measures)]
    at = survey.axes.index(along)
    settings: dict[str, list[int]] = {}
    for number, case in enumerate(survey.cases):
        setting = named(survey.axes[:at] + survey.axes[at + 1 :], case.values[:at] + case.values[at + 1 :])
        settings.setdefault(setting, []).append(number)

    def lines(measure: Measure) -> list[Measure]:
        figures = {name: tuple(measure.figures[number] for number in cases) for name, cases in settings.items()}
        return [Measure(name, figures[name], measure.is_chance) for name in figures]

    # The second of two results is only the first upside down.
    return [_Panel(measure.label, lines(measure)) for measure in (measures[:1] if len(measures) == 2 else measures)]


def _legend(names: Sequence[str], across: int) -> tuple[list[str], int]:
    parts = []
    x: float = MARGIN
    y = 8
    for number, name in enumerate(clipped(name, across - 2 * MARGIN - _SWATCH) for name in names):
        width = _SWATCH + len(name) * LETTER
        if x > MARGIN and x + width > across - MARGIN:
            x, y = MARGIN, y + _LEGEND_ROW
        parts += [_line(number, [(x, y), (x + _SWATCH - 6, y)], [(x + 14, y)]), text(name, x + _SWATCH, y + 4)]
        x += width + 10
    return parts, y + _LEGEND_ROW


def _plot(panel: _Panel, along: Axis, width: float, height: float) -> list[str]:
    left, right, bottom = _Y_LABELS, width - 16, height - _X_LABELS
    top = _HEADING if panel.heading else 10
    is_chance = panel.lines[0].is_chance
    ticks = _ticks([figure for line in panel.lines for figure in line.figures], is_chance)
    last = len(along.values) - 1
    xs = [left + (right - left) * (number / last if last else 0.5) for number in range(last + 1)]

    def height_of(figure: Fraction) -> float:
        return bottom - (bottom - top) * float((figure - ticks[0]) / (ticks[-1] - ticks[0]))

    alike = len(panel.lines) > 1 and len({line.figures for line in panel.lines}) == 1
    heading = clipped(panel.heading + " (all alike)" * alike, right - left)
    parts = [text(heading, left, 14, font_weight=600)] if panel.heading else []
    for tick in ticks:
        y, label = height_of(tick), f"{tick * 100}%" if is_chance else f"{float(tick):g}"
        parts.append(rule(left, y, right, y, "0.15" if tick else "0.5"))
        parts.append(text(label, left - 8, y + 4, text_anchor="end", font_size=12))
    room = (right - left) / (max(len(str(value)) for value in along.values) * LETTER + 10)
    every = round_step(last / min(room, _MOST_TICKS + 1))
    # Label the round values where there are some: 10, 20, 30 and not 1, 11, 21.
    start = next((at for at, value in enumerate(along.values[:every]) if int(value) % every == 0), 0)
    for x, value in list(zip(xs, along.values, strict=True))[start::every]:
        parts.append(text(str(value), x, bottom + 19, text_anchor="middle", font_size=12))
    parts.append(text(along.label, (left + right) / 2, bottom + 37, text_anchor="middle", font_size=12))
    for number, line in enumerate(panel.lines):
        points = [(x, height_of(figure)) for x, figure in zip(xs, line.figures, strict=True)]
        parts.append(_line(number, points, points[start::every] if last > _MOST_MARKERS else points))
    return parts


def _ticks(figures: Sequence[Fraction], is_chance: bool) -> list[Fraction]:
    """Chances always run to 100%, so that panels and charts can be compared by eye."""
    if is_chance:
        return [Fraction(quarter, 4) for quarter in range(5)]
    lowest, highest = min(Fraction(0), *figures), max(Fraction(0), *figures)
    step = Fraction(round_step(float(highest - lowest) * 10 / 5), 10)
    return [step * number for number in range(floor(lowest / step), max(1, ceil(highest / step)) + 1)]


def _line(number: int, points: Sequence[tuple[float, float]], marked: Sequence[tuple[float, float]]) -> str:
    ink, dashes, marker = INKS[number % len(INKS)], _DASHES[number % len(_DASHES)], _MARKERS[number % len(_MARKERS)]
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    stroke = tag("polyline", points=path, fill="none", stroke=ink, stroke_width=2, stroke_dasharray=dashes)
    markers = tag("path", d="".join(f"M{x:.1f} {y:.1f}{marker}" for x, y in marked), fill=ink)
    return tag("g", stroke + markers, class_="chart-line")


def _in_words(panel: _Panel, line: Measure, along: Axis) -> str:
    name = ", ".join(dict.fromkeys(filter(None, [panel.heading, line.label])))
    first, last = (f"{line.write(line.figures[end])} at {along.label} {along.values[end]}" for end in (0, -1))
    return f"{name}: from {first} to {last}."
