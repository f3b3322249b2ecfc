"""The keys that a scene file may have, and the values that each may take."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainValidator, ValidationInfo, model_validator

from rulekeeper.engine.dice import D100
from rulekeeper.engine.errors import BadInput, within
from rulekeeper.engine.terms import Kind, Number, Text
from rulekeeper.engine.words import NAME_LIMIT, quoted
from rulekeeper.files.toml import keyed
from rulekeeper.rulebooks.syscards.rules.act import ROUNDS_AHEAD_LIMIT
from rulekeeper.rulebooks.syscards.rules.amounts import Amount
from rulekeeper.rulebooks.syscards.rules.beats import VELOCITY_LIMIT
from rulekeeper.rulebooks.syscards.rules.entity import FOCUS_LIMIT
from rulekeeper.rulebooks.syscards.rules.rate import PERCENTAGE
from rulekeeper.rulebooks.syscards.rules.scene import ROUND_SECONDS
from rulekeeper.rulebooks.syscards.rules.switches import AN_EFFICIENCY

_MOST_THROWS = 100


class _Name(Text):
    def read(self, value: object, name: str) -> str:
        numbered = isinstance(value, int) and not isinstance(value, bool) and abs(value) < 10**NAME_LIMIT
        if not (text := " ".join(super().read(str(value) if numbered else value, name).split())):
            raise BadInput(f"{name} is empty")
        return text


class _Flag(Kind):
    spelling = "true or false"

    def read(self, value: object, name: str) -> bool:
        if not isinstance(value, bool):
            raise BadInput(f"{name} must be {self.spelling}, without quotes, not {quoted(value)}")
        return value


class _Throw(Kind):
    spelling = D100.spelling

    def read(self, value: object, name: str) -> int:
        with within(name):
            return D100.read(quoted(value).strip("'") if isinstance(value, int) else value)


def _as(kind: Kind) -> PlainValidator:
    def read(value: object, info: ValidationInfo) -> Any:
        whole = isinstance(value, Decimal) and isinstance(kind, Number) and re.fullmatch(r"-?\d+\.0+", str(value))
        return kind.read(str(value).partition(".")[0] if whole else value, info.field_name or "it")

    return PlainValidator(read)


def _listed(value: object) -> object:
    """A lone item stands for a list of one."""
    return value if isinstance(value, list) else [value]


def _few(throws: object) -> object:
    if isinstance(throws, list) and len(throws) > _MOST_THROWS:
        raise BadInput(f"challenge has too many throws: the limit is {_MOST_THROWS}")
    return _listed(throws)


Name = Annotated[str, _as(_Name(NAME_LIMIT))]
Names = Annotated[tuple[Name, ...], BeforeValidator(_listed)]
Prose = Annotated[str, _as(Text())]
Flag = Annotated[bool, _as(_Flag())]
Power = Annotated[Fraction, _as(Amount())]
Throw = Annotated[int, _as(_Throw())]
Velocity = Annotated[int, _as(Number(1, VELOCITY_LIMIT))]
Rounds = Annotated[int, _as(Number(0, ROUNDS_AHEAD_LIMIT))]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: object) -> object:
        if not isinstance(table, dict):
            raise BadInput(f"expected a table of keys and values, not {quoted(table)}")
        keys = cls.model_fields
        # In TOML a key that follows an act's heading is the act's, however it is set out.
        if cls is ActTable and (stray := next((key for key in ("end", "cancel", "interrupt") if key in table), None)):
            raise BadInput(f"'{stray}' belongs to the round: put it straight under [[round]], above the acts")
        return keyed(table, keys)


class EntityTable(_Table):
    name: Name
    power: Power = Fraction(0)
    velocity: Velocity = 1
    focus: Annotated[int, _as(Number(0, FOCUS_LIMIT))] = 1
    efficiency: Annotated[int, _as(AN_EFFICIENCY)] = 0
    abilities: dict[Name, Velocity] = {}


class ActTable(_Table):
    id: Name
    by: Name
    does: Prose = ""
    using: Name | None = None
    beat: Velocity | None = None
    at: Name | None = None
    against: Name | None = None
    helps: Name | None = None
    rate: Annotated[int, _as(PERCENTAGE)] | None = None
    value: Power | None = None
    power: Power | None = None
    prepare: Rounds = 0
    cool: Rounds = 0
    continuous: Flag = False
    needs: Names = ()
    disrupts: Name | None = None
    breaks: Flag = True
    decisive: Flag = False
    rounds_to_win: Annotated[int, _as(Number(1, ROUNDS_AHEAD_LIMIT))] | None = None
    throw: Throw | None = None
    challenge: Annotated[tuple[Throw, ...], BeforeValidator(_few)] = ()


class RoundTable(_Table):
    end: Names = ()
    power: dict[Name, Power] = {}
    act: Annotated[tuple[ActTable, ...], BeforeValidator(_listed)] = ()
    cancel: Names = ()
    interrupt: Names = ()


class SceneFile(_Table):
    title: Prose = ""
    round_seconds: Annotated[Fraction, _as(Amount(above_zero=True))] = ROUND_SECONDS
    entity: Annotated[tuple[EntityTable, ...], BeforeValidator(_listed)] = ()
    round: Annotated[tuple[RoundTable, ...], BeforeValidator(_listed)] = ()
