"""Exact odds, beside icepool and dyce."""

import json
import subprocess
import sys
import sysconfig
from dataclasses import replace
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from time import perf_counter

from benchmarks.rows import AtMost, Contender, Faster, Row, Sample, Under, timed

_RULEKEEPER = Path(sysconfig.get_path("scripts"), "rulekeeper")
_ICEPOOL_SCRIPT = """
import json
from benchmarks.contenders.with_icepool import til_win
print(json.dumps({"odds": {result: str(chance) for result, chance in til_win(6).items()}}))
"""


def calculation(library: str, function: str, size: int) -> Sample:
    """CPU time for the first call in the process, with imports left out."""
    work = getattr(import_module(f"benchmarks.contenders.with_{library}"), function)
    return timed(lambda: work(size))


def whole_process(*command: str) -> Sample:
    """Time on the wall, from start to exit."""
    sample = timed(lambda: subprocess.check_output(command), perf_counter)
    return replace(sample, answer={key: Fraction(text) for key, text in json.loads(sample.answer)["odds"].items()})


def _beside_peers(name: str, work: str, function: str, size: int, target: Faster | Under) -> Row:
    ours, *peers = (
        Contender(library, "benchmarks.odds:calculation", (library, function, size))
        for library in ("rulekeeper", "icepool", "dyce")
    )
    return Row(name, work, ours, peers, target)


ROWS = (
    _beside_peers("til-lose", "`til-lose`, pool 200", "til_lose", 200, Faster(50)),
    _beside_peers("compete-10", "10 competing arguments, 2 of each strength", "compete", 2, Faster(25)),
    _beside_peers("compete-15", "15 competing arguments, 3 of each strength", "compete", 3, Faster(25)),
    _beside_peers("til-win", "`til-win`, pool 10", "til_win", 10, Under(5)),
    _beside_peers("argue", "one strong argument on d100", "argue", 70, Under(5)),
    Row(
        "process",
        "a whole `rulekeeper odds fools til-win --pool 6 --json` process",
        Contender(
            "rulekeeper",
            "benchmarks.odds:whole_process",
            (str(_RULEKEEPER), "odds", "fools", "til-win", "--pool", "6", "--json"),
        ),
        [Contender("an icepool script", "benchmarks.odds:whole_process", (sys.executable, "-c", _ICEPOOL_SCRIPT))],
        AtMost(2.5),
        samples=15,
    ),
)
