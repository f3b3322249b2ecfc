"""A referee for role-playing games: settle a test with `resolve`, or get its exact chances with `odds`."""

from rulekeeper.engine.drivers import Outcome, resolve
from rulekeeper.engine.errors import BadInput, RulekeeperError
from rulekeeper.engine.walk import Odds, odds

__version__ = "2.0.0"
__all__ = ["BadInput", "Odds", "Outcome", "RulekeeperError", "odds", "resolve"]
