"""Where a download is built and tried: this computer, or Windows under Wine."""

import os
import platform
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

Word = str | Path


class Failed(Exception):
    pass


class System:
    """This computer. Each `Path` in a command or a variable is spelled as the system's programs expect."""

    name = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
    machine = platform.machine().lower().replace("amd64", "x86_64")
    _runner: Sequence[str] = ()
    _conda_flags: Sequence[str] = ()
    _search_path = "PATH"
    _encoding: str | None = None

    def __init__(self) -> None:
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}

    @property
    def is_windows(self) -> bool:
        return self.name == "windows"

    def spelled(self, word: Word) -> str:
        return str(word)

    def start(self, *command: Word, cwd: Path | None = None, **variables: Word) -> subprocess.Popen[str]:
        """Through pipes, since Wine gives a program no handle on most other kinds of file."""
        return subprocess.Popen(
            [*self._runner, *map(self.spelled, command)],
            cwd=cwd,
            env=self.environment | {name: self.spelled(value) for name, value in variables.items()},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding=self._encoding,
            errors="replace",
        )

    def run(self, *command: Word, cwd: Path | None = None, **variables: Word) -> str:
        """What it said."""
        with self.start(*command, cwd=cwd, **variables) as process:
            said, _ = process.communicate()
        if process.returncode:
            raise Failed(f"{said}\n{' '.join(map(str, command))} ended with status {process.returncode}.")
        return said

    def install_python(self, prefix: Path, version: str) -> Path:
        """conda-forge's, unless it is there already."""
        python = prefix / ("python.exe" if self.is_windows else "bin/python")
        if not python.exists():
            where = ["--prefix", str(prefix), "--override-channels", "--channel", "conda-forge", *self._conda_flags]
            subprocess.run(["micromamba", "create", "--quiet", "--yes", *where, f"python={version}"], check=True)
        if self.is_windows:  # It finds its libraries there.
            folders = [prefix, prefix / "Library" / "bin", self.environment.get(self._search_path)]
            self.environment[self._search_path] = ";".join(self.spelled(folder) for folder in folders if folder)
        self.run(python, "-m", "ensurepip")  # Installing for another system, micromamba puts pip in the wrong place.
        return python

    def hide_programs(self, empty: Path) -> None:
        """Leave nothing on the path, and so no Python."""
        self.environment[self._search_path] = self.spelled(empty)

    def new_user(self, home: Path) -> Path:
        """Keep programs away from the real user's tables. Returns the home that they will see."""
        self.environment |= {"HOME": str(home), "USERPROFILE": str(home), "XDG_DATA_HOME": "", "RULEKEEPER_DATA": ""}
        self.environment["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = str(home / "AppData" / "Local")
        return home


class Wine(System):
    """A Windows of its own, all in `folder`."""

    name, machine = "windows", "x86_64"
    _runner = ("wine",)
    _conda_flags = ("--platform", "win-64")
    _search_path = "WINEPATH"
    _encoding = "cp1252"

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.environment |= {"WINEPREFIX": str(folder), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8", "RULEKEEPER_DATA": ""}
        self.drive = folder / "drive_c"
        if not self.drive.exists():
            folder.mkdir(parents=True, exist_ok=True)
            self.run("wineboot", "--init")
            self.run("winecfg", "-v", "win10")
        self.home = next(path for path in (self.drive / "users").iterdir() if path.name != "Public")
        self._supply_randomness()

    def _supply_randomness(self) -> None:
        """Pydantic, like all Rust, asks for this of a library that Wine 8 lacks. Wine has it under another name."""
        if not (library := self.drive / "windows" / "system32" / "bcryptprimitives.dll").exists():
            (exports := library.with_suffix(".def")).write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
            subprocess.run(["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports], check=True)

    def spelled(self, word: Word) -> str:
        if isinstance(word, str):
            return word
        path = f"C:/{word.relative_to(self.drive)}" if word.is_relative_to(self.drive) else f"Z:{word}"
        return path.replace("/", "\\")

    def new_user(self, home: Path) -> Path:
        return self.home
