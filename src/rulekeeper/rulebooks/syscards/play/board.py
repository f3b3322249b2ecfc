"""The pieces of a scene, read as the rules' own `Scene` and `Announcements`.

Read from a sight, whatever is hidden has a stand-in: an Entity of Velocity 1 and no Power, an Act with no terms. So
what is worked out for a player, a refusal or a timeline, cannot depend on a secret.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from rulekeeper.engine.words import fold, quoted
from rulekeeper.rulebooks.syscards.play.pieces import (
    ActSeen,
    ActTerms,
    ActTiming,
    Clock,
    Echo,
    Figure,
    Held,
    Mode,
    Numbers,
    Order,
    Ordering,
    Outline,
    Plan,
    Playing,
    Terms,
)
from rulekeeper.rulebooks.syscards.rules.act import Act, Commitment, Past, Result
from rulekeeper.rulebooks.syscards.rules.announcing import Opening, announce
from rulekeeper.rulebooks.syscards.rules.entity import FOCUS_LIMIT, Ability, Cast, Entity
from rulekeeper.rulebooks.syscards.rules.scene import Announcements, Cooling, Forfeit, Lead, NewPower, Scene
from rulekeeper.rulebooks.syscards.rules.switches import Rulings
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.pieces import Pieces
from rulekeeper.table.seats import Settings
from rulekeeper.table.visible import VisibleState

_NOTHING_HELD = Held(1, 1, Fraction(0))


@dataclass(frozen=True)
class LiveAct:
    """An Act's pieces, together."""

    seen: ActSeen
    detail: ActTerms
    known: bool = True
    """False if `detail` is a stand-in."""

    @classmethod
    def drafted(cls, id: str, by: str, round: int, plan: Plan) -> "LiveAct":
        return cls(ActSeen(id, by, round, plan.outline), ActTerms(id, plan.terms))

    def following(self, plan: Plan) -> "LiveAct":
        return LiveAct(replace(self.seen, outline=plan.outline), replace(self.detail, terms=plan.terms))

    @property
    def id(self) -> str:
        return self.seen.id

    @property
    def by(self) -> str:
        return self.seen.by

    @property
    def outline(self) -> Outline:
        return self.seen.outline

    @property
    def terms(self) -> Terms:
        return self.detail.terms

    @property
    def held(self) -> Held:
        return self.detail.held or _NOTHING_HELD

    @property
    def plan(self) -> Plan:
        return Plan(self.outline, self.terms)

    @property
    def helper(self) -> bool:
        return bool(self.outline.helps or (self.outline.echo and self.outline.echo.helps))

    @property
    def happened(self) -> bool:
        return self.seen.result is Result.DONE and not self.outline.continuous

    @property
    def stands(self) -> bool:
        return self.seen.result is Result.DONE and self.outline.continuous and not self.seen.stop


