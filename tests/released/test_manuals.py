"""The examples of each release's manual keep working. Only the wording of what commands print may change."""

from pathlib import Path

import pytest

from tests.support.examples import run_page, scratch_folder  # noqa: F401

PAGES = sorted(Path(__file__).parent.glob("manual-*/*.md"))


@pytest.mark.usefixtures("scratch_folder")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_a_program_that_follows_a_released_manual_keeps_working(page, capsys):
    run_page(page.read_text(encoding="utf-8"), capsys)
