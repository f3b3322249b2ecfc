"""Pictures at a table. Each is a piece, so it is kept, exported and hidden like any other."""

from base64 import b64decode, b64encode
from dataclasses import field
from hashlib import sha256

from rulekeeper.engine.errors import within
from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.files.pictures import Bitmap, read_picture
from rulekeeper.table.audience import Audience
from rulekeeper.table.fields import Upload
from rulekeeper.table.pieces import Piece, Pieces
from rulekeeper.table.transaction import Transaction


class StoredPicture(Piece, kind="picture", limit=(200, "pictures"), incidental=True):
    width: int
    height: int
    base64: str = field(repr=False)

    @property
    def bitmap(self) -> Bitmap:
        return Bitmap(b64decode(self.base64), self.width, self.height)


def uploaded(file: Upload, _: HouseRules) -> Bitmap:
    """For a field: `Ask("Picture", file=pictures.uploaded)`."""
    with within(file.name or "the file"):
        return read_picture(file.content)


def store(table: Transaction, bitmap: Bitmap | None, audience: Audience) -> str:
    """Returns its id, or nothing for no picture. The same picture for the same audience is kept once."""
    if bitmap is None:
        return ""
    id = sha256(" ".join(sorted(audience)).encode() + bitmap.content).hexdigest()[:24]
    return table.put(StoredPicture(id, bitmap.width, bitmap.height, b64encode(bitmap.content).decode()), audience).id


def bitmap_of(pieces: Pieces, id: str) -> Bitmap | None:
    return picture.bitmap if (picture := pieces.find(StoredPicture, id)) else None
