"""A seat's device, light enough for hundreds in one process. It only ever calls loopback."""

import json
import os
import re
import socket
import struct
from html import unescape
from http.client import HTTPConnection
from urllib.parse import urlencode
from uuid import uuid4

from rulekeeper.web.pages.cookies import base_of, token_name
from tests.support.servers import HOST_KEY


class Phone:
    def __init__(self, server, table="", token=HOST_KEY, seat="", join_code=""):
        self.server, self.table, self.token, self.seat, self.join_code = server, table, token, seat, join_code
        self.api, self.pages = f"/api/tables/{table}", base_of(table)
        self._connection = None

    def _call(self, connection, path, content=None):
        headers = {
            "Authorization": f"Bearer {self.token}",
            "Cookie": f"{token_name(self.table)}={self.token}",
            "Content-Type": "application/json",
        }
        connection.request("POST" if content else "GET", path, content and json.dumps(content).encode(), headers)

    def _connect(self):
        return HTTPConnection("127.0.0.1", self.server.port, timeout=60)

    def send(self, path, content=None):
        """Make a request, and leave its reply waiting."""
        self._connection = self._connection or self._connect()
        self._call(self._connection, path, content)

    def reply(self):
        reply = self._connection.getresponse()
        content = reply.read()
        assert reply.status in (200, 201), f"{reply.status}: {content[:300]}"
        return content

    def fetch(self, path, content=None):
        self.send(path, content)
        return self.reply()

    def hang_up(self):
        if self._connection:
            self._connection.close()
        self._connection = None

    def view(self):
        return json.loads(self.fetch(f"{self.api}/view"))

    def offer(self, move):
        return next((offer["id"] for offer in self.view()["offers"] if offer["move"] == move), None)

    def command(self, offer, **values):
        return json.loads(self.fetch(f"{self.api}/commands", command(offer, **values)))["entries"]

    def entries(self):
        lines = map(json.loads, self.fetch(f"{self.api}/export").splitlines())
        return [line["entry"] for line in lines if "entry" in line]

    def stream(self, path):
        """A reply to read as it comes, on a connection of its own, which closes with it."""
        self._call(connection := self._connect(), path)
        reply = connection.getresponse()
        assert reply.status == 200, reply.read()
        connection.sock.close()
        return reply

    def watch(self, path=""):
        """Load a page at the table, and follow it as its script does."""
        drawn = re.search('data-live-page="([^"]*)"', self.fetch(self.pages + path).decode())[1]
        return self.stream(f"{self.pages}/stream?{urlencode({'page': unescape(drawn), 'cards': not path})}")

    def seat_a(self, name):
        newcomer = {"join_code": self.join_code, "name": name}
        return Phone(self.server, **json.loads(self.fetch(f"{self.api}/seats", newcomer)))


def drop_connections(port, times=200):
    """As phones do when they lose Wi-Fi: each is reset as soon as it is made."""
    for _ in range(times):
        with socket.create_connection(("127.0.0.1", port)) as connection:
            connection.setsockopt(
                socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("HH" if os.name == "nt" else "ii", 1, 0)
            )


def command(offer, **values):
    return {"id": uuid4().hex, "offer": offer, "values": values}


def gm_of_new_table(server, rulebook="fools", **more):
    host = Phone(server)
    made = host.fetch("/api/tables", {"name": "Friday", "rulebook": rulebook, **more})
    host.hang_up()
    return Phone(server, **json.loads(made))
