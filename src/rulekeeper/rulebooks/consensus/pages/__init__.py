"""The round as cards, the story with its report, and the scenario editor."""

from rulekeeper.authoring.moves import Cue, Upload
from rulekeeper.authoring.pages import Download, Opening, Pages, QuickStart, Screen, Shown, Visit, by_link_only

from ..files.scenario_file import as_file, shipped
from ..moves.scenarios import is_unbegun
from ..view.report import game_report
from . import views
from .downloads import as_csv, as_markdown
from .editor import edit

_WRITERS = {"md": as_markdown, "csv": as_csv}


def _show_report(visit: Visit) -> Shown | Download:
    if (suffix := visit.form.get("format", "")) not in _WRITERS:
        return Shown("consensus/report.html")
    report = game_report(visit.seen)
    return Download(f"{report.title}.{suffix}", lambda: _WRITERS[suffix](report))


def _ready_made() -> dict[str, Upload]:
    return {each.title: Upload(*as_file(each)) for each in shipped().values()}


PAGES = Pages(
    package=__name__,
    accent="moss",
    icon="quill",
    table="consensus/table.html",
    views=views,
    gist=views.gist,
    screens=(
        Screen("report", "The story so far", _show_report),
        Screen("scenario", "Write a scenario", edit, listed=lambda seen: seen.is_gm and is_unbegun(seen)),
        Screen("briefs", "Print the briefs", lambda _: Shown("consensus/briefs.html"), listed=by_link_only),
    ),
    markdown=("argument", "reason", "story", "brief", "briefing", "draft", "lodged", "opened"),
    unlisted=("ask", "report", "add-counter"),
    opening=Opening("scenario", "load-scenario", shipped=_ready_made),
    first_moves=[Cue("", "style", {"die": "d6"})],
    quick_starts=[QuickStart("Play alone", [Cue("", "gm")])],
)
