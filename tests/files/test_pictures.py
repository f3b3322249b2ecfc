import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from rulekeeper import BadInput
from rulekeeper.files.archives import pack, unpack
from rulekeeper.files.pictures import PICTURE_LIMIT, read_picture
from tests.support.pictures import picture


@pytest.mark.parametrize("format", ["JPEG", "WEBP", "PNG"])
def test_a_phones_photo_is_made_upright_and_small_and_loses_its_location(format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: b"SECRET STREET"}
    photo = picture(size=(2400, 1200), format=format, exif=exif)
    kept = read_picture(photo)
    assert (b"SECRET STREET" in photo, b"SECRET STREET" in kept.content) == (True, False)
    assert Image.open(BytesIO(kept.content)).size == (kept.width, kept.height) == (1000, 2000)


def test_what_is_transparent_is_white_and_a_picture_of_our_own_is_not_encoded_again():
    Image.new("RGBA", (8, 8), (0, 0, 0, 0)).save(clear := BytesIO(), "PNG")
    kept = read_picture(clear.getvalue())
    assert min(Image.open(BytesIO(kept.content)).getpixel((4, 4))) > 250
    assert read_picture(kept.content) == kept


def claiming(width, height):
    """A small PNG whose heading says that it is this large."""
    png, heading = picture(), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return png[:12] + heading + struct.pack(">I", zlib.crc32(heading)) + png[33:]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "not a picture"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "save it as JPEG or PNG"),
        (picture(size=(400, 400), format="JPEG")[:700], "not a picture"),
        (claiming(9_000, 9_000), "the limit is 60 megapixels"),
        (claiming(90_000, 90_000), "the limit is 60 megapixels"),
        (bytes(PICTURE_LIMIT + 1), "the limit is 20 MB"),
    ],
    ids=["empty", "svg", "cut off", "large", "vast", "heavy"],
)
def test_what_is_too_large_or_no_picture_is_refused(content, complaint):
    with pytest.raises(BadInput, match=complaint):
        read_picture(content)


def test_a_zipped_folder_from_a_mac_reads_as_its_files():
    packed = pack({"Game/": b"", "Game/a.toml": b"1", "__MACOSX/Game/._a.toml": b"2", "Game/.DS_Store": b"3"})
    assert unpack(packed) == {"a.toml": b"1"}
    with pytest.raises(BadInput, match="damaged"):
        unpack(packed[:-30])
