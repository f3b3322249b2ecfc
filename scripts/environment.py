"""Make the checkout's `.venv`, and install into it whatever a script needs that is missing or broken."""

import csv
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "src"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
_SITE = "Lib/site-packages" if os.name == "nt" else "lib/python*/site-packages"


def prepare(*extras: str) -> None:
    """Install the project with these extras, unless that was done since `pyproject.toml` last changed and is whole."""
    # The folder is in the stamp because the environment's commands stop working when the checkout moves.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamps = [VENV / f"installed-{part}" for part in ("rulekeeper", *extras)]
    whole = _whole_packages()
    usable = "pip" in whole and _runs(str(PYTHON), "import pip")
    if usable and all(_vouches(stamp, wanted, whole) for stamp in stamps):
        return
    python = _new_enough_python()
    print("Setting up rulekeeper in .venv. This needs the internet, once, and takes about a minute.", file=sys.stderr)
    target = f".[{','.join(extras)}]" if extras else "."
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target]
    try:
        for name, listing in _packages().items():
            if name not in whole:
                shutil.rmtree(listing)  # So that pip installs it again.
        if not usable:
            subprocess.run([python, "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr, check=True)
        subprocess.run(install, cwd=ROOT, stdout=sys.stderr, check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit("Set-up failed: see above. Check the connection (and on Debian or Ubuntu, install python3-venv).")
    # pip writes the whole path here in UTF-8, and Python 3.11 reads it in Windows's code page.
    for link in VENV.glob(f"{_SITE}/*rulekeeper.pth"):
        link.write_text(os.path.relpath(SOURCE, link.parent))
    for stamp in stamps:
        stamp.write_text("\n".join([wanted, *sorted(_whole_packages())]))


def _packages() -> "dict[str, Path]":
    """The folder in which pip lists the files of each."""
    return {folder.name.partition("-")[0]: folder for folder in VENV.glob(f"{_SITE}/*.dist-info")}


def _whole_packages() -> "set[str]":
    """Those with no file missing or cut short, as a cleaner, a virus scanner or a full disk leaves them."""
    return {name for name, folder in _packages().items() if _is_whole(folder)}


def _is_whole(package: Path) -> bool:
    try:
        with (package / "RECORD").open(encoding="utf-8", newline="") as listed:
            files = [(name, int(size)) for name, _, size in csv.reader(listed) if size and name[-4:] != ".pth"]
        return all((package.parent / name).stat().st_size >= size for name, size in files)
    except (OSError, ValueError):
        return False


def _vouches(stamp: Path, wanted: str, whole: "set[str]") -> bool:
    made_for, *packages = stamp.read_text().split("\n") if stamp.exists() else [""]
    return made_for == wanted and whole.issuperset(packages)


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
    # iCloud marks the files in `.venv` as hidden, and Python then passes over the one that leads to the source.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(SOURCE), os.environ.get("PYTHONPATH")]))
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
