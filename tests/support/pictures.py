"""Pictures to upload."""

from base64 import b64encode
from io import BytesIO

from PIL import Image


def picture(colour="red", size=(60, 40), format="PNG", **options):
    Image.new("RGB", size, colour).save(saved := BytesIO(), format, **options)
    return saved.getvalue()


def upload(content, name="map.png"):
    """As a move takes it."""
    return {"name": name, "base64": b64encode(content).decode()}
