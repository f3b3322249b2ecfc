"""Several files as one: a ZIP archive."""

import zipfile
import zlib
from collections.abc import Mapping
from io import BytesIO
from pathlib import PurePosixPath

from rulekeeper.engine.errors import BadInput

UNPACKED_LIMIT = 100 * 2**20
_MOST_FILES = 1000


def is_archive(content: bytes) -> bool:
    return content.startswith(b"PK\3\4")


def unpack(content: bytes) -> dict[str, bytes]:
    """By name alone, since people zip a folder as often as its files. What the system adds to one is left out."""
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            named = [(PurePosixPath(each.filename.replace("\\", "/")).name, each) for each in archive.infolist()]
            wanted = [(name, each) for name, each in named if not (each.is_dir() or name.startswith("."))]
            if len(wanted) > _MOST_FILES or sum(each.file_size for _, each in wanted) > UNPACKED_LIMIT:
                raise BadInput(
                    f"it holds too much: the limit is {_MOST_FILES:,} files, and {UNPACKED_LIMIT // 2**20} MB"
                )
            if len(dict(wanted)) < len(wanted):
                raise BadInput("it holds two files of the same name, in different folders: rename one")
            return {name: archive.read(each) for name, each in wanted}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise BadInput("this ZIP archive is damaged, or has a password") from None


def pack(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()
