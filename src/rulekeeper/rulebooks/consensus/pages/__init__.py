"""The round as cards, the story, the report, and the scenario editor."""

from rulekeeper.rulebooks.consensus.files.scenario import shipped, write_scenario
from rulekeeper.rulebooks.consensus.pages.downloads import as_csv, as_markdown
from rulekeeper.rulebooks.consensus.pages.editor import edit
from rulekeeper.rulebooks.consensus.play.report import Report, report
from rulekeeper.rulebooks.pages import Download, Opening, Pages, Screen, Shown, Visit
from rulekeeper.table.fields import Upload


def _report(visit: Visit) -> Report:
    return report(visit.view.name, visit.view.picture, visit.entries())


def _show_story(visit: Visit) -> Shown:
    return Shown("consensus/story.html", {"report": _report(visit)})


def _show_report(visit: Visit) -> Shown | Download:
    found = _report(visit)
    match visit.form.get("format"):
        case "md":
            return Download(f"{found.title}.md", lambda: as_markdown(found))
        case "csv":
            return Download(f"{found.title}.csv", lambda: as_csv(found))
        case _:
            return Shown("consensus/report.html", {"report": found})


def _ready_made() -> dict[str, Upload]:
    return {each.title: Upload(f"{name}.toml", write_scenario(each).encode()) for name, each in shipped().items()}


PAGES = Pages(
    package=__name__,
    accent="moss",
    icon="quill",
    picture="consensus/picture.html",
    screens=(
        Screen("story", "The story so far", _show_story),
        Screen("report", "The report", _show_report),
        Screen("scenario", "Write a scenario", edit, listed=lambda sight: sight.is_gm),
    ),
    opening=Opening("scenario", "load-scenario", shipped=_ready_made),
)
