from rulekeeper.rulebooks.syscards.rules.act import Act
from rulekeeper.rulebooks.syscards.rules.facts import ActRefused, Resolved, Stopped
from rulekeeper.rulebooks.syscards.rules.retiring import retire
from rulekeeper.rulebooks.syscards.rules.round import SceneRound
from rulekeeper.rulebooks.syscards.rules.scene import Announcements
from tests.support.scenes import Played, act, stand


def test_a_retired_entitys_acts_go_with_it_and_the_scene_plays_on():
    before = Played(
        [stand("wall", "Ann"), act("spell", "Ann", prepare=3), stand("prop", "Bo", helps="wall", cool=1)],
        [act("ram", "Cy", against="wall", prepare=1)],
        Ann={"focus": 2, "power": 50},
    ).record.closing
    scene, facts = retire(before, "Ann")
    play = SceneRound(scene, Announcements(acts=(Act("soon", "Bo"),))).begin()
    assert play.play_on() is None
    told = [*facts, *play.facts]
    assert {fact.act: fact.result for fact in told if isinstance(fact, Resolved)} == {
        "spell": "cancelled",
        "ram": "done",
    }
    assert {fact.act: fact.why for fact in told if isinstance(fact, Stopped)} == {"wall": "ended", "prop": "ended"}
    assert [fact.act.id for fact in told if isinstance(fact, ActRefused)] == ["soon"]
    assert (play.next_scene().acts, "Ann" in scene.cast) == ((), False)
