"""What a rulebook brings to the pages, and the files of style and script that are served."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from mimetypes import guess_type
from pathlib import Path
from zlib import crc32

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from rulekeeper import __version__, rulebooks
from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.features.pages import Pages
from rulekeeper.table.visible import VisibleState

router = APIRouter()
OURS = Path(__file__).parents[1] / "static"
FOR_GOOD = "max-age=31536000, immutable"
_MEDIA_TYPES = {".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml"}
"""Windows takes these from its registry, where they are often wrong."""


@dataclass(frozen=True, eq=False)
class Assets:
    rulebook: Rulebook
    pages: Pages

    def folder(self, name: str) -> Path | None:
        return Path(str(files(self.pages.package) / name)) if self.pages.package else None

    @property
    def offline(self) -> str:
        """The template of what a phone keeps, if it keeps anything."""
        return self.pages.offline or ("" if "report" in self.pages.unlisted else "parts/reports.html")

    @cached_property
    def shell_files(self) -> Mapping[str, Path]:
        """What the page that opens with no signal loads, by address. The rulebook's scripts are not among them."""
        files = {f"/static/{path.name}": path for kind in ("css", "js") for path in sorted(OURS.glob(f"*.{kind}"))}
        if folder := self.folder("static"):
            files |= {f"/static/{self.rulebook.name}/{path.name}": path for path in sorted(folder.glob("*.css"))}
        return files

    @cached_property
    def shell(self) -> str:
        """That page's address, which changes with anything that it is made of."""
        sources = [*self.shell_files.values(), OURS / "icons.svg", *sorted(OURS.parent.glob("templates/**/*.html"))]
        version = _version(b"".join([__version__.encode(), *(path.read_bytes() for path in sources)]))
        return f"/offline/{self.rulebook.name}/{version}"

    def routine_version(self, seen: VisibleState) -> str:
        if not (self.pages.routine and seen.plays):
            return ""
        return _version(repr([self.shell, self.pages.routine(seen)]).encode(errors="replace"))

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


def game_named(name: str) -> Assets:
    """For a name in an address."""
    if name not in rulebooks.BUILT_IN and name not in rulebooks.names():
        raise HTTPException(404)
    return assets_of(rulebooks.find(name))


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
    return serve(request, OURS, name)


@router.get("/static/{rulebook}/{name}")
async def rulebooks_file(request: Request, rulebook: str, name: str) -> Response:
    if not (folder := game_named(rulebook).folder("static")):
        raise HTTPException(404)
    return serve(request, folder, name)


@router.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    return serve(request, OURS, "favicon.svg")


def serve(request: Request, folder: Path, name: str) -> Response:
    """Starlette's way takes a thread several times for each file, and costs a newcomer six times as much."""
    if name not in _names_in(folder):
        raise HTTPException(404)
    content = (folder / name).read_bytes()
    lasting = request.query_params.get("v") == (version := _version(content))
    headers = {"Cache-Control": FOR_GOOD if lasting else "no-cache", "ETag": f'"{version}"'}
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    media_type = _MEDIA_TYPES.get(Path(name).suffix) or guess_type(name)[0] or "application/octet-stream"
    return Response(content, headers=headers, media_type=media_type)


def lasting_address(name: str) -> str:
    """One of our files, at an address that a browser need never ask for again, and so can use offline."""
    return f"/static/{name}?v={_version((OURS / name).read_bytes())}"


def _version(content: bytes) -> str:
    return f"{crc32(content):x}-{len(content):x}"


@cache
def _names_in(folder: Path) -> frozenset[str]:
    return frozenset(path.name for path in folder.glob("*") if path.is_file())
