import time
from contextlib import ExitStack, closing

import pytest

from rulekeeper import BadInput
from rulekeeper.host.export import export
from rulekeeper.host.hosting import Host
from tests.support.chat_service import WEBHOOK, ChatService

ANNS_ID = "80351110224678912"


class ByPost(ExitStack):
    """Five friends and a GM, with a Discord channel."""

    def __init__(self, folder, clock, chat):
        super().__init__()
        self.folder, self.clock, self.chat = folder, clock, chat
        self.start()
        self.id = self.host.create("Friday", "consensus").table
        self.seats = {name: self.game.join(name) for name in ("Ann", "Bo", "Cy", "Di", "Ed")} | {"GM": self.game.gm}
        self.move("GM", "by-post", time="4 days")
        self.host.notifications.subscribe(self.id, [WEBHOOK], "https://game.example.org/t/x", test=False)
        self.host.notifications.set_discord_id(self.id, self.seats["Ann"], f"<@{ANNS_ID}>")

    def start(self):
        self.close()
        self.host = self.enter_context(closing(Host(self.folder, key="key", clock=self.clock)))

    @property
    def game(self):
        return self.host.room(self.id).game

    @property
    def recipient(self):
        return self.host.notifications.subscriptions[self.id].recipients[0]

    def move(self, name, move, which="", /, **values):
        return self.game.move(self.seats[name], move, which, **values)

    def wait(self, seconds=6):
        """Let time pass, and give the messages that it brings."""
        before = len(self.chat.messages)
        self.clock.skip(seconds=seconds)
        self.host.tick()
        while self.recipient.is_due(self.clock()):
            time.sleep(0.01)
            self.host.tick()
        return self.chat.messages[before:]

    def everyone_argues(self, text):
        for name in ("Ann", "Bo", "Cy", "Di", "Ed"):
            self.move(name, "argue", text=f"{name} {text}")

    def gm_judges(self):
        for lot in self.game.view(None).picture.lots:
            self.move("GM", "rate", lot.id, strength="always")


@pytest.fixture
def post(tmp_path, clock, monkeypatch):
    with ChatService() as chat:
        chat.stand_in(monkeypatch)
        with ByPost(tmp_path, clock, chat) as post:
            post.move("GM", "next-round")
            yield post


def test_three_rounds_take_two_waits_each_and_every_result_is_told_once_through_a_restart(post):
    for round in (1, 2, 3):
        (message,) = post.wait()
        assert f"Round {round}\nWaiting for Ann <@{ANNS_ID}>, Bo, Cy, Di, Ed.\nThe deadline is <t:" in message
        post.everyone_argues(f"acts in round {round}")
        (message,) = post.wait()
        assert message.endswith("Waiting for GM.\nhttps://game.example.org/t/x")
        post.gm_judges()
        if round == 2:
            post.start()
    post.wait()
    assert [sum(f"It happens: Bo acts in round {n}" in each for each in post.chat.messages) for n in (1, 2, 3)] == [
        1
    ] * 3
    assert set(post.chat.statuses) <= {200, 429}


def test_by_post_the_last_rating_draws_every_roll_and_undo_does_not_hurry_on_again(post):
    post.everyone_argues("tries")
    for lot in post.game.view(None).picture.lots:
        post.move("GM", "judge-by", lot.id, way="weigh")
        post.move("GM", "weigh", lot.id)
    assert sum(bool(entry.test) for entry in post.game.view(None).entries) == 5
    post.move("GM", "undo")
    assert (post.game.view(None).picture.round, post.game.view(None).picture.phase) == (1, "settled")


def test_a_secret_causes_no_message(post):
    post.wait()
    post.move("GM", "whisper", to=["Ann"], text="MARKER")
    post.move("GM", "ask", "argue", who=["Bo"], strength="strong", seen_by="parties")
    assert post.wait() == []
    post.move("GM", "note", text="Hello")
    assert post.wait() == []
    assert "t" * 68 not in "".join(export(post.game.record, "jsonl"))


def test_users_text_mentions_nobody_and_long_news_keeps_within_the_limits(post):
    post.wait()
    post.chat.messages.clear()
    post.everyone_argues("@everyone <@123> <@&45> " + "🎲" * 3000)
    post.gm_judges()
    assert len(post.wait()) > 5
    assert (post.chat.mentioned, 400 in post.chat.statuses) == ([f"<@{ANNS_ID}>"], False)
    assert sum(each.startswith("It happens") for each in post.chat.messages) == 5


def test_those_who_are_late_are_reminded_once(post, monkeypatch):
    monkeypatch.setattr("rulekeeper.host.deadlines.ABSENCE", 5 * (post.game.next_deadline - post.clock()))
    post.move("Bo", "sit-out")
    post.wait()
    assert post.wait(2.9 * 24 * 3600) == []
    (reminder,) = post.wait(0.2 * 24 * 3600)
    assert f"time is running out.\nWaiting for Ann <@{ANNS_ID}>, Cy, Di, Ed." in reminder
    assert post.wait(3600) == []


def test_a_message_that_fails_is_sent_again_after_a_restart(post):
    post.chat.failing = 503
    assert post.wait() == []
    assert "503" in post.recipient.failure.reason
    post.start()
    post.chat.failing = 0
    (message,) = post.wait(60)
    assert ("Round 1" in message, post.recipient.failure) == (True, None)


def test_a_webhook_that_has_been_deleted_is_not_tried_again(post):
    post.chat.failing = 404
    for _ in range(3):
        post.wait(3600)
    assert post.chat.statuses == [404]


def test_a_service_that_does_not_answer_holds_up_no_move(post):
    post.chat.answering.clear()
    post.clock.skip(seconds=6)
    post.host.tick()
    post.everyone_argues("acts")
    assert (post.chat.statuses, len(post.game.view(None).picture.lots)) == ([], 5)


def test_an_address_that_is_none_is_refused_and_the_others_stay(post):
    with pytest.raises(BadInput, match="address 2: that is not a Discord webhook"):
        post.host.notifications.subscribe(post.id, [WEBHOOK, "my channel"], "", test=True)
    assert post.recipient.url == WEBHOOK
