"""What a rulebook brings to the pages, and the files of style and script that are served."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from mimetypes import guess_type
from pathlib import Path
from zlib import crc32

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from rulekeeper import rulebooks
from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.features.pages import Pages

router = APIRouter()
_OURS = Path(__file__).parents[1] / "static"
_MEDIA_TYPES = {".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml"}
"""Windows takes these from its registry, where they are often wrong."""


@dataclass(frozen=True, eq=False)
class Assets:
    rulebook: Rulebook
    pages: Pages

    def folder(self, name: str) -> Path | None:
        return Path(str(files(self.pages.package) / name)) if self.pages.package else None

    def static(self, suffix: str) -> list[str]:
        return [address for each in self.with_dice for address in _static(each, suffix)]

    @property
    def with_dice(self) -> "list[Assets]":
        """Every table has plain dice beside its own game."""
        return list(dict.fromkeys([self, assets_of(rulebooks.find(rulebooks.PLAIN_DICE))]))

    def of_test(self, name: str) -> "Assets":
        """Whose templates draw this test at a table."""
        dice = self.with_dice[-1]
        return dice if any(test.name == name for test in dice.rulebook.other_tests) else self


@cache
def assets_of(rulebook: Rulebook) -> Assets:
    return Assets(rulebook, rulebook.part("pages") or Pages(package=""))


def every_game() -> dict[str, Assets]:
    """A rulebook that does not load is left out, so that it takes no other with it. Its tables say why."""
    games = {}
    for name in rulebooks.names():
        with suppress(RulekeeperError):
            games[name] = assets_of(rulebooks.find(name))
    return games


@cache
def _static(assets: Assets, suffix: str) -> list[str]:
    found = sorted(folder.glob(f"*{suffix}")) if (folder := assets.folder("static")) else []
    return [f"/static/{assets.rulebook.name}/{path.name}" for path in found]


@router.get("/static/{name}")
async def our_file(request: Request, name: str) -> Response:
    return serve(request, _OURS, name)


@router.get("/static/{rulebook}/{name}")
async def rulebooks_file(request: Request, rulebook: str, name: str) -> Response:
    known = rulebook in rulebooks.BUILT_IN or rulebook in rulebooks.names()
    if not (known and (folder := assets_of(rulebooks.find(rulebook)).folder("static"))):
        raise HTTPException(404)
    return serve(request, folder, name)


@router.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    return serve(request, _OURS, "favicon.svg")


def serve(request: Request, folder: Path, name: str) -> Response:
    """Starlette's way takes a thread several times for each file, and costs a newcomer six times as much."""
    if name not in _names_in(folder):
        raise HTTPException(404)
    content = (folder / name).read_bytes()
    lasting = request.query_params.get("v") == (version := _version(content))
    headers = {"Cache-Control": "max-age=31536000, immutable" if lasting else "no-cache", "ETag": f'"{version}"'}
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    media_type = _MEDIA_TYPES.get(Path(name).suffix) or guess_type(name)[0] or "application/octet-stream"
    return Response(content, headers=headers, media_type=media_type)


def lasting_address(name: str) -> str:
    """One of our files, at an address that a browser need never ask for again, and so can use offline."""
    return f"/static/{name}?v={_version((_OURS / name).read_bytes())}"


def _version(content: bytes) -> str:
    return f"{crc32(content):x}-{len(content):x}"


@cache
def _names_in(folder: Path) -> frozenset[str]:
    return frozenset(path.name for path in folder.glob("*") if path.is_file())
