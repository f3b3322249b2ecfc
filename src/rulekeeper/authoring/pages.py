"""A game's part of the pages. docs/pages.md lists what its templates may use."""

from rulekeeper.features.pages import Download, Opening, Pages, Screen, Shown, Visit, by_link_only
from rulekeeper.analysis.questions import SAMPLES, Findings, Progress, Question, Subject

__all__ = ["Download", "Opening", "Pages", "Screen", "Shown", "Visit", "by_link_only", "SAMPLES", "Findings", "Progress", "Question", "Subject"]
