"""Make the checkout's `.venv`, and install into it whatever a script needs that is not there yet."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def prepare(*extras: str) -> None:
    """Install the project with these extras, unless that was done since `pyproject.toml` last changed."""
    # The folder is in the stamp because an editable install stops working when the checkout moves.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamps = [VENV / f"installed-{part}" for part in ("rulekeeper", *extras)]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    python = _new_enough_python()
    print("Setting up rulekeeper in .venv. This needs the internet, once, and takes about a minute.", file=sys.stderr)
    target = f".[{','.join(extras)}]" if extras else "."
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target]
    try:
        if not _runs(str(PYTHON), "import pip"):
            subprocess.run([python, "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr, check=True)
        subprocess.run(install, cwd=ROOT, stdout=sys.stderr, check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit("Set-up failed: see above. Check the connection (and on Debian or Ubuntu, install python3-venv).")
    for stamp in stamps:
        stamp.write_text(wanted)


def _new_enough_python() -> str:
    """This one if it will do. The `python3` that comes with macOS is too old, and may stand in front of a newer."""
    if sys.version_info >= OLDEST_PYTHON:
        return sys.executable
    named = (shutil.which(f"python3.{minor}") for minor in range(OLDEST_PYTHON[1], 30))
    for python in filter(None, named):
        if _runs(python, "import venv"):
            return python
    sys.exit("rulekeeper needs Python 3.11 or later: get it from https://www.python.org/downloads/")


def _runs(python: str, code: str) -> bool:
    """Whether this Python is there, is new enough and runs the code."""
    checked = f"import sys; {code}; sys.exit(sys.version_info < {OLDEST_PYTHON})"
    try:
        return not subprocess.call([python, "-c", checked], stderr=subprocess.DEVNULL)
    except OSError:
        return False


def become(*arguments: str) -> None:
    """Hand this process over to the environment's Python."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec. Ctrl+C reaches the child too, so wait for it to finish tidily.
    child = subprocess.Popen(command)
    while True:
        try:
            sys.exit(child.wait())
        except KeyboardInterrupt:
            continue


def enter(script: str, *extras: str) -> None:
    """Start a script again in the environment, unless it is there already, and let it import from `tests`."""
    if Path(sys.prefix).resolve() != VENV.resolve():
        prepare(*extras)
        become(script, *sys.argv[1:])
    sys.path.insert(0, str(ROOT))
