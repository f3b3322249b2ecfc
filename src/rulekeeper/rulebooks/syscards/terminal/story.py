"""A scene's story, for a person."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

import click

from rulekeeper.authoring import Roll, Run, finish
from rulekeeper.authoring.commands import Prompts, say, warn
from rulekeeper.authoring.words import counted, listed

from ..rules.act import Result
from ..rules.amounts import written
from ..rules.facts import ActRefused, PassedOver, RoundOpened
from ..rules.record import PlayedScene
from ..rules.scene import Scene
from ..rules.script import Script
from ..rules.story import RoundStory, Story, owned, warning
from .columns import hanging, width, wrapped

_MOST_PLACES = 9


def ask_for_throws(script: Script) -> PlayedScene:
    run, prompts = Run(script.start()), Prompts()
    seen = 0

    def throw(run: Run[Scene], roll: Roll[Scene]) -> None:
        nonlocal seen
        if began := [fact for fact in run.facts[seen:] if isinstance(fact, RoundOpened)]:
            click.echo(f"Round {began[-1].round:,}", err=True)
        seen = len(run.facts)
        prompts.throw(run, roll)

    finish(run, throw)
    return PlayedScene.of(script, run)


def give_warnings(record: PlayedScene) -> None:
    acts = {id: fate.act for id, fate in record.acts.items()}
    for fact in record.facts:
        if isinstance(fact, ActRefused | PassedOver):
            warn(f"Round {fact.round:,}: {warning(fact, acts)}")


def tell(record: PlayedScene) -> None:
    columns = width()
    for line in wrapped(record.script.title or "A scene", columns):
        say(line, bold=True)
    click.echo("\n".join(wrapped(_setting(record), columns)))
    places = _places(record)
    for quiet, group in groupby(Story().chapters(record.facts), lambda chapter: not chapter.lines):
        chapters = list(group)
        for chapter in chapters[:1] if quiet else chapters:
            first, last = chapter.began.round, chapters[-1].began.round if quiet else chapter.began.round
            say(f"\nRound {first:,}" if first == last else f"\nRounds {first:,} to {last:,}", bold=True)
            click.echo("  Nothing changes." if quiet else "\n".join(_lines(chapter, places, columns)))
    click.echo("\n" + "\n".join(wrapped(" ".join(_ending(record)), columns)))


def _setting(record: PlayedScene) -> str:
    scene = record.script.opening
    beat = f", and a beat of the fastest Entity {written(scene.beat_seconds)} s" if scene.cast.top_velocity > 1 else ""
    return f"A Round lasts {written(scene.round_seconds)} s{beat}."


def _places(record: PlayedScene) -> int:
    """Enough decimal places for the clock to tell one Action Time from the next."""
    velocities = {1, *(fate.commitment.velocity for fate in record.acts.values() if fate.commitment)}
    steps = [record.script.opening.round_seconds / (2 * velocity) for velocity in velocities]
    enough = (
        places
        for places in range(_MOST_PLACES)
        if all((step * 10**places).denominator == 1 or step * 10**places >= 10 for step in steps)
    )
    return next(enough, _MOST_PLACES)


def _lines(chapter: RoundStory, places: int, columns: int) -> Iterator[str]:
    began = chapter.began
    margin = len(_clock(began.clock + began.seconds, places))
    for time, lines in groupby(chapter.lines, lambda line: line.time):
        stamp = "before" if time is None else _clock(began.clock + time * began.seconds, places)
        for line in lines:
            yield from hanging(f"  {stamp:>{max(margin, len('before'))}}  ", line.text, columns)
            stamp = ""


def _clock(seconds: Fraction, places: int) -> str:
    whole, part = divmod(int(seconds * 10**places + Fraction(1, 2)), 10**places)
    return f"{whole}.{part:0{places}} s" if places else f"{whole} s"


def _ending(record: PlayedScene) -> Iterator[str]:
    closing = record.closing
    yield f"The scene ends after {counted(len(record.script.rounds), 'Round')}, {written(closing.seconds)} s in all."
    standing: Sequence[str] = [owned(each.act) for each in closing.acts if closing.stands(each)]
    pending = [owned(fate.act) for fate in record.acts.values() if fate.result is Result.PENDING]
    for state, acts in (("standing", standing), ("being prepared", pending)):
        if acts:
            yield f"Still {state}: {listed(acts)}."
