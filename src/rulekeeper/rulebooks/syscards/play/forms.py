"""The fields of an Entity and of an Act, and reading them back."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.terms import Number, Text
from rulekeeper.engine.words import NAME_LIMIT, fold, quoted
from rulekeeper.rulebooks.syscards.play.board import Board, LiveAct
from rulekeeper.rulebooks.syscards.play.pieces import Figure, Outline, Plan, Terms
from rulekeeper.rulebooks.syscards.rules.act import ROUNDS_AHEAD_LIMIT
from rulekeeper.rulebooks.syscards.rules.amounts import Amount, written
from rulekeeper.rulebooks.syscards.rules.beats import VELOCITY_LIMIT
from rulekeeper.rulebooks.syscards.rules.entity import FOCUS_LIMIT, Ability, Entity
from rulekeeper.rulebooks.syscards.rules.rate import PERCENTAGE
from rulekeeper.rulebooks.syscards.rules.switches import AN_EFFICIENCY
from rulekeeper.table.fields import Choice, Field, named_choices, prose
from rulekeeper.table.seats import Role, seated
from rulekeeper.table.visible import VisibleState

BLANK = Plan(Outline(""), Terms())
_VELOCITY = Number(1, VELOCITY_LIMIT)
_ABILITY = re.compile(r"(.*?[^\s:=])[\s:=]+([0-9]+)")


def seat_field(sight: VisibleState) -> Field:
    choices = named_choices(seated(sight, Role.PLAYER))
    return Field("seat", "choice", "Played by", required=False, choices=choices, help="Leave it blank for an NPC.")


def act_choices(board: Board, acts: Iterable[LiveAct]) -> list[Choice]:
    return [Choice(act.id, board.called(act)) for act in acts]


def entity_fields(entity: Entity) -> list[Field]:
    abilities = "\n".join(f"{each.name}: {each.velocity}" for each in entity.abilities)
    return [
        Field("name", "text", "Name", default=entity.name or None),
        Field("power", "text", "Power", default=written(entity.power)),
        _number("velocity", "Velocity", _VELOCITY, default=entity.velocity),
        _number("focus", "Focus", Number(0, FOCUS_LIMIT), default=entity.focus),
        _number("efficiency", "Efficiency", AN_EFFICIENCY, default=entity.efficiency),
        prose(
            "abilities",
            "Abilities",
            default=abilities,
            required=False,
            folded=True,
            help="Skills or Zones with a Velocity of their own, one to a line: 'Flash step: 3'.",
        ),
    ]


def read_entity(name: str, power: str, velocity: int, focus: int, efficiency: int, abilities: str) -> Entity:
    found: dict[str, Ability] = {}
    for line in filter(None, (" ".join(line.split()) for line in abilities.splitlines())):
        if len(line) > 2 * NAME_LIMIT or not (parts := _ABILITY.fullmatch(line)):
            raise BadInput(f"write each ability with its Velocity, as 'Flash step: 3', not {quoted(line)}")
        if fold(parts[1]) in found:
            raise BadInput(f"the ability {quoted(parts[1])} is given twice")
        ability = Text(NAME_LIMIT).read(parts[1], "an ability's name")
        found[fold(ability)] = Ability(ability, _VELOCITY.read(parts[2], f"the Velocity of {quoted(ability)}"))
    return Entity(name, Amount().read(power, "Power"), velocity, focus, efficiency, tuple(found.values()))


class ActForm:
    """What a player says of an Act. Its lists are made once, for however many offers."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._targets = named_choices(board.figures.values())
        self._others = act_choices(board, [act for act in (*board.going_on, *board.drafts) if not act.helper])

    def fields(self, plan: Plan, actors: Iterable[Figure], own: str = "") -> list[Field]:
        outline, terms = plan.outline, plan.terms
        others = [choice for choice in self._others if choice.value != own]
        abilities = {each.name: None for actor in actors for each in self._board.entity(actor).abilities}
        skills = [Choice(name, name) for name in abilities]
        rare: dict[str, Any] = {"required": False, "folded": True}
        return [
            Field("name", "text", "Act", default=outline.name or None, help="In a few words: 'Shield bash'."),
            _pick("at", "At", outline.at, self._targets),
            _pick("against", "Against", outline.against, others),
            _pick("using", "Using", terms.using, skills),
            Field("continuous", "flag", "Continuous: it stands until it is stopped", default=outline.continuous),
            _amount(
                "power", "Power", terms.power, folded=True, help="Left blank, it takes a share of all that is free."
            ),
            _pick("helps", "Helps", outline.helps, others, folded=True),
            _number("beat", "Beat", _VELOCITY, default=terms.beat, help="Left blank, the earliest with room.", **rare),
            prose("does", "How it looks", default=outline.does, **rare),
            prose("needs", "Elements that it needs", default="\n".join(terms.needs), help="One to a line.", **rare),
            Field("disrupts", "text", "Element that it disrupts", default=terms.disrupts, **rare),
            Field("breaks", "flag", "It breaks a standing Act that it gets through", default=terms.breaks, folded=True),
        ]


