"""The example rulebooks, made findable through their entry points without installing them in the environment."""

import os
import tomllib
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
PACKAGE, AUCTION = EXAMPLES / "classic-challenge", EXAMPLES / "sealed-bids"


def environment_with_it(folder):
    """The variables for a child process in which they are installed."""
    for package in (PACKAGE, AUCTION):
        project = tomllib.loads((package / "pyproject.toml").read_text("utf-8"))["project"]
        (info := folder / f"{project['name'].replace('-', '_')}-1.0.0.dist-info").mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: 1.0.0\n")
        ((group, points),) = project["entry-points"].items()
        lines = "".join(f"{name} = {to}\n" for name, to in points.items())
        (info / "entry_points.txt").write_text(f"[{group}]\n{lines}")
    return {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, [folder, PACKAGE, AUCTION]))}
