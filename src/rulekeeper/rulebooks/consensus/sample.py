"""A table to learn on: the second round of The Drowned Bell, with two rivals marked and one argument to rate."""

from rulekeeper.authoring.moves import Cue, Sample

_SIDES = {"Ada": "Maren the ferrywoman", "Ben": "Brother Osk", "Cleo": "Lady Ysolde Thrale"}


def _argues(seat: str, text: str, *reasons: str) -> Cue:
    return Cue(seat, "argue", {"text": text, "reasons": "\n".join(reasons)})


SAMPLE = Sample(
    "The Drowned Bell",
    list(_SIDES),
    [
        Cue("", "scenario", {"name": "drowned-bell"}),
        *(Cue(seat, "take-side", {"side": side}) for seat, side in _SIDES.items()),
        Cue("", "next-round"),
        _argues(
            "Ada", "Maren leads everyone safely across the sands.", "She knows every channel.", "The moon is full."
        ),
        Cue("", "pass"),
        _argues("Ben", "Osk's cart comes too, for carrying the injured.", "Nobody argues with a monk."),
        Cue("", "pass"),
        Cue("Cleo", "sit-out"),
        Cue("", "roll-all"),
        Cue("", "count", {"by": 1, "reason": "An hour has gone."}, "Tide"),
        Cue("", "next-round"),
        _argues("Cleo", "Ysolde slips away and reaches the church first.", "She has studied the old maps for years."),
        Cue("", "rate", {"strength": "strong"}),
        _argues("Ben", "Osk is first through the church door.", "He has a horse.", "He has been planning this."),
        Cue("", "rate", {"strength": "average"}, "Rate it"),
        Cue(
            "",
            "compete",
            {
                "arguments": [
                    "Lady Ysolde Thrale: Ysolde slips away and reaches the church first.",
                    "Brother Osk: Osk is first through the church door.",
                ]
            },
        ),
        _argues("Ada", "The iron key grows warm, and pulls towards the tower.", "It was the sexton's own."),
    ],
)
