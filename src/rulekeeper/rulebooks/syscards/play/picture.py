"""A scene as one seat sees it. These field names are public. Power and seconds are exact, so they are text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulekeeper.rulebooks.syscards.play.acts_shown import ActShown, ActsShown
from rulekeeper.rulebooks.syscards.play.board import Board
from rulekeeper.rulebooks.syscards.play.cards.picture import SeenCard, cards_seen
from rulekeeper.rulebooks.syscards.play.drafting import undecided
from rulekeeper.rulebooks.syscards.play.foreground import foreground
from rulekeeper.rulebooks.syscards.play.pieces import Drawn, Figure, Hide, Mode, Numbers, Skill
from rulekeeper.rulebooks.syscards.play.telling import in_seconds
from rulekeeper.rulebooks.syscards.rules.act import Commitment
from rulekeeper.rulebooks.syscards.rules.agenda import Agenda
from rulekeeper.rulebooks.syscards.rules.amounts import written
from rulekeeper.rulebooks.syscards.rules.confrontation import confrontations, rounds_to_win
from rulekeeper.rulebooks.syscards.rules.resolving import Resolver
from rulekeeper.table.seats import Seat
from rulekeeper.table.visible import VisibleState


@dataclass(frozen=True, kw_only=True)
class NumbersShown:
    power: str
    velocity: int
    focus: int
    efficiency: int
    abilities: Sequence[Skill]
    inactive: Sequence[int]
    """The Rounds that it has forfeited."""


@dataclass(frozen=True, kw_only=True)
class EntityShown:
    id: str
    name: str
    seat: str
    player: str
    """The seat's name; empty for an NPC."""
    hide: Hide
    card: str
    numbers: NumbersShown | None
    """None if they are hidden from this seat."""
    undecided: bool
    """Whether its player has yet to say anything for this Round."""
    passed: bool
    foreground: bool
    """False in a crowd, where it has no moves of its own and its Acts no `place`, until it is picked out."""
    acts: Sequence[ActShown]


@dataclass(frozen=True, kw_only=True)
class Side:
    act: str
    entity: str
    name: str
    power: str | None
    """With its helpers'; None if any of that is hidden."""
    rounds_led: int


@dataclass(frozen=True)
class Confrontation:
    sides: tuple[Side, Side]
    rounds_to_win: int


@dataclass(frozen=True, kw_only=True)
class Picture:
    title: str
    mode: Mode
    round: int
    under_way: bool
    seconds: str
    clock: str
    """The same in words: `2 min 3.5 s`."""
    round_seconds: str
    drawn: Drawn
    first_round: int
    """The timeline runs from the start of this Round to the end of `round`."""
    beats: int
    """To a Round: those of the fastest Entity whose numbers this seat knows."""
    entities: Sequence[EntityShown]
    confrontations: Sequence[Confrontation]
    cards: Sequence[SeenCard]


def picture(sight: VisibleState) -> Picture:
    board = sight.once(Board)
    clock, near = board.clock, sight.once(foreground)
    shown = ActsShown(board, near, for_master=sight.is_gm)
    acts = defaultdict(list)
    for act in board.acts.values():
        acts[act.by].append(shown.act(act))
    waiting = undecided(board) if board.drafting else set()
    return Picture(
        title=clock.title,
        mode=clock.mode,
        round=clock.round,
        under_way=clock.under_way,
        seconds=written(clock.seconds),
        clock=in_seconds(clock.seconds),
        round_seconds=written(clock.round_seconds),
        drawn=clock.drawn,
        first_round=shown.first_round,
        beats=board.scene.cast.top_velocity,
        entities=[
            _entity(board, figure, acts[id], undecided=id in waiting, near=id in near)
            for id, figure in board.figures.items()
        ],
        confrontations=list(_confrontations(board)),
        cards=cards_seen(sight),
    )


def _entity(board: Board, figure: Figure, acts: Sequence[ActShown], *, undecided: bool, near: bool) -> EntityShown:
    numbers = board.pieces.find(Numbers, figure.id)
    return EntityShown(
        id=figure.id,
        name=figure.name,
        seat=figure.seat,
        player=board.pieces.get(Seat, figure.seat).name if figure.seat else "",
        hide=figure.hide,
        card=figure.card,
        numbers=_numbers(numbers) if numbers else None,
        undecided=undecided,
        passed=figure.passed == board.clock.round,
        foreground=near,
        acts=acts,
    )


def _numbers(numbers: Numbers) -> NumbersShown:
    return NumbersShown(
        power=written(numbers.power),
        velocity=numbers.velocity,
        focus=numbers.focus,
        efficiency=numbers.efficiency,
        abilities=numbers.abilities,
        inactive=numbers.inactive,
    )


def _confrontations(board: Board) -> Iterator[Confrontation]:
    """With the Powers that are ordered for this Round, as far as this seat knows of them."""
    if not (pairs := list(confrontations(board.opening.scene))):
        return
    resolver = Resolver.at_opening(Agenda(board.opening, ()))
    led = {(each.leader, each.over): each.rounds for each in board.clock.leads}
    hidden = {act.outline.helps or act.id for act in board.going_on if not act.known}

    def side(own: Commitment, other: Commitment) -> Side:
        id = own.act.id
        power = None if id in hidden else written(resolver.power(own))
        name = board.acts[id].outline.name
        return Side(act=id, entity=own.act.by, name=name, power=power, rounds_led=led.get((id, other.act.id), 0))

    for one, other in pairs:
        if board.acts[one.act.id].stands and board.acts[other.act.id].stands:
            yield Confrontation((side(one, other), side(other, one)), rounds_to_win(one.act, other.act))
