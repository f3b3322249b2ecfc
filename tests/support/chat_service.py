"""A stand-in for a Discord webhook, on loopback. It holds to the limits that Discord's documentation gives."""

import json
import re
import time
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

WEBHOOK = "https://discord.com/api/webhooks/417429632418316298/" + "t" * 68
"""As a host would paste it. `ChatService.stand_in` keeps whatever is sent to it on this machine."""
LONGEST, BUCKET, WINDOW = 2000, 5, 2.0


class ChatService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Webhook)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.messages, self.statuses = [], []
        self.failing = 0
        """A status with which to answer everything."""
        self.answering = Event()
        self.answering.set()
        self.taken, self.reset = 0, 0.0
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def stand_in(self, monkeypatch):
        from apprise import Apprise

        monkeypatch.setattr(type(Apprise.instantiate(WEBHOOK)), "notify_url", self.url)
        # It adds ten seconds to every wait, in case the two clocks differ. Here there is one clock.
        monkeypatch.setattr("apprise.plugins.discord.NotifyDiscord.clock_skew", timedelta(seconds=0.1))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")

    @property
    def mentioned(self):
        """Whom the messages would have woken."""
        return [each for message in self.messages for each in re.findall(r"<@[!&]?\d+>|@everyone|@here", message)]


class _Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        service, sent = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        service.answering.wait()
        if time.time() >= service.reset:
            service.taken, service.reset = 0, time.time() + WINDOW
        service.taken += 1
        text = sent.get("content") or sent.get("message", "")
        status = service.failing or (429 if service.taken > BUCKET else 200 if 0 < len(text) <= LONGEST else 400)
        service.messages += [text] * (status == 200)
        service.statuses.append(status)
        self.send_response(status)
        self.send_header("X-RateLimit-Remaining", str(max(0, BUCKET - service.taken)))
        self.send_header("X-RateLimit-Reset", f"{service.reset:.3f}")
        self.send_header("Retry-After", f"{service.reset - time.time():.3f}")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass
