"""A table as JSON Lines: whole for its host, or as one seat may see it."""

from collections.abc import Iterator
from typing import Literal

from rulekeeper.host.codec import compact
from rulekeeper.host.folder import name_of
from rulekeeper.host.record import Record
from rulekeeper.host.storage import FORMAT
from rulekeeper.host.story import story
from rulekeeper.table.values import plain
from rulekeeper.table.visible import VisibleState

Format = Literal["md", "jsonl"]


def export(record: Record, format: Format, seen: VisibleState | None = None) -> Iterator[str]:
    """The export, a little at a time. With no `sight` it is the host's, and holds every secret."""
    if format == "md":
        return story(record, seen)
    return _seen(record, seen) if seen else _whole(record)


def _heading(record: Record, **more: object) -> str:
    facts = {"rulekeeper": "table", "format": FORMAT, "name": name_of(record), "rulebook": record.meta("rulebook")}
    return compact(facts | more) + "\n"


def _whole(record: Record) -> Iterator[str]:
    yield _heading(record, whole=True)
    count = 0
    for command, deeds in record.history():
        count += 1
        stored = ",".join(f"[{','.join(events)}]" for events in deeds)
        yield f'{{"command":{compact(plain(command))},"deeds":[{stored}]}}\n'
    yield compact({"end": count}) + "\n"


def _seen(record: Record, seen: VisibleState) -> Iterator[str]:
    yield _heading(record, whole=False, seat=seen.seat.name if seen.seat.id else None)
    count = 0
    for said in record.read(seen.readers):
        if seen.sees(said.audience):
            count += 1
            yield compact({"entry": plain(said.entry)}) + "\n"
    yield compact({"end": count}) + "\n"
