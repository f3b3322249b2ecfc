"""The top of the tree of commands."""

from functools import partial
from pkgutil import resolve_name

import click

from rulekeeper import __version__
from rulekeeper.cli.commands import COMMANDS
from rulekeeper.cli.groups import UNOFFICIAL, RulebooksGroup
from rulekeeper.cli.play import play_group
from rulekeeper.console.options import example

root = RulebooksGroup(
    "rulekeeper",
    {name: partial(resolve_name, path) for name, path in COMMANDS.items()},
    play_group,
    help="A referee for role-playing games. It settles a test and says why, or gives its exact odds.\n\n"
    f"{UNOFFICIAL} Each rulebook's --help has its credits.",
    epilog=example(
        "roll 2d6+1", "fools til-win --pool 6 --difficulty 2", "odds consensus argue strong --die d6", "rules fools"
    ),
    context_settings={"help_option_names": ["-h", "--help"]},
)
click.version_option(__version__, message="rulekeeper %(version)s")(root)
