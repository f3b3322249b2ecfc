"""A rulebook's own screens."""

import asyncio
from functools import partial
from urllib.parse import quote

from fastapi import APIRouter, Response
from starlette.exceptions import HTTPException

from rulekeeper.rulebooks.pages import Download, Visit
from rulekeeper.table.seats import seated
from rulekeeper.web.pages.forms import Posted
from rulekeeper.web.pages.page import Page
from rulekeeper.web.pages.visitor import TABLE, Admitted, Visitor, admit

router = APIRouter(prefix=TABLE)


@router.api_route("/screens/{name}", methods=["GET", "POST"])
async def screen(form: Posted, visitor: Admitted, name: str) -> Response:
    found = next((screen for screen in visitor.look.pages.screens if screen.name == name), None)
    if found is None:
        raise HTTPException(404)
    query = visitor.request.query_params
    lists = {**{name: query.getlist(name) for name in query if name != "as"}, **form.lists}
    last = {name: values[-1] for name, values in lists.items()}
    if found.warm and visitor.request.method == "POST":
        await asyncio.to_thread(found.warm, last, form.uploads, visitor.sight.rules)
        visitor = await admit(visitor.request)  # The seat may have been removed meanwhile.
    page = Page(visitor)
    visit = Visit(
        sight=visitor.sight,
        view=page.view,
        form=last,
        lists=lists,
        uploads=form.uploads,
        entries=partial(visitor.room.game.entries, visitor.sight),
        personal_code=partial(_personal_code, visitor),
    )
    shown = found.show(visit)
    if isinstance(shown, Download):
        saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(shown.name, safe='')}"}
        return Response(shown.content, headers=saved_as, media_type=shown.media_type)
    return page.render("screen.html", **shown.context, _title=shown.title or found.title, _template=shown.template)


def _personal_code(visitor: Visitor, seat: str) -> str:
    allowed = visitor.sight.is_gm or seat == visitor.sight.seat.id
    present = any(each.id == seat for each in seated(visitor.sight))
    return (
        visitor.room.personal_code(visitor.seat, seat)
        if allowed and present and visitor.room.may_know_code(visitor.seat, seat)
        else ""
    )
