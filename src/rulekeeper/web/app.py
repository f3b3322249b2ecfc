"""The application: the JSON API and the pages, over one host."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from rulekeeper import __version__
from rulekeeper.host.hosting import Host
from rulekeeper.web import api, errors, pages
from rulekeeper.web.limits import BodyLimit
from rulekeeper.web.odds import routes as odds
from rulekeeper.web.workers import Workers

_COMPRESSION = 4
"""Higher levels cost much more time, and save little more. Streams of events are sent as they are."""


def create_app(host: Host) -> FastAPI:
    """`server.run` closes the host; anywhere else, whoever made it does."""

    @asynccontextmanager
    async def keeping_time(app: FastAPI) -> AsyncIterator[None]:
        clock = asyncio.create_task(host.keep_time())
        try:
            yield
        finally:
            clock.cancel()
            app.state.workers.close()

    app = FastAPI(
        title="rulekeeper",
        summary="A live table for role-playing games.",
        description=api.DESCRIPTION,
        openapi_tags=api.TAGS,
        version=__version__,
        # Both pages load their scripts from the internet.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        lifespan=keeping_time,
    )
    app.state.host = host
    app.state.workers = Workers()
    app.state.makings = {}
    app.state.run = secrets.token_hex(4)
    app.add_middleware(BodyLimit)
    app.add_middleware(GZipMiddleware, compresslevel=_COMPRESSION)
    for kind in errors.HANDLED:
        app.add_exception_handler(kind, errors.reply)
    app.include_router(api.router)
    api.explain_fields(app)
    pages.install(app)
    odds.install(app)
    return app
