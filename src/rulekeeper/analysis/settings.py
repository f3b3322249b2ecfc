"""A test's terms and rulings, as JSON reports them."""

from typing import Any

from rulekeeper.engine.terms import Kind, Many
from rulekeeper.engine.test import Test


def settings(test: Test[Any]) -> dict[str, object]:
    """A test's terms and the rulings in force, for JSON."""
    return {
        "terms": {name: plain(term.kind, test.given[name]) for name, term in test.terms().items()},
        "rules": {switch.name: plain(switch.kind, test.rulings[switch.name]) for switch in test.switches()},
    }


def plain(kind: Kind, value: Any) -> object:
    """A value as JSON can hold it, and as its kind reads it back."""
    if isinstance(kind, Many) and value is not None:
        return [plain(kind.each, item) for item in value]
    return value if value is None or isinstance(value, int) else kind.write(value)
