"""Reading a posted form, and turning it into a move's values."""

import json
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.words import NAME_LIMIT, printable
from rulekeeper.table.fields import Upload
from rulekeeper.table.forms import WAS
from rulekeeper.web.limits import LARGE

_CARRIED = "_file:"
"""Begins the name of a hidden field that holds an earlier upload: its content in base64, a space, and its name."""
_MOST_FIELDS = 5000


@dataclass(frozen=True)
class PostedForm:
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)
    uploads: Mapping[str, Upload] = field(default_factory=dict)

    def __getitem__(self, name: str) -> str:
        """The last value of a name, or nothing."""
        return self.lists.get(name, [""])[-1]

    @property
    def typed(self) -> dict[str, str | list[str]]:
        """A blank goes before each set of checkboxes, so that ticking none differs from leaving the field out."""
        filled = {name: [text for text in texts if text] for name, texts in self.lists.items() if name[:1] != "_"}
        return {name: texts if texts[1:] else "".join(texts) for name, texts in filled.items()}

    @property
    def changed(self) -> dict[str, str | list[str]]:
        """What is typed, without the fields of an edit that were left as they were shown."""
        shown = {name: self[f"{WAS}:{name}"] for name in self.typed}
        return {
            name: text
            for name, text in self.typed.items()
            if shown[name] not in (json.dumps(text or None), text or None)
        }

    @property
    def values(self) -> dict[str, object]:
        """These do not depend on the offer, which may be gone when a command is sent for the second time."""
        files = {name: as_value(upload) for name, upload in self.uploads.items() if name[:1] != "_"}
        was = {name.removeprefix(f"{WAS}:"): self[name] for name in self.lists if name.startswith(f"{WAS}:")}
        return {**self.typed, **files, **({WAS: was} if was else {})}


def as_value(upload: Upload) -> dict[str, str]:
    return {"name": upload.name, "base64": b64encode(upload.content).decode()}


async def read_form(request: Request) -> PostedForm:
    lists: dict[str, list[str]] = {}
    uploads: dict[str, Upload] = {}
    async with request.form(max_fields=_MOST_FIELDS, max_part_size=LARGE) as posted:
        for name, value in posted.multi_items():
            if not isinstance(value, str):
                if value.filename:
                    uploads[name] = _upload(value.filename, await value.read())
            elif name.startswith(_CARRIED):
                uploads.setdefault(name.removeprefix(_CARRIED), _carried(value))
            else:
                lists.setdefault(name, []).append(value)
    return PostedForm(lists, uploads)


def _carried(value: str) -> Upload:
    content, _, name = value.partition(" ")
    try:
        return _upload(name, b64decode(content))
    except ValueError:
        raise BadInput("the file did not arrive whole: choose it again") from None


def _upload(name: str, content: bytes) -> Upload:
    return Upload(printable(name)[-NAME_LIMIT:], content)


Posted = Annotated[PostedForm, Depends(read_form)]
"""Put it before `Admitted` among a route's parameters, since reading it waits."""
