"""What a phone needs with no signal: the shell, a page that holds no secret and is cached for good; and its routine."""

import asyncio
from datetime import UTC, datetime

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.exceptions import HTTPException

from rulekeeper.features.routines import graph
from rulekeeper.web.hosting import host_of
from rulekeeper.web.pages import cookies
from rulekeeper.web.pages.assets import FOR_GOOD, OURS, Assets, game_named, lasting_address, serve
from rulekeeper.web.pages.rendering import draw
from rulekeeper.web.pages.visitor import TABLE, Admitted

router = APIRouter()
_SHELL = "/offline/{rulebook}/{version}"


def _kept(response: Response, assets: Assets, version: str) -> Response:
    """A tab from before an upgrade is given what there is now, and does not keep it."""
    response.headers["Cache-Control"] = FOR_GOOD if assets.shell.endswith(f"/{version}") else "no-cache"
    return response


@router.get(_SHELL)
async def shell(rulebook: str, version: str) -> Response:
    assets = game_named(rulebook)
    html = draw("shell.html", assets, theme="", now=datetime.now(UTC), files_at=assets.shell)
    return _kept(HTMLResponse(html), assets, version)


@router.get(_SHELL + "/files")
async def shells_files(rulebook: str, version: str) -> Response:
    assets = game_named(rulebook)
    files = [assets.shell, lasting_address("icons.svg"), *(assets.shell + each for each in assets.shell_files)]
    return _kept(JSONResponse(files), assets, version)


@router.get(_SHELL + "/static/{path:path}")
async def shells_file(request: Request, rulebook: str, version: str, path: str) -> Response:
    """Scripts import one another by relative addresses, so the version is in the path."""
    assets = game_named(rulebook)
    if not (file := assets.shell_files.get(f"/static/{path}")):
        raise HTTPException(404)
    return _kept(serve(request, file.parent, file.name), assets, version)


@router.get("/service-worker.js")
async def service_worker(request: Request) -> Response:
    """It may serve only the addresses beneath its own."""
    return serve(request, OURS, "service-worker.js")


@router.get(TABLE + "/manifest")
async def manifest(table: str) -> Response:
    """For the home screen. A browser asks for it with no cookie, so it says nothing of the table."""
    icon = {"src": "/static/favicon.svg", "sizes": "any", "type": "image/svg+xml"}
    start = cookies.base_of(table)
    about = {"name": "rulekeeper", "start_url": start, "scope": "/", "display": "minimal-ui", "icons": [icon]}
    return JSONResponse(about, media_type="application/manifest+json")


@router.get(TABLE + "/ping")
async def ping(_: Admitted) -> Response:
    return Response(status_code=204)


@router.get(TABLE + "/routine")
async def routine(visitor: Admitted) -> Response:
    if not (routine_of := visitor.assets.pages.routine):
        raise HTTPException(404)
    host_of(visitor.request).commands.spend(("routine", visitor.room.id, visitor.seat))
    return Response(await asyncio.to_thread(graph, routine_of(visitor.seen)), media_type="application/json")
