"""The download's program. With no arguments, as after a double click, it hosts a table."""

import ctypes
import multiprocessing
import os
import shutil
import sys
import traceback
from contextlib import suppress
from pathlib import Path

_TERMINALS = {
    "xdg-terminal-exec": [],
    "x-terminal-emulator": ["-e"],
    "gnome-terminal": ["--"],
    "ptyxis": ["--"],
    "konsole": ["-e"],
    "xfce4-terminal": ["-x"],
    "xterm": ["-e"],
}
"""Each with what it wants in front of a command. The first two stand for the user's own choice."""


def start() -> None:
    sys.path.append(str(Path(sys.executable).with_name("rulebooks")))
    _keep_our_libraries_to_ourselves()
    multiprocessing.freeze_support()  # A worker is this same program, and goes no further.
    if len(sys.argv) == 1:
        _move_into_a_terminal()
    _find_certificates()
    from rulekeeper.cli.process import BAD_INPUT, main

    if len(sys.argv) > 1:
        main()
    try:
        main(["serve"])
    except SystemExit as ending:
        if ending.code == BAD_INPUT:
            _hold_the_window()
        raise
    except Exception:
        traceback.print_exc()
        _hold_the_window()
        sys.exit(1)


def _keep_our_libraries_to_ourselves() -> None:
    """A browser would inherit the way to them, and could fail by loading ours in place of the system's."""
    if sys.platform == "win32":
        os.add_dll_directory(str(Path(__file__).parent))
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # So that each worker finds the way for itself.


def _move_into_a_terminal() -> None:
    """Linux's file managers give a program no window, and without one nobody could stop the server."""
    desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform == "linux" and desktop and not (os.isatty(0) or os.isatty(1)):
        for name, flags in _TERMINALS.items():
            if terminal := shutil.which(name):
                # Some terminals split a command of one word at its spaces.
                os.execv(terminal, [terminal, *flags, "/bin/sh", "-c", 'exec "$0"', sys.executable])


def _find_certificates() -> None:
    """OpenSSL looks where it was when the download was built. Email to a table's channel needs them."""
    if sys.platform != "win32":
        os.environ.setdefault("SSL_CERT_FILE", str(Path(__file__).with_name("certifi") / "cacert.pem"))


def _hold_the_window() -> None:
    """It closes as the program ends, and would take the message with it."""
    if os.isatty(0):
        with suppress(EOFError, KeyboardInterrupt):
            input("Press Enter to close this window.")


if __name__ == "__main__":
    start()
