import re
from functools import cache

import pytest

from tests.support.examples import BLOCK, ROOT, run_page, scratch_folder  # noqa: F401

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
pytestmark = pytest.mark.usefixtures("scratch_folder")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_the_examples_do_what_the_page_says(page, capsys):
    run_page(page.read_text(encoding="utf-8"), capsys)


@pytest.mark.parametrize(
    "block",
    [
        "console\n$ rulekeeper fools til-win --pool 1 --rolls w\n...\nResult: botch",
        "console\n$ rulekeeper fools til-win --pool many",
        "console\n$ rulekeeper fools til-win --pool 1 --rolls w  # exit 1",
        'py from="examples/house-rules.toml"\nnothing of the kind',
        "python\nprint(1 + 1)  # 3",
        "python\n>>> 1 + 1\n3",
    ],
)
def test_an_example_that_is_wrong_is_caught(block, capsys):
    with pytest.raises(AssertionError):
        run_page(f"```{block}\n```\n", capsys)


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", BLOCK.sub("", page.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    text = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', text):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


GUIDES = sorted(ROOT.glob("docs/play/*.md"))


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.name)
def test_a_guide_has_no_code_and_each_control_that_it_names_is_there(page):
    text = " ".join(page.read_text(encoding="utf-8").split())
    assert "```" not in text
    assert [label for label in re.findall(r"\*\*(.+?)\*\*", text) if label not in words_of_the_product()] == []


@cache
def words_of_the_product():
    sources = (path for path in (ROOT / "src").rglob("*") if path.suffix in (".py", ".html", ".js"))
    return "".join(path.read_text(encoding="utf-8") for path in sources)
