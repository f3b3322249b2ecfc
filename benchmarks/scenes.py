"""A SysCards scene's cost must grow in step with its length."""

import json
import tracemalloc

from benchmarks.rows import AtMost, Contender, Row, Sample, timed
from rulekeeper.rulebooks.syscards.files.scene import read_scene
from rulekeeper.rulebooks.syscards.rules.record import play_scene

_CAST = """
entity = [
  { name = "Ann", power = 40, focus = 2, efficiency = 10 },
  { name = "Bo", power = 30, focus = 2 },
  { name = "Cy", power = 20, velocity = 3 },
]
"""
# A Challenge and two throws in every Round, and a standing Act that is raised, attacked with help, and ended.
_DUEL = """
{ id = "a@", by = "Ann", against = "b@", rate = 40, power = 10 },
{ id = "b@", by = "Bo", against = "a@", rate = 40, power = 10 },
"""
_RAISE = '{ id = "wall@", by = "Ann", continuous = true, rate = 10, power = 30 },'
_ATTACK = '{ id = "c@", by = "Cy", against = "wall#", rate = 70 }, { id = "d@", by = "Bo", helps = "c@" },'


def _file(rounds: int) -> bytes:
    text = [_CAST]
    for number in range(rounds):
        wall = number - number % 5
        acts = _DUEL + {0: _RAISE, 2: _ATTACK}.get(number % 5, "")
        end = f'end = ["wall{wall}"]\n' if number % 5 == 4 else ""
        text.append(f"[[round]]\n{end}act = [{acts}]\n".replace("@", str(number)).replace("#", str(wall)))
    return "".join(text).encode()


def _play(content: bytes) -> float:
    """Read, played and written as JSON. Its answer, the same at any length, is how many Acts a Round has."""
    record = play_scene(read_scene(content), seed=1)
    return len(json.loads(json.dumps(record.as_json()))["acts"]) / len(record.script.rounds)


def time(rounds: int) -> Sample:
    content = _file(rounds)
    _play(_file(5))
    return timed(lambda: _play(content))


def memory(rounds: int) -> Sample:
    content = _file(rounds)
    tracemalloc.start()
    answer = _play(content)
    return Sample(tracemalloc.get_traced_memory()[1] / 1e6, answer)


def _tenfold(cost: str, unit: str, samples: int) -> Row:
    long, short = (Contender(f"{rounds:,} Rounds", f"benchmarks.scenes:{cost}", (rounds,)) for rounds in (10_000, 1000))
    return Row(f"scene-{cost}", f"a scene of 10,000 Rounds: {cost}", long, [short], AtMost(12), samples, unit)


ROWS = (_tenfold("time", "ms", samples=3), _tenfold("memory", "MB", samples=1))
