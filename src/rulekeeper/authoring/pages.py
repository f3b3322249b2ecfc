"""A game's part of the pages. docs/reference/pages.md lists what its templates may use."""

from rulekeeper.features.pages import Download, Opening, Pages, QuickStart, Screen, Shown, Visit, by_link_only

__all__ = ["Download", "Opening", "Pages", "QuickStart", "Screen", "Shown", "Visit", "by_link_only"]
