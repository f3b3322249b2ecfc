"""Exact odds, beside icepool and dyce."""

import json
import os
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from importlib import import_module
from pathlib import Path
from time import perf_counter

from benchmarks.rows import AtMost, Contender, Faster, Row, Sample, timed

_RULEKEEPER = Path(sysconfig.get_path("scripts"), "rulekeeper")
_ICEPOOL_SCRIPT = """
import json
import os
from benchmarks.contenders.with_icepool import til_win
print(json.dumps({"odds": {result: str(chance) for result, chance in til_win(6).items()}}))
"""


def calculation(library: str, function: str, size: int) -> Sample:
    """CPU time for the first call in the process, with imports left out."""
    work = getattr(import_module(f"benchmarks.contenders.with_{library}"), function)
    return timed(lambda: work(size))


def distribution(library: str, function: str, size: int) -> Sample:
    """The same, as far as the library's own exact form, which for all three is whole numbers of ways."""
    sample = calculation(library, function, size)
    return replace(sample, answer=import_module(f"benchmarks.contenders.with_{library}").chances(sample.answer))


def whole_process(*command: str) -> Sample:
    """From start to exit. A first run compiles every module, as installing does for all but an editable install."""
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    run = partial(subprocess.check_output, command, env=settings)
    run()
    sample = timed(run, _children_time)
    return replace(sample, answer={key: Fraction(text) for key, text in json.loads(sample.answer)["odds"].items()})


def _children_time() -> float:
    """CPU time; but Windows does not count a child's, so there it is time on the wall."""
    if sys.platform == "win32":
        return perf_counter()
    import resource

    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _dice(function: str, expression: str, size: int, peers: Sequence[str] = ("icepool", "dyce")) -> Row:
    ours, *others = (
        Contender(library, "benchmarks.odds:distribution", (library, function, size))
        for library in ("rulekeeper", *peers)
    )
    return Row(f"dice-{function}", f"`{expression}`", ours, others, Faster(5), samples=9)


def _beside_peers(name: str, work: str, function: str, size: int, target: Faster | AtMost, samples: int = 5) -> Row:
    ours, *peers = (
        Contender(library, "benchmarks.odds:calculation", (library, function, size))
        for library in ("rulekeeper", "icepool", "dyce")
    )
    return Row(name, work, ours, peers, target, samples)


ROWS = (
    _dice("summed", "100d6", 100),
    _dice("kept", "20d20kh10", 20, peers=["icepool"]),  # dyce takes over a minute.
    _dice("successes", "30d10cs>=7df1", 30),
    _dice("exploding", "10d6!", 10),
    _beside_peers("til-lose", "`til-lose`, pool 200", "til_lose", 200, Faster(50)),
    _beside_peers("compete-10", "10 competing arguments, 2 of each strength", "compete", 2, Faster(25)),
    _beside_peers("compete-15", "15 competing arguments, 3 of each strength", "compete", 3, Faster(25)),
    _beside_peers("til-win", "`til-win`, pool 10", "til_win", 10, AtMost(1), samples=15),
    _beside_peers("argue", "one strong argument on d100", "argue", 70, AtMost(1), samples=15),
    Row(
        "process",
        "a whole `rulekeeper odds fools til-win --pool 6 --json` process",
        Contender(
            "rulekeeper",
            "benchmarks.odds:whole_process",
            (str(_RULEKEEPER), "odds", "fools", "til-win", "--pool", "6", "--json"),
        ),
        [Contender("an icepool script", "benchmarks.odds:whole_process", (sys.executable, "-c", _ICEPOOL_SCRIPT))],
        AtMost(1.3),
        samples=30,
    ),
)
