"""The example rulebook, made findable through its entry point without installing it in the environment."""

import os
import tomllib
from pathlib import Path

PACKAGE = Path(__file__).parents[2] / "examples" / "classic-challenge"


def environment_with_it(folder):
    """The variables for a child process in which it is installed."""
    project = tomllib.loads((PACKAGE / "pyproject.toml").read_text("utf-8"))["project"]
    info = folder / "classic_challenge-1.0.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: {project['version']}\n")
    ((group, points),) = project["entry-points"].items()
    (info / "entry_points.txt").write_text(f"[{group}]\n" + "".join(f"{name} = {to}\n" for name, to in points.items()))
    return {**os.environ, "PYTHONPATH": os.pathsep.join([str(folder), str(PACKAGE)])}
