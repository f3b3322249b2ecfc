from dataclasses import replace

from rulekeeper.engine.run import Run
from rulekeeper.rulebooks.syscards.rules.act import Act
from rulekeeper.rulebooks.syscards.rules.entity import Entity
from rulekeeper.rulebooks.syscards.rules.record import fates
from rulekeeper.rulebooks.syscards.rules.retiring import retire
from rulekeeper.rulebooks.syscards.rules.round import Round
from rulekeeper.rulebooks.syscards.rules.scene import Announcements
from tests.support.scenes import Played, act, stand


def test_a_retired_entitys_acts_go_with_it_and_the_scene_plays_on():
    before = Played(
        [stand("wall", "Ann"), act("spell", "Ann", prepare=3), stand("prop", "Bo", helps="wall", cool=1)],
        [act("ram", "Cy", against="wall", prepare=1)],
        Ann={"focus": 2, "power": 50},
    ).record.closing
    scene, facts = retire(before, "Ann")
    run = Run(Round(scene, Announcements(acts=(Act("soon", "Bo"),))))
    after = fates([*facts, *run.facts], before.acts)
    assert [after[id].result for id in ("spell", "ram", "soon")] == ["cancelled", "done", "refused"]
    assert [after[id].stopped.why for id in ("wall", "prop")] == ["ended", "ended"]
    assert (run.step.result.acts, "Ann" in scene.cast) == ((), False)


def test_an_entity_edited_between_rounds_keeps_its_place_and_its_standing_acts():
    scene = Played([stand("wall", "Ann")], Ann={"power": 50}, Bo={}).record.closing
    scene = replace(scene, cast=scene.cast.including(Entity("Ann", power=10, focus=2)).including(Entity("Cy")))
    run = Run(Round(scene, Announcements(acts=(Act("jab", "Ann"),))))
    assert [entity.name for entity in scene.cast.entities] == ["Ann", "Bo", "Cy"]
    assert fates(run.facts)["jab"].commitment.power == 0
    assert [each.power for each in run.step.result.acts] == [50]
