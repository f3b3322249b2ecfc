"""Announcing: what the rules allow before a Round. No die is thrown here, so a draft can be tried at any time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from rulekeeper.engine.words import quoted
from rulekeeper.rulebooks.syscards.rules.act import Act, Commitment, Past, Result, Stop
from rulekeeper.rulebooks.syscards.rules.amounts import written
from rulekeeper.rulebooks.syscards.rules.facts import Announced, Fact, PassedOver, PowerChanged, Refused, Resolved
from rulekeeper.rulebooks.syscards.rules.focus import Focus
from rulekeeper.rulebooks.syscards.rules.scene import Announcements, Forfeit, NewPower, Scene
from rulekeeper.rulebooks.syscards.rules.tale import in_tale_mode

_NONE = Fraction(0)


@dataclass(frozen=True)
class Opening:
    """A scene as its Round's Prep Time opens."""

    scene: Scene
    stopping: Mapping[str, Stop]
    """The standing Acts that were ended or interrupted."""
    facts: tuple[Fact, ...]

    @property
    def refusals(self) -> dict[str, str]:
        """By the Act's id, why it was refused or why an announcement about it was passed over."""
        passed_over = {fact.act: fact.reason for fact in self.facts if isinstance(fact, PassedOver)}
        return passed_over | {fact.act.id: fact.reason for fact in self.facts if isinstance(fact, Refused)}


def announce(scene: Scene, announcements: Announcements) -> Opening:
    if announcements == Announcements():
        return Opening(scene, {}, ())
    hearing = _Hearing(scene)
    hearing.stop(announcements.end, "end", Stop.ENDED)
    hearing.change_power(announcements.power)
    hearing.hear(announcements.acts)
    hearing.cancel(announcements.cancel)
    hearing.stop(announcements.interrupt, "interrupt", Stop.INTERRUPTED)
    return hearing.close()


@dataclass
class _Means:
    """What an Entity has left for new Acts."""

    focus: Focus
    power: Fraction
    sharing: int = 0


