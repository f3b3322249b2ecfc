"""The keys that a scene file may have, and the values that each may take."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rulekeeper.authoring import D100, Flag, Kind, within
from rulekeeper.authoring.files import NAME, Name, Prose, Schema, by_name, one, several, tables
from rulekeeper.authoring.words import quoted

from ..rules.act import ROUNDS_AHEAD, ROUNDS_TO_WIN
from ..rules.amounts import Amount
from ..rules.entity import ENTITY_LIMIT, FOCUS, VELOCITY
from ..rules.rate import PERCENTAGE
from ..rules.scene import ROUND_SECONDS
from ..rules.script import ROUND_LIMIT
from ..rules.switches import AN_EFFICIENCY

_MOST_THROWS, _MOST_ITEMS = 100, 1_000_000


class _Throw(Kind):
    spelling = D100.spelling

    def read(self, value: object, name: str) -> int:
        with within(name):
            return D100.read(quoted(value).strip("'") if isinstance(value, int) else value)


Power = Annotated[Fraction, one(Amount())]
Velocity = Annotated[int, one(VELOCITY)]
_Names = Annotated[tuple[str, ...], several(NAME, _MOST_ITEMS)]
_Rounds = Annotated[int, one(ROUNDS_AHEAD)]


class EntityTable(Schema):
    name: Name
    power: Power = Fraction(0)
    velocity: Velocity = 1
    focus: Annotated[int, one(FOCUS)] = 1
    efficiency: Annotated[int, one(AN_EFFICIENCY)] = 0
    abilities: Annotated[dict[str, int], by_name(NAME, VELOCITY)] = Field(default_factory=dict)


class ActTable(Schema):
    misplaced = dict.fromkeys(("end", "cancel", "interrupt"), "the round: put it under [[round]], above the acts")

    id: Name
    by: Name
    does: Prose = ""
    using: Name | None = None
    beat: Velocity | None = None
    at: Name | None = None
    against: Name | None = None
    helps: Name | None = None
    rate: Annotated[int, one(PERCENTAGE)] | None = None
    value: Power | None = None
    power: Power | None = None
    prepare: _Rounds = 0
    cool: _Rounds = 0
    continuous: Annotated[bool, one(Flag())] = False
    needs: _Names = ()
    disrupts: Name | None = None
    breaks: Annotated[bool, one(Flag())] = True
    decisive: Annotated[bool, one(Flag())] = False
    rounds_to_win: Annotated[int, one(ROUNDS_TO_WIN)] | None = None
    throw: Annotated[int, one(_Throw())] | None = None
    challenge: Annotated[tuple[int, ...], several(_Throw(), _MOST_THROWS)] = ()


class RoundTable(Schema):
    end: _Names = ()
    power: Annotated[dict[str, Fraction], by_name(NAME, Amount())] = Field(default_factory=dict)
    act: Annotated[tuple[ActTable, ...], tables(ActTable, _MOST_ITEMS, "Acts")] = ()
    cancel: _Names = ()
    interrupt: _Names = ()


class SceneFile(Schema):
    title: Prose = ""
    round_seconds: Annotated[Fraction, one(Amount(above_zero=True))] = ROUND_SECONDS
    entity: Annotated[tuple[EntityTable, ...], tables(EntityTable, ENTITY_LIMIT, "Entities", distinct=True)] = ()
    round: Annotated[tuple[RoundTable, ...], tables(RoundTable, ROUND_LIMIT, "Rounds")] = ()
