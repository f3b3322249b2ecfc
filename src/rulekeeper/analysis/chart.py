"""A survey as an SVG chart: lines along a range, or else bars."""

import textwrap

from rulekeeper.analysis.bars import draw_bars
from rulekeeper.analysis.lines import draw_lines
from rulekeeper.analysis.survey import Survey
from rulekeeper.analysis.svg import LETTER, MARGIN, WIDE, safe, tag, text

_DARK = "@media (prefers-color-scheme: dark) { .chart { color: #e8e8ec } .paper { fill: #17171b } }"
_HEADING = 38
_LINE = 19


def chart(survey: Survey, *, standalone: bool = False, width: int = WIDE) -> str:
    """An `<svg>` to set in a page, which gives it colours and a heading. A `standalone` one brings its own."""
    drawing = (draw_lines if any(axis.is_range for axis in survey.axes) else draw_bars)(survey, width)
    about = ". ".join(part[:1].upper() + part[1:] for part in (survey.fixed, drawing.caption) if part) + "."
    lines = textwrap.wrap(about, int(width / LETTER), max_lines=4, placeholder=" …")
    heading = _HEADING if standalone else 0
    top = heading + 14 + _LINE * len(lines)
    height = round(top + drawing.height + MARGIN)
    paper = [tag("style", _DARK), tag("rect", width=width, height=height, fill="#fff", class_="paper")]
    parts = [
        tag("title", safe(f"{survey.title}. {about}")),
        tag("desc", safe(drawing.description)),
        *([*paper, text(survey.title, MARGIN, 32, font_size=18, font_weight=700)] if standalone else []),
        *(text(line, MARGIN, heading + 16 + _LINE * number, fill_opacity="0.8") for number, line in enumerate(lines)),
        tag("g", "\n".join(drawing.parts), transform=f"translate(0 {top})"),
    ]
    return tag(
        "svg",
        "\n".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        role="img",
        class_="chart",
        fill="currentColor",
        font_family="system-ui, sans-serif",
        font_size=13,
        **({"width": width, "height": height, "color": "#1b1b1f"} if standalone else {}),
    )
