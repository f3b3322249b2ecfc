"""A scene that has been played, and what came of each Act."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Self, cast

from rulekeeper.engine.answers import faces
from rulekeeper.engine.dice import Face
from rulekeeper.engine.draws import secure, seeded
from rulekeeper.engine.drivers import drawing, finish, finish_with
from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.run import Run
from rulekeeper.engine.steps import Done
from rulekeeper.rulebooks.syscards.rules.act import Act, Commitment, Result
from rulekeeper.rulebooks.syscards.rules.amounts import for_json
from rulekeeper.rulebooks.syscards.rules.facts import Announced, Fact, Refused, Resolved, Stopped
from rulekeeper.rulebooks.syscards.rules.scene import Scene
from rulekeeper.rulebooks.syscards.rules.script import Script


@dataclass(frozen=True, slots=True)
class Fate:
    """What has come of one Act. One that was refused has a `reason` and no `commitment`."""

    act: Act
    due: int
    commitment: Commitment | None = None
    reason: str | None = None
    resolved: Resolved | None = None
    stopped: Stopped | None = None

    @property
    def result(self) -> Result:
        if self.commitment is None:
            return Result.REFUSED
        return self.resolved.result if self.resolved else Result.PENDING

    def as_json(self) -> dict[str, Any]:
        taken = self.commitment
        return {
            "result": self.result.value,
            "round": self.due,
            "beat": taken.beat if taken else self.act.beat,
            "power": for_json(taken.power if taken else self.act.power or Fraction(0)),
            "tale": bool(taken and taken.tale),
            "stopped": self.stopped and {"round": self.stopped.round, "why": self.stopped.why.value},
            **({"reason": self.reason} if self.reason else {}),
        }


def fates(facts: Iterable[Fact], under_way: Iterable[Commitment] = ()) -> dict[str, Fate]:
    """By id, in the order announced. If the facts begin in mid-scene, give the Acts that were unfinished then."""
    found = {each.act.id: Fate(each.act, each.due, each) for each in under_way}
    for fact in facts:
        match fact:
            case Announced(commitment):
                found[commitment.act.id] = Fate(commitment.act, commitment.due, commitment)
            case Refused(act, round, reason):
                found.setdefault(act.id, Fate(act, round + act.prepare, reason=reason))
            case Resolved():
                found[fact.act] = replace(found[fact.act], resolved=fact)
            case Stopped():
                found[fact.act] = replace(found[fact.act], stopped=fact)
    return found


@dataclass(frozen=True)
class Record:
    script: Script
    closing: Scene
    facts: Sequence[Fact]
    rolls: tuple[Face, ...]
    """The throws that the script did not give, in the order made."""

    @classmethod
    def of(cls, script: Script, run: Run[Scene]) -> Self:
        """From a run of the script that has finished."""
        assert isinstance(run.step, Done)
        return cls(script, run.step.result, cast("list[Fact]", run.facts), faces(run.answers))

    @cached_property
    def acts(self) -> Mapping[str, Fate]:
        return fates(self.facts, self.script.opening.acts)

    @property
    def order(self) -> list[str]:
        """The Acts that were attempted."""
        return [fact.act for fact in self.facts if isinstance(fact, Resolved) and fact.result.attempted]

    def as_json(self) -> dict[str, Any]:
        return {
            "title": self.script.title,
            "seconds": for_json(self.closing.seconds),
            "beat_seconds": for_json(self.closing.beat_seconds),
            "order": self.order,
            "acts": {id: fate.as_json() for id, fate in self.acts.items()},
            "rolls": list(self.rolls),
        }


def play_scene(script: Script, *, rolls: str | Iterable[object] | None = None, seed: int | None = None) -> Record:
    """Throws that the script does not give come from `rolls`, from a `seed`, or else from the secure source."""
    if rolls is not None and seed is not None:
        raise BadInput("give rolls or a seed, not both")
    run = Run(script.start())
    if rolls is None:
        finish(run, drawing(secure() if seed is None else seeded(seed)))
    else:
        finish_with(run, rolls)
    return Record.of(script, run)
