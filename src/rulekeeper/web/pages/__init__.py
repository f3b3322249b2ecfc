"""The pages. docs/reference/pages.md describes them. Every route is `async`, to keep the host on one thread."""

from fastapi import FastAPI

from rulekeeper.web import errors
from rulekeeper.web.pages import (
    assets,
    failures,
    feed,
    home,
    notifications,
    offline,
    pictures,
    record,
    screens,
    seats,
    sign_in,
    table,
)
from rulekeeper.web.pages.guard import Guard, guarded_fault


def install(app: FastAPI) -> None:
    for part in (table, assets, feed, pictures, record, screens, seats, sign_in, home, notifications, offline):
        app.include_router(part.router, include_in_schema=False)
    for kind in errors.HANDLED:
        app.add_exception_handler(kind, failures.reply)
    app.add_exception_handler(Exception, guarded_fault)
    app.add_middleware(Guard)
