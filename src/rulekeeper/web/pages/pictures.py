"""A table's pictures, for those who may see them."""

from fastapi import APIRouter, Response
from starlette.exceptions import HTTPException

from rulekeeper.features.pictures import bitmap_of
from rulekeeper.files.pictures import MEDIA_TYPE
from rulekeeper.web.pages.visitor import TABLE, Admitted

router = APIRouter(prefix=TABLE)
UNCHANGING = {"Cache-Control": "private, max-age=31536000, immutable"}


@router.get("/pictures/{id}")
async def picture(visitor: Admitted, id: str) -> Response:
    if (bitmap := bitmap_of(visitor.seen, id)) is None:
        raise HTTPException(404)
    return Response(bitmap.content, headers=UNCHANGING, media_type=MEDIA_TYPE)
