"""Where the data folder is when nobody names one."""

import logging
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from rulekeeper.host import storage
from rulekeeper.host.faults import StorageFault, storing

_SANDBOXES = "Packages/PythonSoftwareFoundation.*/LocalCache/Local"

log = logging.getLogger("rulekeeper")


def usual_folder() -> Path:
    """Not in AppData on Windows: each of the Microsoft Store's Pythons has its own, which is deleted along with it."""
    app_data = user_data_path("rulekeeper", appauthor=False)
    return gathered(app_data, Path.home() / "rulekeeper-data") if sys.platform == "win32" else app_data


def gathered(app_data: Path, folder: Path) -> Path:
    """The folder, with all that the first release stored in AppData moved into it. What fails is tried next time."""
    for old in [app_data, *sorted(app_data.parent.glob(f"{_SANDBOXES}/{app_data.name}"))]:
        try:
            if any(old.glob(f"*/**/*{storage.SUFFIX}")) or ((old / "host-key").exists() and not folder.exists()):
                with storing("that folder"), storage.writers_lock(old / "host"):
                    _move_all(old, folder)
        except StorageFault as fault:
            log.warning("The tables in %s are not in %s yet: %s", old, folder, fault)
    return folder


def _move_all(old: Path, folder: Path) -> None:
    folder.mkdir(0o700, parents=True, exist_ok=True)
    if (old / "host-key").exists() and not (folder / "host-key").exists():
        storage.move(old / "host-key", folder / "host-key")
    for path in sorted(old.glob(f"*/*{storage.SUFFIX}")):
        id = _free_id(folder, path.stem)
        with storage.writers_lock(path):
            _move_files(old / "backups" / path.stem, folder / "backups" / id)
            (shelf := folder / path.parent.name).mkdir(exist_ok=True)
            storage.move(path, shelf / f"{id}{storage.SUFFIX}")
    for backups in sorted(old.glob("backups/*")):
        _move_files(backups, folder / "backups" / _free_id(folder, backups.name))


def _move_files(old: Path, new: Path) -> None:
    for path in sorted(old.glob(f"*{storage.SUFFIX}")):
        new.mkdir(parents=True, exist_ok=True)
        storage.move(path, new / path.name)
    with suppress(OSError):
        old.rmdir()


def _free_id(folder: Path, id: str) -> str:
    """Someone may have copied a table from one Python's folder to another's, and played on in both."""
    taken = {path.stem for path in folder.glob(f"*/*{storage.SUFFIX}")}
    return next(each for number in count(1) if (each := id if number == 1 else f"{id}-{number}") not in taken)
