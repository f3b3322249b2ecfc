"""A scene's odds, for a person."""

from contextlib import ExitStack
from fractions import Fraction

import click
from rich.cells import cell_len

from rulekeeper.authoring.commands import console, say
from rulekeeper.authoring.words import percent

from ..rules.chances import SceneOdds, scene_odds
from ..rules.script import Script
from ..rules.story import owned
from .columns import fit, width, wrapped

_WIDEST_NAME = 28
_ENDING = len("  then interrupted")
_BAR = 20


def work_out(script: Script, samples: int | None, seed: int | None) -> SceneOdds:
    """If it comes to sampling, a person at a terminal sees a progress bar."""
    screen = console(stderr=True)
    if not screen.is_terminal:
        return scene_odds(script, samples=samples, seed=seed)
    from rich.progress import Progress

    bar = Progress(console=screen, transient=True)
    task = bar.add_task("Too large for exact odds: sampling")
    with ExitStack() as showing:

        def progress(taken: int, of: int) -> None:
            bar.update(task, completed=taken, total=of)
            if taken == 1:
                showing.enter_context(bar)

        return scene_odds(script, samples=samples, seed=seed, progress=progress)


def sampling_note(odds: SceneOdds) -> str:
    return f"{odds.sampling}; --samples narrows it."


def show_odds(script: Script, odds: SceneOdds) -> None:
    columns = width()
    for line in wrapped(f"{script.title or 'A scene'}: the chances of each Act", columns):
        say(line, bold=True)
    names = [cell_len(owned(act)) for round in script.rounds for act in round.acts]
    if not names:
        click.echo("It has no Acts.")
        return
    name_width, sampled = min(max(names), _WIDEST_NAME), set(odds.sampled)
    block = "#" if console().options.ascii_only else "█"
    longest = min(_BAR, columns - name_width - _ENDING - len("    ~100.0%  "))
    for number, round in enumerate(script.rounds, 1):
        if round.acts:
            say(f"\nAnnounced for Round {number:,}", bold=True)
        for act in round.acts:
            name = owned(act)
            for ending, chance in odds.endings(act):
                figure = ("~" if act.id in sampled else "") + percent(chance, 1)
                bar = block * int(chance * longest + Fraction(1, 2))
                click.echo(f"  {fit(name, name_width)}  {ending:<{_ENDING}}{figure:>7}  {bar}".rstrip())
                name = ""
    if sampled:
        click.echo("\n" + "\n".join(wrapped(f"~ {sampling_note(odds)}", columns)))
