"""The figures as a Markdown table, and the machine that they came from."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

from benchmarks.measure import Measured
from benchmarks.rows import AtMost, Sample

HEADING = "| Work | Ours | Against | Ratio | Target | Met |\n|---|---|---|---|---|---|"


def line(measured: Measured) -> str:
    row = measured.row
    others = zip(row.against, measured.against, strict=True)
    cells = [
        row.work,
        _cost(measured.ours, row.unit),
        "; ".join(f"{contender.label} {_cost(sample, row.unit)}" for contender, sample in others),
        _ratio(measured),
        str(row.target),
        "yes" if measured.met else "**no**",
    ]
    return f"| {' | '.join(cells)} |"


def machine() -> str:
    libraries = ", ".join(f"{name} {version(name)}" for name in ("rulekeeper", "icepool", "dyce"))
    python = f"{platform.python_implementation()} {platform.python_version()}"
    return f"{_processor()}, {os.cpu_count()} cores; {platform.system()}; {python}; {libraries}."


def _cost(sample: Sample, unit: str) -> str:
    return f"{_figure(sample.cost)} {unit}" + (f" ({sample.note})" if sample.note else "")


def _ratio(measured: Measured) -> str:
    ours, theirs = measured.ours.cost, measured.theirs
    if not ours or not theirs:  # Windows counts CPU time in steps of 16 ms.
        return "too quick for this clock"
    if isinstance(measured.row.target, AtMost) or measured.row.unit != "ms":
        return f"{_figure(ours / theirs)} times"
    return f"{_figure(ours / theirs)} times slower" if ours > theirs else f"{_figure(theirs / ours)} times faster"


def _figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def _processor() -> str:
    facts = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", facts.read_text()) if facts.exists() else None
    return model[1] if model else platform.processor() or platform.machine()
