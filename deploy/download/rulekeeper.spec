"""What PyInstaller puts in the download. `scripts/bundle` runs this beside `libraries`, which is on the path."""

import sys
from collections import defaultdict
from importlib.metadata import distributions
from importlib.util import find_spec
from inspect import getmodulename
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis

HERE = Path(SPECPATH)  # noqa: F821 (PyInstaller defines it.)
sys.path.insert(0, str(HERE))
from licences import notices  # noqa: E402

LIBRARIES = Path("libraries").resolve()
FOR_DEVELOPERS = ["ensurepip", "idlelib", "pip", "pydoc_data", "setuptools", "test", "turtledemo", "venv", "watchfiles"]
UNUSED = ["_curses", "_curses_panel", "_tkinter", "_uuid", "curses", "readline", "tkinter", "turtle", "websockets"]
LEFT_OUT = [*FOR_DEVELOPERS, *UNUSED]
PART_OF_THE_SYSTEM = ("api-ms-win-", "libgcc_s.", "libstdc++.", "ucrtbase.")
UNREAD = (".c", ".h", ".pxd", ".pxi", ".pyc", ".pyi", ".pyx", "direct_url.json")

# Every module and file goes in, since many are loaded by name, where no analysis can see it. So does the standard
# library, for other people's rulebooks.
modules, files = defaultdict(set), []
packages = [package for package in distributions(path=[str(LIBRARIES)]) if package.name not in LEFT_OUT]
for file in (file for package in packages for file in package.files):
    found_by_analysis = file.parts[0].endswith(".libs") or file.suffix == ".dylib"
    if file.parts[0] == ".." or found_by_analysis or file.name.endswith(UNREAD):
        continue
    if not (name := getmodulename(file.name)):
        files.append((str(file.locate()), str(file.parent)))
    elif name != "__main__":
        modules[".".join([*file.parent.parts, name]).removesuffix(".__init__")].add(Path(file.locate()))

found = Analysis(
    [str(HERE / "start.py")],
    hiddenimports=[*modules, *filter(find_spec, sorted(sys.stdlib_module_names))],
    datas=files,
    excludes=LEFT_OUT,
    # apprise lists its services' files, and Pydantic reads the API's descriptions from our source.
    # Pebble's licence, the LGPL, says that its user must be able to replace it.
    module_collection_mode={"apprise": "pyz+py", "rulekeeper": "pyz+py", "pebble": "py"},
)
binaries = [each for each in found.binaries if not Path(each[0]).name.lower().startswith(PART_OF_THE_SYSTEM)]
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="rulekeeper", upx=False)
folder = COLLECT(program, binaries, found.datas, name="rulekeeper", upx=False, strip=sys.platform == "linux")

# The rest are links, namespace packages, and an archive that PyInstaller makes from the standard library.
held = [
    Path(source)
    for name, source, kind in [*found.scripts, *found.pure, *binaries, *found.datas]
    if kind != "SYMLINK" and source != "-" and name != "base_library.zip" and Path(source).parent != HERE
]
if missed := [name for name, sources in modules.items() if sources.isdisjoint(held)]:
    sys.exit(f"PyInstaller left out {', '.join(missed)}.")
Path(folder.name, "Licences.txt").write_text(notices(held, Path(sys.prefix), sys.path), "utf-8")
