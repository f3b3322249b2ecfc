"""What a release offered stays. A line in `surface/` may be added, with RULEKEEPER_UPDATE=1, and never taken away."""

import os
from pathlib import Path

import pytest

from tests.support import surface

PINNED = Path(__file__).with_name("surface")


@pytest.mark.parametrize("part", ["python", "commands", "routes", "moves", "views", "stored"])
def test_all_that_was_offered_is_still_there_and_nothing_is_offered_by_accident(part, tmp_path):
    offered = set(surface.routes(tmp_path) if part == "routes" else getattr(surface, part)())
    file = PINNED / f"{part}.txt"
    pinned = set(file.read_text("utf-8").splitlines())
    assert sorted(pinned - offered) == [], "a release offered these, so they must keep working"
    if os.environ.get("RULEKEEPER_UPDATE"):
        file.write_text("".join(f"{line}\n" for line in sorted(offered)), "utf-8")
    else:
        assert sorted(offered - pinned) == [], "these are new: pin them only if they are meant to stay for good"
