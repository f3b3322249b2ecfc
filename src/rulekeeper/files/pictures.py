"""A picture as a table keeps it: upright, small, and with nothing in it but the picture."""

import warnings
from dataclasses import dataclass, field
from io import BytesIO

from rulekeeper.engine.errors import BadInput

PICTURE_LIMIT = 20 * 2**20
PIXEL_LIMIT = 60_000_000
LONGEST_SIDE = 2000
MEDIA_TYPE, SUFFIX = "image/webp", ".webp"
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF")


@dataclass(frozen=True)
class Bitmap:
    content: bytes = field(repr=False)
    width: int
    height: int


def read_picture(content: bytes) -> Bitmap:
    """Only its pixels are kept, so a photo loses the place where it was taken. One of our own is kept as it is."""
    from PIL import Image, ImageOps  # Slow to load, and seldom wanted.

    if len(content) > PICTURE_LIMIT:
        raise BadInput(f"the picture is too large: the limit is {PICTURE_LIMIT // 2**20} MB")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(content), formats=_FORMATS) as opened:
            if opened.width * opened.height > PIXEL_LIMIT:
                raise Image.DecompressionBombError
            if _is_bare_webp(content) and max(opened.size) <= LONGEST_SIDE and opened.load():
                return Bitmap(content, *opened.size)
            opened.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
            flat = Image.new("RGB", upright.size, "white")
            flat.paste(upright, mask=upright)
            flat.save(saved := BytesIO(), "WEBP", quality=82)
    except Image.DecompressionBombError:
        raise BadInput(f"the picture is too large: the limit is {PIXEL_LIMIT // 10**6} megapixels") from None
    except (OSError, ValueError, SyntaxError):
        raise BadInput("this is not a picture that can be read: save it as JPEG or PNG") from None
    return Bitmap(saved.getvalue(), *flat.size)


def _is_bare_webp(content: bytes) -> bool:
    """One chunk of pixels and nothing else. Encoding it again would blur it, each time that it was passed on."""
    return content[8:16] == b"WEBPVP8 " and len(content) - 20 - int.from_bytes(content[16:20], "little") in (0, 1)
