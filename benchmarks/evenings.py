"""A large evening of House of Fools: a crowd of NPCs, a roster of 2,000, and a fight in sight of every phone."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from benchmarks.rows import AtMost, Contender, Row, Sample, Under

PHONES, ROSTER = 200, 2000
_INES = Path(__file__).parents[1] / "examples" / "sheets" / "ines.md"


def _at_a_table(work: Callable[..., Sample], *arguments: object) -> Sample:
    from tests.support.phones import gm_of_new_table
    from tests.support.servers import ServerProcess

    with TemporaryDirectory() as folder, ServerProcess(Path(folder)) as server:
        return work(gm_of_new_table(server), *arguments)


def _fight_page(gm, npcs: int) -> Sample:
    players = [gm.seat_a(f"Guest {number}").seat for number in range(5)]
    gm.command("start-fight", who=players, extras=f"{npcs}x Thug")
    gm.command(gm.offer("set-order"), first=["Thug 1"])
    return Sample(len(gm.fetch(gm.pages)) / 1000)


def _longest_wait(gm, doing: str) -> Sample:
    """Of another table's requests, one after another, for as long as this table's work goes on."""
    from benchmarks.rosters import _roster
    from tests.support.phones import gm_of_new_table

    roster, other = _roster(".csv", ROSTER).decode("utf-8-sig"), gm_of_new_table(gm.server)
    gm.command("import-roster", roster=_INES.read_text("utf-8"))  # The workers start, and the templates compile.
    for path in ("", "/screens/print", "/screens/roster"):
        gm.fetch(gm.pages + path)
    if doing not in ("nothing", "import"):
        gm.command("import-roster", roster=roster)
    work = {
        "nothing": lambda: sleep(1),
        "import": lambda: gm.command("import-roster", roster=roster),
        "import again": lambda: gm.command("import-roster", roster=roster.replace("Mage 7,", "Mage seven,")),
        "print": lambda: gm.fetch(f"{gm.pages}/screens/print?from=1000"),
        "export": lambda: gm.fetch(f"{gm.pages}/screens/export?format=csv"),
        "list": lambda: gm.fetch(f"{gm.pages}/screens/roster"),
    }[doing]
    waits = []
    other.view()
    with ThreadPoolExecutor(1) as pool:
        done = pool.submit(work)
        while not (waits and done.done()):
            start = perf_counter()
            other.view()
            waits.append(perf_counter() - start)
            sleep(0.005)
        done.result()
    return Sample(max(waits) * 1000)


def _public_wound(gm, phones: int) -> Sample:
    """Every player has a sheet and a test of their own open, so no two of their pages are alike."""
    from benchmarks.contenders.at_the_table import _connected, _hear
    from tests.support.phones import command

    players = [gm.seat_a(f"Guest {number}") for number in range(phones)]
    for player in players:
        player.command("save-sheet", sheet=_INES.read_text("utf-8"))
        player.command(f"roll:{player.seat}")
    gm.command("start-fight", extras="Ghoul, Golem", seen_by="everyone")
    wound, streams, times = gm.offer("wound"), _connected(players, pages=True), []
    for by, words in [(1, b"1 of 7 health"), (1, b"2 of 7 health"), *[(1, b"3 of 7"), (-1, b"2 of 7")] * 6]:
        start = perf_counter()
        gm.send(f"{gm.api}/commands", command(wound, by=by))
        for stream in streams:
            _hear(stream, words)
        times.append(perf_counter() - start)
        gm.reply()
    return Sample(median(times[2:]) * 1000, len(streams))


def _doing(label: str, work: Callable[..., Sample], *arguments: object) -> Contender:
    return Contender(label, "benchmarks.evenings:_at_a_table", (work, *arguments))


ROWS = [
    Row(
        "fools-npcs",
        "a fight's page for whoever plays 55 NPCs",
        _doing("55 NPCs", _fight_page, 55),
        [_doing("with 5 NPCs", _fight_page, 5)],
        AtMost(11),
        samples=1,
        unit="kB",
    ),
    *(
        Row(
            f"fools-{doing.replace(' ', '-')}",
            f"another table's longest wait, while a roster of {ROSTER:,} is {done}",
            _doing("rulekeeper", _longest_wait, doing),
            [_doing("with nothing going on", _longest_wait, "nothing")],
            Under(100),
            samples=3,
        )
        for doing, done in {
            "import": "imported by the API",
            "import again": "imported again",
            "list": "listed",
            "print": "printed",
            "export": "exported",
        }.items()
    ),
    Row(
        "fools-public",
        f"a wound in a public fight, shown on the last of {PHONES} phones",
        _doing("rulekeeper", _public_wound, PHONES),
        [Contender("bare FastAPI", "benchmarks.contenders.at_the_table:bare_broadcast", (PHONES,))],
        AtMost(10),
        samples=1,
    ),
]
