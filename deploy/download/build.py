"""Building the download: conda-forge's Python, the project and its libraries, frozen by PyInstaller into a folder.

conda-forge's Python is built for old systems, and says which package each of its libraries came from. A system's own
Python would tie the download to that system, and leave its licences to guesswork.
"""

import shutil
from pathlib import Path

from deploy.download.systems import System
from rulekeeper import __version__

HERE = Path(__file__).parent
PYTHON = "3.11"
"""The one that every test runs on. Later ones call parts of Windows that Wine 8 lacks."""


def build(system: System, work: Path, into: Path) -> Path:
    """Returns the archive. `work` is an empty folder."""
    python = system.install_python(work / "python", PYTHON)
    install = (python, "-m", "pip", "install", "--quiet", "--no-warn-script-location", "--only-binary", ":all:")
    system.run(*install, "--no-compile", "--target", libraries := work / "libraries", HERE.parents[1])
    system.run(*install, "pyinstaller>=6.22,<7")
    # Only for its copy of the GPL, which Pebble's licence refers to and does not come with.
    system.run(*install, "--no-deps", "yamllint")
    # Unless they come first on its own path, PyInstaller takes setuptools' copies of some libraries instead.
    freeze = (python, "-m", "PyInstaller", "--log-level", "WARN", HERE / "rulekeeper.spec")
    system.run(*freeze, cwd=work, PYTHONPATH=libraries)
    folder = (work / "dist" / "rulekeeper").rename(work / f"rulekeeper-{__version__}")
    shutil.copy(HERE / "Read me.txt", folder)
    if system.name == "macos":
        shutil.copy(HERE / "Start rulekeeper.command", folder)
    # A ZIP would lose the links between libraries, and the right to run.
    kind = "zip" if system.is_windows else "gztar"
    return Path(
        shutil.make_archive(str(into / f"{folder.name}-{system.name}-{system.machine}"), kind, work, folder.name)
    )