class Board:
    """`trying` holds drafts and orders to read as if they had been put down."""

    def __init__(self, pieces: Pieces, trying: Sequence[LiveAct | Order] = ()) -> None:
        self.pieces = pieces
        self.clock = pieces.get(Clock)
        self._trying = trying

    @property
    def drafting(self) -> bool:
        return self.clock.mode is Mode.ACTION and not self.clock.under_way

    @cached_property
    def everyone(self) -> Mapping[str, Figure]:
        """With those who have retired."""
        return {figure.id: figure for figure in self.pieces.all(Figure)}

    @cached_property
    def figures(self) -> Mapping[str, Figure]:
        return {id: figure for id, figure in self.everyone.items() if not figure.retired}

    def played_by(self, sight: VisibleState) -> Mapping[str, Figure]:
        """The Master may act for any Entity."""
        figures = self.figures.items() if sight.plays else ()
        return {id: each for id, each in figures if sight.is_gm or each.seat == sight.seat.id}

    @cached_property
    def acts(self) -> Mapping[str, LiveAct]:
        """In the order announced. Drafts for later Rounds wait unseen: a scene file or a void can leave some."""
        kept = [self._joined(seen) for seen in self.pieces.all(ActSeen) if seen.round <= self.clock.round]
        return {act.id: act for act in (*kept, *self._trying) if isinstance(act, LiveAct)}

    @cached_property
    def drafts(self) -> Sequence[LiveAct]:
        """This Round's Acts, which are announced once it is under way."""
        return [act for act in self.acts.values() if act.seen.round == self.clock.round]

    @cached_property
    def going_on(self) -> Sequence[LiveAct]:
        """Earlier Rounds' Acts that were standing or being prepared as this one opened."""
        return [act for act in self.acts.values() if act.seen.round < self.clock.round and not act.seen.over]

    @cached_property
    def orders(self) -> Sequence[Order]:
        given = {each.id: each for each in (*self.pieces.all(Order), *self._trying) if isinstance(each, Order)}
        return [each for each in given.values() if each.round == self.clock.round and each.act in self.acts]

    @property
    def next_drafted(self) -> int | None:
        """The first later Round for which something is waiting."""
        waiting: list[ActSeen | Order] = [*self.pieces.all(ActSeen), *self.pieces.all(Order)]
        return min((each.round for each in waiting if each.round > self.clock.round), default=None)

    def called(self, act: LiveAct) -> str:
        return f"{self.everyone[act.by].name}'s {act.outline.name}"

    def is_open(self, act: LiveAct) -> bool:
        """Whether everyone knows of it."""
        placed = self.pieces.placed(ActSeen.kind, act.id)
        return placed is not None and placed.audience == PUBLIC

    def named_by(self, act: LiveAct) -> LiveAct | None:
        """The Act that it opposes or helps, if there is one to be seen."""
        if echo := act.outline.echo:
            found = self._by_name.get((echo.by, fold(echo.name)))
            return None if found is act else found
        return self.acts.get(act.outline.against or act.outline.helps)

    def bound(self, act: LiveAct) -> Outline:
        """Its outline, naming just what is there."""
        other = named.id if (named := self.named_by(act)) else ""
        there = self.figures if act.seen.round == self.clock.round else self.everyone
        at = act.outline.at if act.outline.at in there else ""
        against, helps = ("", other) if act.helper else (other, "")
        if (at, against, helps, None) == (act.outline.at, act.outline.against, act.outline.helps, act.outline.echo):
            return act.outline
        return replace(act.outline, at=at, against=against, helps=helps, echo=None)

    def plan_of(self, act: LiveAct) -> Plan:
        """The Act as it would be done again."""
        named = self.named_by(act)
        echo = Echo(named.by, named.outline.name, act.helper) if named and self.is_open(named) else act.outline.echo
        return Plan(replace(act.outline, against="", helps="", echo=echo), act.terms)

    def entity(self, figure: Figure) -> Entity:
        if (numbers := self.pieces.find(Numbers, figure.id)) is None:
            return Entity(figure.name, focus=FOCUS_LIMIT)
        abilities = tuple(Ability(each.name, each.velocity) for each in numbers.abilities)
        return Entity(figure.name, numbers.power, numbers.velocity, numbers.focus, numbers.efficiency, abilities)

    def act(self, act: LiveAct) -> Act:
        outline, terms = self.bound(act), act.terms
        return Act(
            act.id,
            self.everyone[act.by].name,
            does=outline.does,
            using=terms.using or None,
            beat=terms.beat,
            at=self.everyone[outline.at].name if outline.at else None,
            against=outline.against or None,
            helps=outline.helps or None,
            rate=terms.rate,
            value=terms.value,
            power=terms.power,
            prepare=terms.prepare,
            cool=terms.cool,
            continuous=outline.continuous,
            needs=terms.needs,
            disrupts=terms.disrupts or None,
            breaks=terms.breaks,
            decisive=terms.decisive,
            rounds_to_win=outline.rounds_to_win,
        )

    def commitment(self, act: LiveAct) -> Commitment:
        """For an Act that has been announced."""
        held = act.held
        tale = bool((timing := self.pieces.find(ActTiming, act.id)) and timing.tale)
        return Commitment(self.act(act), act.seen.round + act.terms.prepare, held.beat, held.velocity, held.power, tale)

    @cached_property
    def scene(self) -> Scene:
        """As it stood before this Round."""
        clock, playing = self.clock, self.pieces.find(Playing)
        over = [act for act in self.acts.values() if act.seen.over]
        numbers = [each for each in self.pieces.all(Numbers) if each.id in self.figures]
        rules = self.pieces.get(Settings).rules
        return Scene(
            Cast(tuple(map(self.entity, self.figures.values()))),
            Rulings(playing.efficiency, playing.tale_ratio) if playing else Rulings.of(rules),
            clock.round_seconds,
            clock.round,
            clock.seconds,
            acts=tuple(map(self.commitment, self.going_on)),
            cooling=tuple(
                Cooling(act.id, self.everyone[act.by].name, act.detail.cools_until)
                for act in over
                if act.detail.cools_until >= clock.round and act.by in self.figures
            ),
            forfeits=tuple(Forfeit(self.figures[each.id].name, round) for each in numbers for round in each.inactive),
            leads=tuple(Lead(each.leader, each.over, each.rounds) for each in clock.leads),
            past=tuple(Past(act.id, act.held.velocity, act.helper, act.happened) for act in over),
        )

    @cached_property
    def announcements(self) -> Announcements:
        def ordered(order: Ordering) -> tuple[str, ...]:
            return tuple(each.act for each in self.orders if each.order == order)

        return Announcements(
            end=ordered("end"),
            power=tuple(NewPower(each.act, each.power) for each in self.orders if each.power is not None),
            acts=tuple(map(self.act, self.drafts)),
            cancel=ordered("cancel"),
            interrupt=ordered("interrupt"),
        )

    @cached_property
    def opening(self) -> Opening:
        return announce(self.scene, self.announcements)

    @cached_property
    def refusals(self) -> Mapping[str, str]:
        """By the Act's id, what the rules would not allow if the Round started now."""
        return {id: self.worded(id, reason) for id, reason in self.opening.refusals.items()}

    def worded(self, act: str, reason: str) -> str:
        """A refusal quotes by its id the Act that this one names."""
        named = self.named_by(self.acts[act])
        return (
            reason.replace(quoted(named.id), self.called(named) if self.is_open(named) else "it") if named else reason
        )

    @cached_property
    def _by_name(self) -> Mapping[tuple[str, str], LiveAct]:
        open_to = [act for act in self.acts.values() if not act.seen.over and not act.helper]
        return {(act.by, fold(act.outline.name)): act for act in open_to}

    def _joined(self, seen: ActSeen) -> LiveAct:
        if detail := self.pieces.find(ActTerms, seen.id):
            return LiveAct(seen, detail)
        # Nobody can tell how long another will go on preparing.
        due = seen.result_round or self.clock.round + (seen.round < self.clock.round)
        return LiveAct(seen, ActTerms(seen.id, Terms(prepare=due - seen.round)), known=False)
