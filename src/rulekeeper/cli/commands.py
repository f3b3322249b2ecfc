"""The commands that stand beside the rulebooks, as `module:object`, each imported only when it is wanted."""

COMMANDS = {
    "roll": "rulekeeper.cli.roll:roll",
    "odds": "rulekeeper.cli.odds:odds",
    "rules": "rulekeeper.cli.rules:rules",
    "serve": "rulekeeper.cli.serve:serve",
    "table": "rulekeeper.cli.table:table",
}