def read_act(plan: Plan, values: Mapping[str, Any]) -> Plan:
    """The plan with what an `ActForm` held."""
    outline = {name: values[name] for name in ("name", "does", "at", "against", "helps", "continuous")}
    terms = {name: values[name] for name in ("using", "beat", "disrupts", "breaks")}
    needs = (Text(NAME_LIMIT).read(" ".join(line.split()), "an Element") for line in values["needs"].splitlines())
    if values["against"] and values["helps"]:
        raise BadInput("an Act that helps one Act cannot be against another")
    return Plan(
        replace(plan.outline, echo=None, **outline),
        replace(plan.terms, power=_read_amount(values["power"], "Power"), needs=tuple(filter(None, needs)), **terms),
    )


def rate_field(terms: Terms) -> Field:
    help = "Left blank, it needs no throw."
    return _number("rate", "Rate", PERCENTAGE, default=terms.rate, required=False, help=help)


def master_fields(plan: Plan, *, announced: bool = False) -> list[Field]:
    """What only the Master sets. The Rounds that an Act takes up are fixed once it is announced."""
    terms, rounds = plan.terms, Number(0, ROUNDS_AHEAD_LIMIT)
    to_win = Number(1, ROUNDS_AHEAD_LIMIT)
    taken_up = [
        _number("prepare", "Rounds to prepare", rounds, default=terms.prepare, folded=True),
        _number("cool", "Rounds to cool", rounds, default=terms.cool, folded=True),
    ]
    return [
        rate_field(terms),
        _amount("value", "Necessary Value", terms.value, folded=True),
        *([] if announced else taken_up),
        _number(
            "rounds_to_win",
            "Rounds that win a Confrontation",
            to_win,
            default=plan.outline.rounds_to_win,
            required=False,
            folded=True,
        ),
        Field("decisive", "flag", "Priority settles it, with no Confrontation", default=terms.decisive, folded=True),
    ]


def read_terms(plan: Plan, values: Mapping[str, Any]) -> Plan:
    """The plan with what `master_fields` held."""
    terms = {name: values[name] for name in ("rate", "prepare", "cool", "decisive") if name in values}
    return Plan(
        replace(plan.outline, rounds_to_win=values["rounds_to_win"]),
        replace(plan.terms, value=_read_amount(values["value"], "the Necessary Value"), rated=True, **terms),
    )


def _number(name: str, label: str, kind: Number, **options: Any) -> Field:
    return Field(name, "number", label, least=kind.least, most=kind.most, **options)


def _amount(name: str, label: str, amount: Fraction | None, **options: Any) -> Field:
    return Field(name, "text", label, default=None if amount is None else written(amount), required=False, **options)


def _read_amount(typed: str, name: str) -> Fraction | None:
    return Amount().read(typed, name) if typed else None


def _pick(name: str, label: str, value: str, choices: Sequence[Choice], *, folded: bool = False) -> Field:
    default = value if any(choice.value == value for choice in choices) else None
    return Field(name, "choice", label, default=default, required=False, choices=choices, folded=folded or not choices)
