"""The least that a live table could be: FastAPI commits a row, and sends it to every stream."""

import asyncio
import json
import socket
import sqlite3
import sys
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import StreamingResponse

app = FastAPI()
queues: list[asyncio.Queue[bytes]] = []


@app.post("/api/tables/{table}/commands")
async def command(request: Request) -> dict[str, list[int]]:
    row = json.dumps((await request.json())["values"])
    with app.state.db as db:
        id = db.execute("INSERT INTO entries VALUES (?)", [row]).lastrowid
    event = f"data: {row}\n\n".encode()
    for queue in queues:
        queue.put_nowait(event)
    return {"entries": [id]}


@app.get("/api/tables/{table}/stream")
async def stream() -> StreamingResponse:
    queues.append(queue := asyncio.Queue())

    async def events():
        yield b"data: {}\n\n"
        while True:
            yield await queue.get()

    return StreamingResponse(events(), media_type="text/event-stream")


if __name__ == "__main__":
    app.state.db = sqlite3.connect(Path(sys.argv[1], "bare.sqlite"))
    app.state.db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE entries (row)")
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])
