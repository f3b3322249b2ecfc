"""`rulekeeper table`: the tables in the data folder. None of this needs the server, or minds if it is running."""

from functools import partial
from pkgutil import resolve_name

from rulekeeper.cli.groups import LazyGroup
from rulekeeper.console.options import example

_COMMANDS = {
    "list": "rulekeeper.cli.table_reading:list_tables",
    "show": "rulekeeper.cli.table_reading:show",
    "export": "rulekeeper.cli.table_keeping:export_table",
    "import": "rulekeeper.cli.table_keeping:import_file",
    "verify": "rulekeeper.cli.table_keeping:verify_table",
    "fairness": "rulekeeper.cli.fairness:fairness",
}

table = LazyGroup(
    "table",
    {name: partial(resolve_name, path) for name, path in _COMMANDS.items()},
    help="List, show, export, import and verify tables.\n\n"
    "A TABLE is named by its name, its id or the path of its file. All of these work while a server is running.",
    epilog=example("table list", 'table export "Friday night" --output friday.md'),
)
