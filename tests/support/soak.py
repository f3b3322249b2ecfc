"""Hard use of a real server: a crowd on bad connections, and kills. Each returns a line of what it saw, or fails.

The tests run them small, and scripts/soak runs them large.
"""

import json
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from http.client import HTTPException
from random import Random
from threading import Event

from rulekeeper.host.verify import verify
from tests.support.hosts import reading
from tests.support.phones import Phone, command, gm_of_new_table

_LAST = "Good night"
_PADDING = " and so on" * 200


class Player:
    """Writes notes, keeping count of those that were acknowledged. A secret one names its owner."""

    def __init__(self, gm, number, seed):
        self.name = f"P{number}"
        self.phone = gm.seat_a(self.name)
        self.seed = f"{seed} {number}"
        self.chance = Random(self.seed)
        self.acknowledged = {}
        self.unanswered = None
        self.heard = []
        self.drops = 0

    def write(self, *, hang_up=False):
        """A command whose reply was lost is sent again, under the same id."""
        if not self.unanswered:
            to = self.chance.choice(["everyone", "gm"])
            text = f"{'secret-of' if to == 'gm' else 'from'}-{self.name} {len(self.acknowledged)}"
            self.unanswered = command("note", text=text + self.chance.choice(["", "", _PADDING]), to=to)
        self.phone.send(f"{self.phone.api}/commands", self.unanswered)
        if hang_up:
            self.phone.hang_up()
            return
        (id,) = json.loads(self.phone.reply())["entries"]
        self.acknowledged[id] = self.unanswered["values"]["text"]
        self.unanswered = None

    def throw(self, gm):
        gm.command("ask:til-lose", who=[self.phone.seat], pool=5, purpose=f"secret-of-{self.name}", seen_by="parties")
        (id,) = self.phone.command(self.phone.offer("throw"))
        self.acknowledged[id] = None

    def listen(self, cursor, pause):
        """Until the last note. It loses its signal now and then, and stalls for up to `pause` seconds."""
        chance = Random(f"{self.seed} listening")
        while True:
            with self.phone.stream(f"{self.phone.api}/stream?after={cursor}") as stream:
                for line in stream:
                    self.check(line.decode())
                    for entry in json.loads(line[5:])["entries"] if line.startswith(b"data:") else ():
                        self.heard.append(cursor := entry["id"])
                        if entry["text"] == _LAST:
                            return
                    if chance.random() < 0.003:
                        time.sleep(chance.uniform(0, pause))
                    if line == b"\n" and chance.random() < 0.02:
                        break
            self.drops += 1

    def check(self, text):
        assert set(re.findall(r"secret-of-(P\d+)", text)) <= {self.name}, f"{self.name} was shown: {text[:300]}"


def _check_record(server, gm, players):
    """Returns how many commands were acknowledged."""
    kept = {entry["id"]: entry for entry in gm.entries()}
    for player in players:
        for id, text in player.acknowledged.items():
            assert id in kept, f"{player.name}'s entry {id} was acknowledged, and is lost"
            assert text in (None, kept[id]["text"]), f"{player.name}'s entry {id} has changed"
    notes = Counter(entry["text"] for entry in kept.values() if entry["kind"] == "note")
    assert max(notes.values()) == 1, f"a command was done twice: {notes.most_common(1)}"
    with reading(server.data / "tables" / f"{gm.table}.sqlite") as record:
        assert not (problems := verify(record).problems), problems
    return sum(len(player.acknowledged) for player in players)


def crowd(server, count, seconds, seed, pace=10):
    """Each player moves about every `pace` seconds, and must hear just what their export holds, once and in order."""
    gm = gm_of_new_table(server)
    players = [Player(gm, number, seed) for number in range(count)]
    start = gm.command("note", text="Welcome")[0]
    over = Event()

    def play(player):
        asker = Phone(server, gm.table, gm.token)
        while not over.wait(player.chance.uniform(0, 2 * pace)):
            if player.chance.random() < 0.2:
                player.throw(asker)
                asker.hang_up()
            else:
                player.write(hang_up=player.chance.random() < 0.1)
        player.write()

    with ThreadPoolExecutor(2 * count) as threads:
        listening = [threads.submit(player.listen, start, seconds / 5) for player in players]
        playing = [threads.submit(play, player) for player in players]
        try:
            memory = [over.wait(seconds / 3) or server.megabytes() for _ in range(3)]
        finally:
            over.set()
            wait(playing)
            gm.hang_up()
            gm.command("note", text=_LAST)
        for each in playing + listening:
            each.result()
    for player in players:
        player.phone.hang_up()
        player.check(json.dumps(seen := player.phone.entries()))
        ids = [entry["id"] for entry in seen]
        assert player.heard == ids[ids.index(start) + 1 :], f"{player.name}'s stream is not their record"
        player.phone.hang_up()
    levels = ", ".join(f"{each:.0f}" for each in memory)
    assert memory[2] < memory[0] * 1.1 + 5, f"the server's memory grew: {levels} MB"
    gm.hang_up()
    return (
        f"{count} players for {seconds:g} s: {_check_record(server, gm, players):,} moves acknowledged and kept, "
        f"{sum(len(player.heard) for player in players):,} entries delivered, "
        f"{sum(player.drops for player in players):,} streams dropped and resumed; {levels} MB after each third."
    )


def kills(server, count, seed):
    """Four players write as fast as they can, and the server is killed at a random moment, again and again."""
    chance = Random(seed)
    gm = gm_of_new_table(server)
    players = [Player(gm, number, seed) for number in range(4)]

    def write_until_cut_off(player):
        with suppress(OSError, HTTPException):
            while True:
                player.write()
        player.phone.hang_up()

    for _ in range(count):
        players[0].write()  # A server's first reply is slow, and the kill should fall in the thick of play.
        with ThreadPoolExecutor(len(players)) as threads:
            writing = [threads.submit(write_until_cut_off, player) for player in players]
            time.sleep(chance.uniform(0, 0.3))
            server.kill()
        for each in writing:
            each.result()
        server.start()
    for player in players:
        player.write()
        player.phone.hang_up()
    gm.hang_up()
    return f"{count} kills: {_check_record(server, gm, players):,} moves acknowledged and kept, none twice."
