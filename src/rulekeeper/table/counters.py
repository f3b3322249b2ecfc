from rulekeeper.features.counters import WIDEST as COUNTER_LIMIT  # noqa
