from rulekeeper.host.view import Page, View  # noqa
from rulekeeper.host import view as _v


def build_view(sight, page):
    return _v.build_view(sight.customs, sight, page)
