"""A short game of each rulebook, for trying another system or browser. They know moves' names, and nothing of pages."""

from dataclasses import dataclass, field

from tests.support.hosts import body

GM, PLAYER = "GM", "Zoë"


@dataclass(frozen=True)
class Step:
    who: str
    move: str
    values: dict = field(default_factory=dict)
    subject: str = ""
    """Of the offer, if the move has several."""


@dataclass(frozen=True)
class ShortGame:
    rulebook: str
    steps: list[Step]
    words: str
    """They are in the entry that tells the result."""
    result: str

    def check(self, seat):
        told = [entry for entry in seat.view()["entries"] if entry["test"]]
        assert [(self.words in entry["text"], entry["test"]["result"]) for entry in told] == [(True, self.result)], told
        return told[0]["text"]


GAMES = [
    ShortGame(
        "fools",
        [
            Step(GM, "ask", {"who": [PLAYER], "pool": 2, "purpose": "Pick the lock"}, "til-win"),
            Step(PLAYER, "enter", {"rolls": "win"}),
        ],
        "Pick the lock",
        "success",
    ),
    ShortGame(
        "consensus",
        [
            Step(GM, "next-round"),
            Step(PLAYER, "argue", {"text": "The bridge holds"}),
            Step(GM, "rate", {"strength": "strong"}),
            Step(PLAYER, "enter", {"rolls": "4"}),
        ],
        "The bridge holds",
        "yes",
    ),
    ShortGame(
        "syscards",
        [
            Step(GM, "add-entity", {"name": "Knight", "power": 40, "seat": PLAYER}),
            Step(GM, "mode"),
            Step(PLAYER, "draft", {"name": "Leap the moat"}),
            Step(GM, "set-terms", {"rate": 35}),
            Step(GM, "start-round"),
            Step(PLAYER, "enter", {"rolls": "62"}),
        ],
        "Leap the moat",
        "success",
    ),
]


def take(seat, step):
    """By the API."""
    offers = [offer for offer in seat.view()["offers"] if offer["move"] == step.move]
    fitting = [offer["id"] for offer in offers if step.subject in ("", offer["subject"])]
    assert fitting, f"{step.who} is not offered {step.move}"
    body(seat.send(fitting[0], **step.values))


def play(game, gm):
    """At a new table, by the API. Returns the words of its result."""
    seats = {GM: gm, PLAYER: gm.seat_a(PLAYER)}
    for step in game.steps:
        take(seats[step.who], step)
    return game.check(seats[PLAYER])
