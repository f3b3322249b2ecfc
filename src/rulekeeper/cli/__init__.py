"""The `rulekeeper` command. It holds no rule: each test's commands are built from its terms."""

from rulekeeper.cli.process import main

__all__ = ["main"]
