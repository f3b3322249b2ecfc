"""Which Continuous Acts contest each other, and the number of Rounds that wins."""

from dataclasses import dataclass, replace

from rulekeeper.authoring.state import Transaction, VisibleState
from rulekeeper.authoring.words import listed

from ..rules.story import in_a_row
from ..state.scene import LiveAct, LiveScene, scene_of
from .bookkeeping import put_act


@dataclass(frozen=True)
class Contest:
    """A Confrontation, or two Continuous Acts aimed at each other that could be made one."""

    id: str
    act: LiveAct
    other: LiveAct
    joined: bool = True

    @property
    def rounds(self) -> int | None:
        """None until the Master has said."""
        return max(self.act.outline.rounds_to_win or 0, self.other.outline.rounds_to_win or 0) or None


def contests(scene: LiveScene) -> list[Contest]:
    """Each pair comes once, under the id of the Act that is, or would be, against the other."""
    acts = {act.id: act for act in scene.unfinished if act.outline.continuous and not act.helper}
    found = {}
    for act in acts.values():
        if (other := scene.named_by(act)) and other.id in acts and (other.stands or not act.terms.decisive):
            found[frozenset([act.id, other.id])] = Contest(act.id, act, other)
    aimed = {(act.by, act.outline.at): act for act in acts.values()}
    for act in sorted(aimed.values(), key=scene.is_open):  # A hidden one can be changed unnoticed.
        if act.by != act.outline.at and (other := aimed.get((act.outline.at, act.by))) and not scene.named_by(act):
            found.setdefault(frozenset([act.id, other.id]), Contest(act.id, act, other, joined=False))
    return list(found.values())


def contests_seen(seen: VisibleState) -> list[Contest]:
    return contests(scene_of(seen))


def agree_on_rounds(table: Transaction, id: str, rounds: int | None) -> None:
    """The larger of two numbers would hold, so the Master's latest word goes for all the Acts in a Confrontation."""
    scene, sides = LiveScene(table), [id]
    pairs = [{each.act.id, each.other.id} for each in contests(scene) if each.joined]
    for side in sides:  # The list grows as it is read.
        sides += sorted({other for pair in pairs if side in pair for other in pair}.difference(sides))
    acts = [act for act in scene.unfinished if act.id in sides]
    if not scene.is_open(scene.acts[id]):  # Nothing need give it away, but a number that would overrule it.
        acts = [act for act in acts if act.outline.rounds_to_win or not scene.is_open(act)]
    for act in acts:
        put_act(table, act.following(replace(act.outline, rounds_to_win=rounds), act.terms))
    if told := [scene.called(act) for act in acts if act.detail.held]:
        table.say("confrontation", f"For {listed(told)}, to lead for {in_a_row(rounds or 1)} wins the Confrontation")
