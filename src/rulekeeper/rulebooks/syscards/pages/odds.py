"""A scene's odds, as a question for the odds page."""

from importlib.resources import files

from rulekeeper.authoring import Findings, HouseRules, Progress, Question, Subject

from ..files.scene import read_scene
from ..rules.chances import scene_odds
from ..rules.story import owned
from ..rules.switches import EFFICIENCY, TALE_RATIO

_SEED = 1


def who_wins(content: bytes, rules: HouseRules, samples: int | None, progress: Progress) -> Findings:
    script = read_scene(content).under(rules)
    odds = scene_odds(script, samples=samples, seed=_SEED, progress=progress)
    sampled = set(odds.sampled)
    acts = [
        Subject(owned(act), dict(odds.endings(act)), f"Announced for Round {number:,}", act.id in sampled)
        for number, round in enumerate(script.rounds, 1)
        for act in round.acts
    ]
    return Findings(script.title or "A scene", acts, odds.as_json(), f"{odds.sampling}." if sampled else "")


SCENE = Question(
    name="scene",
    title="Who wins this scene?",
    help="The chances of each Act in a scene file. Throws that the file gives are taken as given.",
    noun="scene",
    answer=who_wins,
    example=files(__package__).joinpath("standoff.toml").read_bytes,
    switches=(EFFICIENCY, TALE_RATIO),
)
