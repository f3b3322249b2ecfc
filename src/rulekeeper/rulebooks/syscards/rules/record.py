"""A scene that has been played, and what came of each Act."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, Self, cast

from rulekeeper.authoring import D100, BadInput, Done, Face, Run, faces, finish_with, secure, seeded

from .act import Act, Commitment, Result
from .amounts import for_json
from .facts import ActRefused, Announced, Resolved, SceneFact, Stopped
from .scene import Scene
from .script import Script


class Fate(NamedTuple):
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

    def as_json(self) -> dict[str, object]:
        taken = self.commitment
        return {
            "result": str(self.result),
            "round": self.due,
            "beat": taken.beat if taken else self.act.beat,
            "power": for_json(taken.power if taken else self.act.power or Fraction(0)),
            "tale": bool(taken and taken.tale),
            "stopped": self.stopped and {"round": self.stopped.round, "why": self.stopped.why.value},
            **({"reason": self.reason} if self.reason else {}),
        }


@dataclass(frozen=True)
class PlayedScene:
    script: Script
    closing: Scene
    facts: Sequence[SceneFact]
    rolls: tuple[Face, ...]
    """The throws that the script did not give, in the order made."""

    @classmethod
    def of(cls, script: Script, run: Run[Scene]) -> Self:
        """From a run of the script that has finished."""
        assert isinstance(run.step, Done)
        return cls(script, run.step.result, cast("list[SceneFact]", run.facts), faces(run.answers))

    @cached_property
    def acts(self) -> Mapping[str, Fate]:
        """By id, in the order announced."""
        resolved = {fact.act: fact for fact in self.facts if isinstance(fact, Resolved)}
        stopped = {fact.act: fact for fact in self.facts if isinstance(fact, Stopped)}
        found: dict[str, Fate] = {}
        for fact in self.facts:
            if isinstance(fact, Announced):
                act, id = fact.commitment.act, fact.commitment.act.id
                found[id] = Fate(act, fact.commitment.due, fact.commitment, None, resolved.get(id), stopped.get(id))
            elif isinstance(fact, ActRefused):
                found.setdefault(fact.act.id, Fate(fact.act, fact.round + fact.act.prepare, reason=fact.reason))
        return found

    @property
    def order(self) -> list[str]:
        """The Acts that were attempted."""
        return [fact.act for fact in self.facts if isinstance(fact, Resolved) and fact.result.attempted]

    def as_json(self) -> dict[str, object]:
        return {
            "title": self.script.title,
            "seconds": for_json(self.closing.seconds),
            "beat_seconds": for_json(self.closing.beat_seconds),
            "order": self.order,
            "acts": {id: fate.as_json() for id, fate in self.acts.items()},
            "rolls": list(self.rolls),
        }


def play_scene(script: Script, *, rolls: str | Iterable[object] | None = None, seed: int | None = None) -> PlayedScene:
    """Throws that the script does not give come from `rolls`, from a `seed`, or else from the secure source."""
    if rolls is not None and seed is not None:
        raise BadInput("give rolls or a seed, not both")
    if rolls is not None:
        finish_with(run := Run(script.start()), rolls)
        return PlayedScene.of(script, run)
    draw, drawn = secure() if seed is None else seeded(seed), list[int]()

    def throw(*_: object) -> int:
        drawn.append(face := int(draw(D100)))
        return face

    return PlayedScene(script, *script.play(throw), tuple(drawn))
