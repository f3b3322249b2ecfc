from rulekeeper.features.pages import *  # noqa
