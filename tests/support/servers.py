"""A real server in a process of its own, on loopback. As a module it is that process."""

import os
import re
import subprocess
import sys
from pathlib import Path

import httpx

HOST_KEY = "the-host-key-for-tests"


class ServerProcess:
    """`with ServerProcess(folder) as server:` gives `server.url`, and `server.client`, which is aimed at it.

    `start` may be called again after `kill` or `stop`. It takes a new port unless it is given one.
    """

    program = __file__

    def __init__(self, data, *, max_rate=0):
        self.data = data
        self.max_rate = max_rate
        self._clients = []

    def start(self, port=0):
        self.process = subprocess.Popen(
            [sys.executable, self.program, str(self.data), str(port), str(self.max_rate)],
            stdout=subprocess.PIPE,
            env={**os.environ, "RULEKEEPER_HOST_KEY": HOST_KEY, "PYTHONSAFEPATH": "1"},
            text=True,
        )
        if not (said := self.process.stdout.readline()):
            raise RuntimeError(f"the server ended with status {self.process.wait()}")
        self.port = int(said)
        self.url = f"http://127.0.0.1:{self.port}"
        self._clients.append(client := httpx.Client(base_url=self.url, timeout=30, trust_env=False))
        self.client = client
        return self

    def kill(self):
        """With no warning, as `kill -9` does."""
        self.process.kill()
        return self._wait()

    def stop(self):
        """Ask it to end, and give its exit status."""
        self.process.terminate()
        return self._wait()

    def megabytes(self):
        """The memory that it holds now. Windows has no `ps`."""
        status = Path(f"/proc/{self.process.pid}/status")
        if status.exists():
            return int(re.search(r"VmRSS:\s*(\d+)", status.read_text())[1]) * 1024 / 1e6
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) * 1024 / 1e6

    def _wait(self):
        status = self.process.wait(30)
        self.process.stdout.close()
        return status

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        for client in self._clients:
            client.close()
        self.kill()


def _serve(data, port, max_rate):
    from contextlib import closing

    from rulekeeper.host.hosting import Host
    from rulekeeper.web.app import create_app
    from rulekeeper.web.server import listening, run

    with closing(Host(Path(data), max_rate=float(max_rate))) as host, listening(["127.0.0.1"], [int(port)]) as bound:
        run(create_app(host), bound, lambda: print(bound[0].getsockname()[1], flush=True))


if __name__ == "__main__":
    _serve(*sys.argv[1:])
