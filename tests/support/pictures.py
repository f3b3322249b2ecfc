"""Pictures to upload."""

from base64 import b64encode
from io import BytesIO
from random import Random

from PIL import Image


def picture(colour="red", size=(60, 40), format="PNG", **options):
    Image.new("RGB", size, colour).save(saved := BytesIO(), format, **options)
    return saved.getvalue()


def noise(side):
    """A PNG that will not compress, as a large photo does not."""
    Image.frombytes("RGB", (side, side), Random(1).randbytes(3 * side * side)).save(saved := BytesIO(), "PNG")
    return saved.getvalue()


def upload(content, name="map.png"):
    """As a move takes it."""
    return {"name": name, "base64": b64encode(content).decode()}
