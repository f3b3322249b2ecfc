"""Announcing: what the rules allow before a Round. No die is thrown here, so a draft can be tried at any time."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from rulekeeper.authoring.words import quoted

from .act import Act, Commitment, PastAct, Result, Stop
from .amounts import written
from .facts import ActRefused, Announced, PassedOver, PowerChanged, Resolved, SceneFact
from .focus import Focus
from .scene import Announcements, Forfeit, NewPower, Scene

_NONE = Fraction(0)


class RoundOpening(NamedTuple):
    """A scene as its Round's Prep Time opens."""

    scene: Scene
    stopping: Mapping[str, Stop]
    """The standing Acts that were ended or interrupted."""
    facts: tuple[SceneFact, ...]

    @property
    def refusals(self) -> dict[str, str]:
        """By the Act's id, why it was refused or why an announcement about it was passed over."""
        passed_over = {fact.act: fact.reason for fact in self.facts if isinstance(fact, PassedOver)}
        return passed_over | {fact.act.id: fact.reason for fact in self.facts if isinstance(fact, ActRefused)}


def announce(scene: Scene, announcements: Announcements) -> RoundOpening:
    if not any(announcements):
        return RoundOpening(scene, {}, ())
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
        self.facts: list[SceneFact] = []

    def close(self) -> RoundOpening:
        acts, past, forfeits = tuple(self.acts.values()), tuple(self.past.values()), tuple(self.forfeits)
        return RoundOpening(
            self.scene._replace(acts=acts, past=past, forfeits=forfeits), self.stopping, tuple(self.facts)
        )

    def stop(self, ids: Sequence[str], announcement: Literal["end", "interrupt"], why: Stop) -> None:
        for id in ids:
            if self._standing(id, announcement):
                self.stopping.setdefault(id, why)

    def change_power(self, changes: Sequence[NewPower]) -> None:
        if not (changes := [change for change in changes if self._standing(change.act, "power")]):
            return
        left = {name: each.power for name, each in self._means(self.acts[id].act.by for id, _ in changes).items()}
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
            self.acts[change.act] = standing._replace(power=change.power)
            self.facts.append(PowerChanged(change.act, change.power))

    def hear(self, acts: Sequence[Act]) -> None:
        faults = [self._enter(act) for act in acts]
        means = self._means(act.by for act, fault in zip(acts, faults, strict=True) if not fault)
        verdicts = [fault or self._admit(act, means[act.by]) for act, fault in zip(acts, faults, strict=True)]
        for act, verdict in zip(acts, verdicts, strict=True):
            if isinstance(verdict, str):
                self.facts.append(ActRefused(act, self.scene.round, verdict))
                continue
            # Ruling: Acts that name no Power share evenly what all the others leave.
            if act.power is None:
                verdict = verdict._replace(power=means[act.by].power / means[act.by].sharing)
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
        self.past[act.id] = PastAct(act.id, velocity or 1, helper=act.helps is not None)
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
        if (act.by, due) in self.forfeits:
            return f"{act.by} is inactive in Round {due}, having withdrawn an Act that was due then"
        if isinstance(beat := means.focus.beat_for(act, velocity), str):
            return f"{act.by}'s Focus of {self.scene.cast[act.by].focus} is all taken {beat}"
        if act.power is not None and act.power > means.power:
            return f"it names Power {written(act.power)}, and {act.by} has {written(means.power)} left"
        tale = self._in_tale_mode(act, velocity, named if act.against else None) if act.tale is None else act.tale
        commitment = Commitment(act, due, beat, velocity, _NONE if act.power is None else act.power, tale)
        means.focus.take(commitment)
        if act.power is None:
            means.sharing += 1
        else:
            means.power -= act.power
        return commitment

    def _in_tale_mode(self, act: Act, velocity: int, against: PastAct | None) -> bool:
        """Ruling: it faces the Act that it is against, else the Entity that it is at, else the fastest other Entity."""
        cast, ratio = self.scene.cast, self.scene.rulings.tale_ratio
        faced = against or (cast[act.at] if act.at else cast.fastest_but(act.by))
        return faced is not None and velocity > faced.velocity and velocity >= faced.velocity * ratio

    def _means(self, names: Iterable[str]) -> dict[str, _Means]:
        """Ruling: the Power of an Act in its announced last Round is free. The Master may have lowered the whole."""
        scene = self.scene
        entities = map(scene.cast.__getitem__, set(names))
        means = {each.name: _Means(Focus(each, scene.round, self.stopping), each.power) for each in entities}
        for cooling in scene.cooling:
            if cooling.by in means:
                means[cooling.by].focus.take(cooling)
        for id, each in self.acts.items():
            if own := means.get(each.act.by):
                own.focus.take(each)
                own.power = own.power if id in self.stopping else max(own.power - each.power, _NONE)
        return means
