"""The fields of an Entity and of an Act, which several moves share."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from rulekeeper.authoring import BadInput, Text
from rulekeeper.authoring.moves import PROSE, Ask, Choice, Fields, Form, pick
from rulekeeper.authoring.state import Seat, VisibleState, players
from rulekeeper.authoring.words import NAME_LIMIT, fold, quoted

from ..rules.act import ROUNDS_AHEAD, ROUNDS_TO_WIN
from ..rules.amounts import Amount, written
from ..rules.entity import FOCUS, VELOCITY, Ability, Entity
from ..rules.rate import PERCENTAGE
from ..rules.switches import AN_EFFICIENCY
from ..state.pieces import Hide, LiveEntity, Outline, PlannedTerms
from ..state.scene import LiveAct, scene_of

_ABILITY = re.compile(r"(.*?[^\s:=])[\s:=]+([0-9]+)")
_ABILITIES_HELP = "Skills or Zones with a Velocity of their own, one to a line: 'Flash step: 3'."
_ELEMENT_HELP = "In your own words, such as 'its grip'. The Master says whether an Act needs it."
_HIDES = [
    pick(Hide.ALL, "Its numbers and Acts", "Its Acts are told when the Round starts."),
    pick(Hide.NUMBERS, "Its numbers", "Everyone sees its Acts in time to answer them."),
    pick(Hide.NOTHING, "Nothing", "Everyone sees all of it."),
]
_HIDE_HELP = "With none, an NPC's numbers and Acts are hidden, and a player's are not."
RATE_HELP = "The throw must reach it, so higher is harder. With none, there is no throw."


def present(seen: VisibleState) -> Iterable[LiveEntity]:
    return scene_of(seen).entities.values()


Hiding = Annotated[Hide | None, Ask("Hide from the players", among=_HIDES, folded=True, help=_HIDE_HELP)]
Player = Annotated[Seat | None, Ask("Played by", among=players, help="With none, it is an NPC.")]
Target = Annotated[str, Ask("At", among=present)]


class EntityFields(Fields):
    name: Annotated[str, Ask("Name")]
    power: Annotated[Fraction, Ask("Power", Amount(), help="The most that it can use in a Round.")] = Fraction(0)
    velocity: Annotated[int, Ask("Velocity", VELOCITY, help="Action Times in a Round.")] = 1
    focus: Annotated[int, Ask("Focus", FOCUS, help="Things done at once.")] = 1
    efficiency: Annotated[int, Ask("Efficiency", AN_EFFICIENCY, help="Added in a Challenge.")] = 0
    abilities: Annotated[str, Ask("Abilities", PROSE, folded=True, help=_ABILITIES_HELP)] = ""

    def entity(self) -> Entity:
        found: dict[str, Ability] = {}
        for line in _lines(self.abilities):
            if len(line) > 2 * NAME_LIMIT or not (parts := _ABILITY.fullmatch(line)):
                raise BadInput(f"write each ability with its Velocity, as 'Flash step: 3', not {quoted(line)}")
            if fold(name := Text(NAME_LIMIT).read(parts[1], "an ability's name")) in found:
                raise BadInput(f"the ability {quoted(name)} is given twice")
            found[fold(name)] = Ability(name, VELOCITY.read(parts[2], f"the Velocity of {quoted(name)}"))
        return Entity(self.name, self.power, self.velocity, self.focus, self.efficiency, tuple(found.values()))


class ActFields(Fields):
    """What a player says of an Act."""

    name: Annotated[str, Ask("Act", help="In a few words: 'Shield bash'.")]
    at: Target = ""
    against: Annotated[str, Ask("Against")] = ""
    using: Annotated[str, Ask("Using")] = ""
    continuous: Annotated[bool, Ask("Continuous: it stands until it is stopped")] = False
    power: Annotated[str, Ask("Power", folded=True, help="Left blank, it takes a share of all that is free.")] = ""
    helps: Annotated[str, Ask("Helps", folded=True, help="It adds its Power to that Act's.")] = ""
    beat: Annotated[int | None, Ask("Which Action Time", VELOCITY, folded=True, help="Or the first with room.")] = None
    does: Annotated[str, Ask("How it looks", PROSE, folded=True)] = ""
    needs: Annotated[str, Ask("Elements that it needs", PROSE, folded=True, help="One to a line.")] = ""
    disrupts: Annotated[str, Ask("Element that it disrupts", folded=True, help=_ELEMENT_HELP)] = ""
    breaks: Annotated[bool, Ask("It breaks a standing Act that it gets through", folded=True)] = True

    def outline(self, old: Outline) -> Outline:
        if self.against and self.helps:
            raise BadInput("an Act that helps one Act cannot be against another")
        return Outline(
            self.name, self.does, self.at, self.against, self.helps, None, self.continuous, old.rounds_to_win
        )

    def terms(self, old: PlannedTerms) -> PlannedTerms:
        needs = tuple(Text(NAME_LIMIT).read(line, "an Element") for line in _lines(self.needs))
        terms = replace(old, using=self.using, beat=self.beat, disrupts=self.disrupts, breaks=self.breaks)
        return replace(terms, power=_amount(self.power, "Power"), needs=needs)


class MasterFields(Fields):
    """What only the Master sets."""

    rate: Annotated[int | None, Ask("Rate", PERCENTAGE, help=RATE_HELP)] = None
    value: Annotated[str, Ask("Necessary Value", folded=True, help="The Power that it must have.")] = ""
    prepare: Annotated[int, Ask("Rounds to prepare", ROUNDS_AHEAD, folded=True)] = 0
    cool: Annotated[int, Ask("Rounds to cool", ROUNDS_AHEAD, folded=True)] = 0
    rounds_to_win: Annotated[int | None, Ask("Rounds that win a Confrontation", ROUNDS_TO_WIN, folded=True)] = None
    decisive: Annotated[bool, Ask("Priority settles it, with no Confrontation", folded=True)] = False

    def terms(self, old: PlannedTerms) -> PlannedTerms:
        terms = replace(old, rate=self.rate, prepare=self.prepare, cool=self.cool, decisive=self.decisive)
        return replace(terms, value=_amount(self.value, "the Necessary Value"), rated=True)


def offer_choices(form: Form, seen: VisibleState, actors: Sequence[LiveEntity], draft: LiveAct | None = None) -> None:
    """The Acts that an `ActFields` can name, and the abilities that it can use."""
    scene = scene_of(seen)
    named = draft and scene.named_by(draft)
    acts = (act for act in scene.acts.values() if act is named or not (act.status.over or act.helper or act is draft))
    others = [pick(act, scene.called(act)) for act in acts]
    owners = {each.name: actor.name for actor in reversed(actors) for each in scene.entity(actor).abilities}
    abilities = [Choice(name, name, f"{owner}'s" if actors[1:] else "") for name, owner in owners.items()]
    form.set("against", among=others, folded=not others)
    form.set("helps", among=others)
    form.set("using", among=abilities, folded=not abilities)


def start_from_act(form: Form, outline: Outline, terms: PlannedTerms) -> None:
    amounts = {name: written(amount) for name in ("power", "value") if (amount := getattr(terms, name)) is not None}
    form.start_from(outline, terms, amounts, {"needs": "\n".join(terms.needs)})


def _lines(text: str) -> Iterable[str]:
    return filter(None, (" ".join(line.split()) for line in text.splitlines()))


def _amount(typed: str, name: str) -> Fraction | None:
    return Amount().read(typed, name) if typed else None
