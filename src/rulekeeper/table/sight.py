from rulekeeper.table.visible import VisibleState as Sight  # noqa
