"""Odd input for a real server, which must never answer with a fault of its own. Each returns a line of what it saw."""

import os
import re
import subprocess
import sys
from collections import Counter
from random import Random

from rulekeeper import rulebooks
from tests.support.hosts import body, open_table
from tests.support.servers import HOST_KEY

_CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
_JUNK = [
    *(None, True, 0, -1, 3, 201, 10**30, 1.5, 1e308),
    *("", " ", "x", "1", "\x00", "é" * 81, "9" * 4001, "1/0", "3 + + 2", "<b>*", "rock/", "[[a]]\nb = 1"),
    *([], [""], [1, "x"], ["win"] * 300, {}, {"base64": "!"}, {"name": "a.xlsx", "base64": "UEsDBA=="}),
]


def described_routes(server, examples, seed):
    """Schemathesis, as a GM and then as the host. A stream never ends, so it is left out."""
    gm = open_table(server.client)
    settings = server.data / "schemathesis.toml"
    settings.write_text(f'[parameters]\n"path.table" = "{gm.table}"\n"path.seat" = "{gm.seat_a("Ann").seat}"\n')
    command = [sys.executable, "-m", "schemathesis.cli", "--config-file", settings, "--no-color", "run"]
    command += [f"{server.url}/openapi.json", f"--checks={_CHECKS}", f"--max-examples={examples}", f"--seed={seed}"]
    command += ["--exclude-operation-id=stream", "--generation-database=none", "--suppress-health-check=all"]
    command += ["--phases=fuzzing" if examples < 20 else "--phases=coverage,fuzzing"]
    requests = 0
    for token, routes in ((gm.token, "--exclude-tag=host"), (HOST_KEY, "--include-tag=host")):
        ran = subprocess.run(
            [*command, routes, f"--header=Authorization: Bearer {token}"],
            cwd=server.data,
            env=os.environ | {"NO_PROXY": "127.0.0.1", "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        assert ran.returncode == 0, ran.stdout + ran.stderr
        requests += int(re.search(r"(\d+) generated", ran.stdout)[1])
    return f"Schemathesis: {requests:,} requests, each answered as described."


def offered_moves(server, moves, seed):
    """Schemathesis cannot guess an offer's id. This takes real offers at each sample table, and fills them oddly."""
    chance, statuses = Random(seed), Counter()
    for rulebook in rulebooks.BUILT_IN:
        gm = open_table(server.client, rulebook=rulebook, sample=True)
        view = gm.view()
        for number in range(moves):
            if not number % 10:
                acting_for = [seat["id"] for seat in gm.view()["seats"] if seat["role"] == "player"]
                view = body(gm.get("view", **{"as": chance.choice(["", chance.choice(acting_for or [""])])}))
            offer = chance.choice(view["offers"])
            values = {field["name"]: _value(field, view, chance) for field in offer["fields"]}
            reply = gm.send(offer["id"], **values)
            assert reply.status_code < 500, f"{rulebook}, {offer['move']}: {values!r:.1000}"
            statuses[reply.status_code] += 1
    return f"Odd values in {statuses.total():,} offered moves: {statuses[200]:,} accepted, and the rest refused."


def _value(field, view, chance):
    """Mostly sensible, so that the odd one gets past the others' checks."""
    if chance.random() < 0.2:
        return chance.choice(_JUNK)
    if field["choices"]:
        return chance.choice(field["choices"])["value"]
    if field["name"] == "entry":
        return chance.choice(view["entries"])["id"]
    return "2" if field["default"] is None and field["required"] else None