class _Hearing:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.acts = {each.act.id: each for each in scene.acts}
        self.past = {each.id: each for each in scene.past}
        self.forfeits = dict.fromkeys(scene.forfeits)
        self.stopping: dict[str, Stop] = {}
        self.facts: list[Fact] = []

    def close(self) -> Opening:
        acts, past, forfeits = tuple(self.acts.values()), tuple(self.past.values()), tuple(self.forfeits)
        return Opening(replace(self.scene, acts=acts, past=past, forfeits=forfeits), self.stopping, tuple(self.facts))

    def stop(self, ids: Sequence[str], announcement: Literal["end", "interrupt"], why: Stop) -> None:
        for id in ids:
            if self._standing(id, announcement):
                self.stopping.setdefault(id, why)

    def change_power(self, changes: Sequence[NewPower]) -> None:
        changes = [change for change in changes if self._standing(change.act, "power")]
        holders = self._acts_of({self.acts[change.act].act.by for change in changes})
        left = {name: self._power_left(name, acts) for name, acts in holders.items()}
        for change in sorted(changes, key=lambda change: change.power > self.acts[change.act].power):
            standing = self.acts[change.act]
            holder, rise = standing.act.by, change.power - standing.power
            ending = change.act in self.stopping
            most = left[holder] + (_NONE if ending else standing.power)
            if rise > 0 and change.power > most:
                reason = f"{holder} can give it Power {written(max(most, standing.power))} at most"
                self.facts.append(PassedOver(change.act, "power", self.scene.round, reason))
                continue
            left[holder] -= _NONE if ending else rise
            self.acts[change.act] = replace(standing, power=change.power)
            self.facts.append(PowerChanged(change.act, change.power))

    def hear(self, acts: Sequence[Act]) -> None:
        faults = [self._enter(act) for act in acts]
        means = self._means({act.by for act, fault in zip(acts, faults, strict=True) if not fault})
        verdicts = [fault or self._admit(act, means[act.by]) for act, fault in zip(acts, faults, strict=True)]
        for act, verdict in zip(acts, verdicts, strict=True):
            if isinstance(verdict, str):
                self.facts.append(Refused(act, self.scene.round, verdict))
                continue
            # Ruling: Acts that name no Power share evenly what all the others leave.
            if act.power is None:
                verdict = replace(verdict, power=means[act.by].power / means[act.by].sharing)
            del self.past[act.id]
            self.acts[act.id] = verdict
            self.facts.append(Announced(verdict))

    def cancel(self, ids: Sequence[str]) -> None:
        withdrawn: dict[Forfeit, str] = {}
        for id in ids:
            if id in self.acts and not self.scene.stands(self.acts[id]):
                withdrawn.setdefault(Forfeit(self.acts[id].act.by, self.acts[id].due), id)
            else:
                self.facts.append(PassedOver(id, "cancel", self.scene.round, "it is not still to come"))
        self.forfeits |= dict.fromkeys(withdrawn)
        for id, each in list(self.acts.items()) if withdrawn else ():
            if cause := withdrawn.get(Forfeit(each.act.by, each.due)):
                self.past[id] = self.acts.pop(id).past()
                self.facts.append(Resolved(id, Result.CANCELLED, self.scene.round, other=None if id in ids else cause))

    def _standing(self, id: str, announcement: Literal["end", "power", "interrupt"]) -> bool:
        if not (stands := id in self.acts and self.scene.stands(self.acts[id])):
            self.facts.append(PassedOver(id, announcement, self.scene.round, "it is not standing"))
        return stands

    def _enter(self, act: Act) -> str | None:
        """Let any Act of this Round name this one, which counts as having come to nothing until it is accepted."""
        if act.id in self.acts or act.id in self.past:
            return f"there is already an Act called {quoted(act.id)}"
        velocity = self.scene.cast[act.by].velocity_using(act.using) if act.by in self.scene.cast else None
        self.past[act.id] = Past(act.id, velocity or 1, helper=act.helps is not None)
        return act.fault(self.scene.cast)

    def _admit(self, act: Act, means: _Means) -> Commitment | str:
        """The Act with its beat, or why it is refused."""
        due, velocity = self.scene.round + act.prepare, self.past[act.id].velocity
        named = None
        if act.names:
            named = self.acts[act.names].past() if act.names in self.acts else self.past.get(act.names)
            if named is None:
                return f"no Act called {quoted(act.names)} is under way"
            if named.helper:
                return f"{quoted(act.names)} only helps another Act: name that one instead"
        if Forfeit(act.by, due) in self.forfeits:
            return f"{act.by} is inactive in Round {due}, having withdrawn an Act that was due then"
        full = means.focus.full_round(act)
        if full or not (beat := means.focus.beat_for(act, velocity)):
            when = f"at beat {act.beat} of" if act.beat and not full else "in"
            return f"{act.by}'s Focus of {self.scene.cast[act.by].focus} is all taken {when} Round {full or due}"
        if act.power is not None and act.power > means.power:
            return f"it names Power {written(act.power)}, and {act.by} has {written(means.power)} left"
        tale = in_tale_mode(self.scene, act, velocity, named if act.against else None)
        commitment = Commitment(act, due, beat, velocity, act.power or _NONE, tale)
        means.focus.take(commitment)
        means.power -= commitment.power
        means.sharing += act.power is None
        return commitment

    def _means(self, names: set[str]) -> dict[str, _Means]:
        cooling = defaultdict(list)
        for each in self.scene.cooling:
            cooling[each.by].append(each)
        return {
            name: _Means(
                Focus(self.scene.cast[name], self.scene.round, acts, cooling[name], self.stopping),
                self._power_left(name, acts),
            )
            for name, acts in self._acts_of(names).items()
        }

    def _acts_of(self, names: set[str]) -> dict[str, list[Commitment]]:
        acts: dict[str, list[Commitment]] = {name: [] for name in names}
        for each in self.acts.values() if names else ():
            if each.act.by in names:
                acts[each.act.by].append(each)
        return acts

    def _power_left(self, name: str, acts: Sequence[Commitment]) -> Fraction:
        """Ruling: the Power of an Act in its announced last Round is free. The Master may have lowered the whole."""
        held = sum(each.power for each in acts if each.power and each.act.id not in self.stopping)
        return max(self.scene.cast[name].power - held, _NONE)
