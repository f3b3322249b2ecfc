"""A scene played live, with the same throws, ends as its file does."""

from dataclasses import asdict, is_dataclass
from fractions import Fraction

import pytest
import tomli_w
from hypothesis import given, settings

from rulekeeper.rulebooks.syscards.files.scene import read_scene
from rulekeeper.rulebooks.syscards.rules.facts import ChallengeThrow, Threw
from rulekeeper.rulebooks.syscards.rules.record import play_scene
from tests.support.fights import empty_table
from tests.support.scenes import EXAMPLES, scripts


def play_live(table, record, announce=lambda round: None):
    """Returns how each Act came out, as the Master last saw it."""
    table.master("dice", drawn="nobody")
    throws = [fact for fact in record.facts if isinstance(fact, Threw | ChallengeThrow)]
    fates = {}
    for round in record.script.rounds:
        announce(round)
        table.start()
        while prompts := table.game.view(table.gm).prompts:
            throw = throws.pop(0)
            assert throw.act in prompts[0].purpose.split()
            table.master("enter", rolls=throw.throw)
        for entity in table.picture().entities:
            fates |= {act.name: (act.result, act.stop, act.stop_round) for act in entity.acts if act.state != "draft"}
    assert throws == []
    assert Fraction(table.picture().seconds) == record.closing.seconds
    return fates


def fates_of(record):
    stops = {id: (fate.stopped.why, fate.stopped.round) for id, fate in record.acts.items() if fate.stopped}
    return {id: (fate.result, *stops.get(id, (None, None))) for id, fate in record.acts.items()}


def announce_by_hand(table, round):
    def offered(move, id):
        return any(
            offer.move == move and offer.label.endswith(f"'s {id}") for offer in table.game.view(table.gm).offers
        )

    for id in round.end:
        table.master("end-act", id)
    for change in round.power:
        if offered("set-power", change.act):
            table.master("set-power", change.act, power=str(change.power))
    for act in round.acts:
        terms = ("at", "using", "beat", "rate", "prepare", "cool", "continuous", "disrupts", "rounds_to_win")
        amounts = {name: str(amount) for name in ("power", "value") if (amount := getattr(act, name)) is not None}
        table.npc(act.by, act.id, needs="\n".join(act.needs), **amounts, **{name: getattr(act, name) for name in terms})
    for act in round.acts:
        if act.names and offered("set-terms", act.names):
            table.master("edit-draft", act.id, **{"helps" if act.helps else "against": table.act(act.names).id})


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_every_example_drafted_by_hand_ends_as_its_file_does(path, seed):
    record, table = play_scene(read_scene(path.read_bytes()), seed=seed), empty_table()
    table.master("load-scene", file=path.read_text("utf-8"), rounds=0)
    assert play_live(table, record, lambda round: announce_by_hand(table, round)) == fates_of(record)


def as_file(script):
    def table(value):
        keys = {
            key: item
            for key, item in (asdict(value) if is_dataclass(value) else value._asdict()).items()
            if item not in (None, ())
        }
        return {key: str(item) if isinstance(item, Fraction) else item for key, item in keys.items()}

    entities = [
        {**table(each), "abilities": {ability.name: ability.velocity for ability in each.abilities}}
        for each in script.opening.cast.entities
    ]
    rounds = [
        {**table(each), "power": {new.act: str(new.power) for new in each.power}, "act": list(map(table, each.acts))}
        for each in script.rounds
    ]
    return tomli_w.dumps({"entity": entities, "round": [{k: v for k, v in r.items() if k != "acts"} for r in rounds]})


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(scripts())
def test_any_scene_loaded_whole_ends_as_its_file_does(script):
    file, table = as_file(script), empty_table()
    record = play_scene(read_scene(file.encode()), seed=1)
    table.master("load-scene", file=file, rounds=len(script.rounds))
    assert play_live(table, record) == fates_of(record)
