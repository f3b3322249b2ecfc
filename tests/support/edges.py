"""Files that meet one limit exactly, or pass it by one."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from zipfile import ZipFile

from tests.support.packages import repacked
from tests.support.workbooks import workbook

_MB = 2**20
_ANN = '[[entity]]\nname = "Ann"\n'
_ROSTER = [["Name", "Strength", "Dexterity", "Stamina"], ["Ann", 2, 2, 2]]
_SCENE = {"command": "syscards scene", "upload": ("syscards", "load-scene", "file")}
_SHEETS = {"command": "fools sheet", "upload": ("fools", "import-roster", "roster")}


@dataclass(frozen=True)
class Edge:
    what: str
    limit: int
    named: str
    """How a refusal names the limit."""
    make: Callable[[int], bytes]
    command: str
    upload: tuple[str, str, str]
    """A rulebook, its move and the move's field."""


def _entities(count):
    return "".join(f'[[entity]]\nname = "Rat {number}"\n' for number in range(count)).encode()


def _roster(count):
    return "\n".join([",".join(_ROSTER[0]), *(f"Ann {number},2,2,2" for number in range(count))]).encode()


def _unpacking_to(size):
    content = workbook(Cast=_ROSTER)
    with ZipFile(io.BytesIO(content)) as package:
        room = size - sum(part.file_size for part in package.infolist())
    return repacked(content, {"xl/media/image1.bmp": lambda _: bytes(room)})


AT_THE_EDGE = [
    Edge("entities", 500, "500", _entities, **_SCENE),
    Edge("rounds", 10_000, "10,000", lambda count: (_ANN + "[[round]]\n" * count).encode(), **_SCENE),
    Edge("velocity", 1000, "1,000", lambda speed: f"{_ANN}velocity = {speed}".encode(), **_SCENE),
    Edge("name", 80, "80", lambda size: _ANN.replace("Ann", "é" * size).encode(), **_SCENE),
    Edge("text", 4000, "4,000", lambda size: f'title = "{"é" * size}"\n{_ANN}'.encode(), **_SCENE),
    Edge("file", 5 * _MB, "5 MB", lambda size: f"{_ANN}#".encode().ljust(size), **_SCENE),
    Edge("sheets", 2000, "2,000", _roster, **_SHEETS),
    Edge("unpacked", 50 * _MB, "50 MB", _unpacking_to, **_SHEETS),
]
