"""Playing a rulebook's ready-made table."""

from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.host.game import Game
from rulekeeper.host.plays import play_of
from rulekeeper.table.play import Sample


def sample_of(rulebook: Rulebook) -> Sample:
    """A rulebook that brings none gets two players, and nothing played yet."""
    return play_of(rulebook).sample or Sample(f"A first game of {rulebook.title}", ("Ada", "Ben"), ())


def play_sample(game: Game, sample: Sample) -> None:
    seats = {"": game.gm} | {name: game.join(name) for name in sample.players}
    for cue in sample.cues:
        game.move(seats[cue.seat], cue.move, cue.label, **cue.values)
