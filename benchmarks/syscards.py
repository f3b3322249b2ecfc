"""SysCards at its limits: a full deck, the longest scene, and how long each keeps another table waiting."""

import base64
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from benchmarks.rows import AtMost, Contender, Faster, Row, Sample, Under
from benchmarks.scenes import _file as scene_file
from tests.support.phones import Phone, gm_of_new_table
from tests.support.servers import ServerProcess

_ROOT = Path(__file__).parents[1]
_RELEASE = "7973e12"
_TIME_A_COMMAND = """
import runpy, sys, time
sys.path.insert(0, sys.argv.pop(1))
try:
    runpy.run_module("rulekeeper", run_name="__main__")
finally:
    print(time.process_time(), file=sys.stderr)
"""


def _deck(cards: int, power: int = 20) -> str:
    rows = (f"Goblin {each},Creature,{power},2,Small and mean.,55,Head,10\n" for each in range(cards))
    return "Name,Type,Power,Velocity,Info,Strength,Zone 1,Zone 1 Resistance\n" + "".join(rows)


@contextmanager
def _master(cards: int) -> Iterator[Phone]:
    """At the sample table, in the middle of a fight."""
    with TemporaryDirectory() as folder, ServerProcess(Path(folder)) as server:
        master = gm_of_new_table(server, "syscards", sample=True)
        if cards:
            master.command("import-deck", deck=_deck(cards))
        yield master
        server.stop()


def masters_page(cards: int) -> Sample:
    """Fetched after a change to the scene and to any deck, so that none of its regions has been drawn before."""
    with _master(cards and cards - 30) as master:
        times = []
        for each in range(30):
            if cards:
                master.command("add-card", name=f"Rat {each}")
            master.command("anchor", seconds=each + 1)
            start = perf_counter()
            master.fetch(master.pages)
            times.append(perf_counter() - start)
    return Sample(median(times) * 1000)


def longest_wait(work: str) -> Sample:
    """For the view of another table, asked for again and again while the work goes on."""
    with _master(2000 if work in ("print", "export", "again") else 1) as master, ThreadPoolExecutor(1) as aside:
        other = gm_of_new_table(master.server, "syscards")
        scene = {"name": "long.toml", "base64": base64.b64encode(scene_file(10_000 * (work == "scene"))).decode()}
        jobs = {
            "scene": lambda: master.command("load-scene", file=scene, rounds=50),
            "deck": lambda: master.command("import-deck", deck=_deck(1999)),
            "again": lambda: master.command("import-deck", deck=_deck(2000, power=25)),
            "print": lambda: master.fetch(f"{master.pages}/screens/print-cards"),
            "export": lambda: master.fetch(f"{master.pages}/screens/export-cards"),
        }
        master.fetch(f"{master.pages}/screens/print-cards?q=none")  # A template is compiled when it is first wanted.
        other.view()
        job, waits = aside.submit(jobs.get(work, lambda: sleep(1))), [0.0]
        while not job.done():
            start = perf_counter()
            other.view()
            waits.append(perf_counter() - start)
            sleep(0.005)
        job.result()
    return Sample(max(waits) * 1000)


def long_scene(commit: str) -> Sample:
    """The CPU time of `rulekeeper syscards scene --json`, as it is or as it was at a commit."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        if commit:
            archive = subprocess.run(["git", "archive", commit, "src"], cwd=_ROOT, capture_output=True, check=True)
            with tarfile.open(fileobj=BytesIO(archive.stdout)) as sources:
                sources.extractall(folder, filter="data")
        command = [
            sys.executable,
            "-c",
            _TIME_A_COMMAND,
            str((folder if commit else _ROOT) / "src"),
            "syscards",
            "scene",
        ]
        for rounds in (5, 10_000):  # The first run compiles the sources.
            (folder / "scene.toml").write_bytes(scene_file(rounds))
            ran = subprocess.run(
                [*command, "scene.toml", "--json", "--seed=1"], cwd=folder, capture_output=True, check=True
            )
    return Sample(float(ran.stderr.split()[-1]) * 1000, ran.stdout)


def _of(function: str, label: str, *arguments: object) -> Contender:
    return Contender(label, f"benchmarks.syscards:{function}", arguments)


_WORK = {
    "scene": "a scene of 10,000 Rounds is loaded",
    "deck": "2,000 cards are imported",
    "again": "2,000 cards are all changed by an import",
    "print": "2,000 cards are printed",
    "export": "2,000 cards are exported",
}
ROWS = [
    Row(
        "cards-page",
        "The Master's page",
        _of("masters_page", "2,000 cards", 2000),
        [_of("masters_page", "none", 0)],
        AtMost(2),
        3,
    ),
    Row(
        "scene-speed",
        "A scene of 10,000 Rounds",
        _of("long_scene", "now", ""),
        [_of("long_scene", "release 1.0", _RELEASE)],
        Faster(3),
        3,
    ),
    *(
        Row(
            f"wait-{name}",
            f"Another table's longest wait while {work}",
            _of("longest_wait", "busy", name),
            [_of("longest_wait", "idle", "")],
            Under(100),
            3,
        )
        for name, work in _WORK.items()
    ),
]
