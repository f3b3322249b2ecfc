"""SysCards' own commands. This is loaded for every SysCards command, so each imports what it needs."""

import gc
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from rulekeeper.authoring import within
from rulekeeper.authoring.commands import (
    Terminal,
    check_dice_flags,
    example,
    house_rule_options,
    house_rules,
    json_option,
    print_json,
    seed_option,
    warn,
)

from .. import RULEBOOK

if TYPE_CHECKING:
    from ..rules.script import Script


@click.command("scene", epilog=example("syscards scene examples/scenes/duel.toml --seed 1"))
@click.argument("file")
@seed_option
@click.option("--rolls", metavar="A,B,...", help="Real throws, for those that the file does not give.")
@click.option("--ask", is_flag=True, help="Prompt for each throw that the file does not give.")
@house_rule_options
@json_option
def scene(
    file: str,
    seed: int | None,
    rolls: str | None,
    ask: bool,
    rule: Sequence[str],
    rules_file: str | None,
    as_json: bool,
) -> None:
    """Play a scene from a TOML file, Round by Round.

    Tells its story and draws its timeline. Throws that the file does not give are rolled.
    """
    from ..rules.record import play_scene
    from . import story

    check_dice_flags(seed, rolls, ask)
    gc.disable()  # All that is made is kept to the end, and looking through it takes a fifth of a long scene's time.
    click.get_current_context().call_on_close(gc.enable)
    script = _script(file, rule, rules_file)
    record = story.ask_for_throws(script) if ask else play_scene(script, rolls=rolls, seed=seed)
    story.give_warnings(record)
    if as_json:
        print_json(record.as_json())
        return
    from .timeline import draw_timeline

    story.tell(record)
    draw_timeline(record)


@click.command("scene", epilog=example("odds syscards scene examples/scenes/duel.toml"))
@click.argument("file")
@click.option("--samples", metavar="N", help="How many plays to sample, if the scene is too large for exact odds.")
@seed_option
@house_rule_options
@json_option
def odds_of_scene(
    file: str, samples: str | None, seed: int | None, rule: Sequence[str], rules_file: str | None, as_json: bool
) -> None:
    """The chances of each Act in a scene file.

    Throws that the file gives are taken as given. Whatever is too large for exact odds is sampled, and says so.
    """
    from rulekeeper.authoring import SAMPLES

    from .odds import sampling_note, show_odds, work_out

    plays = None if samples is None else SAMPLES.read(samples, "samples")
    script = _script(file, rule, rules_file)
    odds = work_out(script, plays, seed)
    if as_json:
        if odds.sampled:
            warn(sampling_note(odds))
        print_json(odds.as_json())
    else:
        show_odds(script, odds)


@click.command("deck", epilog=example("syscards deck examples/decks/saltmarsh-gate.toml --as csv"))
@click.argument("file")
@click.option(
    "--as", "format", type=click.Choice(["csv", "toml"], case_sensitive=False), help="Print it in this format."
)
def deck(file: str, format: str | None) -> None:
    """Check a deck of cards, or convert it.

    Reads CSV, TSV, xlsx, xls, ods or TOML, and lists its cards or names its faults.
    """
    from .deck import check_deck

    check_deck(file, format)


def _script(file: str, rule: Sequence[str], rules_file: str | None) -> "Script":
    from rulekeeper.authoring.commands import read_file

    from ..files.scene import read_scene

    rules = house_rules(RULEBOOK, rule, rules_file)
    with within(file):
        script = read_scene(read_file(file))
    return script.under(rules)


TERMINAL = Terminal(commands=[scene, deck], odds_commands=[odds_of_scene])
