"""A rulebook's own screens."""

import asyncio
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from rulekeeper.features.pages import Download, Visit
from rulekeeper.table.seats import seated
from rulekeeper.web.pages.forms import Posted, PostedForm
from rulekeeper.web.pages.page import Page
from rulekeeper.web.pages.visitor import TABLE, Visitor, admit
from rulekeeper.web.uploads import with_files_read

router = APIRouter(prefix=TABLE)
_MEDIA_TYPES = {".md": "text/markdown; charset=utf-8", ".csv": "text/csv; charset=utf-8", ".toml": "application/toml"}


@router.api_route("/screens/{name}", methods=["GET", "POST"])
async def screen(request: Request, form: Posted, name: str) -> Response:
    return await with_files_read(request, partial(_show, request, form, name))


async def _show(request: Request, form: PostedForm, name: str) -> Response:
    visitor = await admit(request)
    if (found := next((screen for screen in visitor.assets.pages.screens if screen.name == name), None)) is None:
        raise HTTPException(404)
    query, page = request.query_params, Page(visitor)
    lists = {**{name: query.getlist(name) for name in query if name != "as"}, **form.lists}
    last = {name: values[-1] for name, values in lists.items()}
    code = partial(_personal_code, visitor)
    shown = found.show(
        Visit(
            seen=page.seen,
            form=last,
            lists=lists,
            uploads=form.uploads,
            personal_code=code,
        )
    )
    if not isinstance(shown, Download):
        return page.render("screen.html", **shown.context, _title=shown.title or found.title, _template=shown.template)
    saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(shown.name, safe='')}"}
    media_type = _MEDIA_TYPES.get(PurePosixPath(shown.name).suffix, "application/octet-stream")
    return Response(await asyncio.to_thread(shown.write), headers=saved_as, media_type=media_type)


def _personal_code(visitor: Visitor, seat: str) -> str:
    allowed = visitor.seen.is_gm or seat == visitor.seen.seat.id
    present = any(each.id == seat for each in seated(visitor.seen))
    return (
        visitor.room.personal_code(visitor.seat, seat)
        if allowed and present and visitor.room.may_know_code(visitor.seat, seat)
        else ""
    )
