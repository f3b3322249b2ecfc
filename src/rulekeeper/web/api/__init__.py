"""The JSON API. docs/reference/api.md describes it."""

from fastapi import APIRouter

from rulekeeper.web.api import notifications, play, seats, tables
from rulekeeper.web.api.description import DESCRIPTION, TAGS, explain_fields

__all__ = ["DESCRIPTION", "TAGS", "explain_fields", "router"]

router = APIRouter(prefix="/api")
for part in (play, seats, tables, notifications):
    router.include_router(part.router)
