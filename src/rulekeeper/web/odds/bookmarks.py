"""A file's text carried in an address, so that the answer to it can be bookmarked."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import OrderedDict
from hashlib import sha256

from rulekeeper.engine.errors import BadInput
from rulekeeper.files.text import FILE_LIMIT, within_limit

_LONGEST = 6000
"""Proxies commonly refuse an address of more than 8 kB."""
_KEPT = 4
_HELD = "held."


class Bookmarks:
    """A file that is too long for an address is held here instead, until a few more have come."""

    def __init__(self) -> None:
        self._held: OrderedDict[str, bytes] = OrderedDict()

    def mark(self, content: bytes) -> str:
        packer = zlib.compressobj()
        packed = b""
        for start in range(0, len(within_limit(content)), _LONGEST):
            if len(packed := packed + packer.compress(content[start : start + _LONGEST])) > _LONGEST:
                break
        if len(mark := urlsafe_b64encode(packed + packer.flush()).decode().rstrip("=")) <= _LONGEST:
            return mark
        self._held[mark := _HELD + sha256(content).hexdigest()] = content
        self._held.move_to_end(mark)
        if len(self._held) > _KEPT:
            self._held.popitem(last=False)
        return mark

    def content(self, mark: str) -> bytes:
        if not lasts(mark):
            if mark not in self._held:
                raise BadInput("that file was too long for a bookmark, and is no longer held: choose it again")
            return self._held[mark]
        unpacker = zlib.decompressobj()
        try:
            content = within_limit(unpacker.decompress(urlsafe_b64decode(f"{mark}=="), FILE_LIMIT + 1))
        except (zlib.error, ValueError):
            content = b""
        if not unpacker.eof:
            raise BadInput("this address is cut short or spoilt: copy the whole of it, or choose the file again")
        return content


def lasts(mark: str) -> bool:
    return not mark.startswith(_HELD)
