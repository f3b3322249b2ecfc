from rulekeeper.table.transaction import Transaction as Turn  # noqa
