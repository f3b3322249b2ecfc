"""What the record holds as data. These kinds and field names are stored for good."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field as Stored

from rulekeeper.authoring.state import ROUND, Entry, Fact, Pieces

from ..rules.act import Result, Stop
from .pieces import ActStatus, LiveEntity, Mode


class Narrated(Fact, kw_only=True):
    """Its words hang on who reads it, so they come with it, and are stored only as the entry's."""

    story: Annotated[Sequence[str], Stored(exclude=True)] = ()

    def headline(self, table: Pieces) -> str:
        return self.story[0].removesuffix(".")

    def details(self, table: Pieces) -> Sequence[str]:
        return self.story[1:]


class ActsSettled(Narrated, kind="results"):
    round: int
    results: Mapping[str, Result]
    stopped: Mapping[str, Stop]
    closing: bool = False
    """Whether the Round ends with it."""


class RoundStarted(ActsSettled, kind=ROUND):
    """Its results are those of Acts that were withdrawn."""


class EntitiesEntered(Narrated, kind="entity"):
    entities: tuple[str, ...]


class ModeChanged(Narrated, kind="mode"):
    mode: Mode


class CardNews(Narrated, kind="card"):
    card: str


class ImpactNoted(Fact, kind="impact", words="text"):
    act: str
    text: str

    @classmethod
    def upgraded(cls, entry: Entry) -> Mapping[str, object]:
        return {"text": entry.text.partition(": ")[2], **entry.data}

    def headline(self, table: Pieces) -> str:
        act = table.get(ActStatus, self.act)
        return f"The Impact of {table.get(LiveEntity, act.by).name}'s {act.outline.name}: {self.text}"
