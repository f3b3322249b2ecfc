"""From a file to its text. A file of a kind that cannot be read is refused by name."""

import re
from contextlib import suppress
from pathlib import Path

from rulekeeper.engine.errors import BadInput
from rulekeeper.files.encodings import CODE_PAGES, encoding_of

FILE_LIMIT = 5 * 1024 * 1024

_COPY = "open it in its own program, and copy or export it as plain text"
_OTHER_FORMATS = {
    rb"%PDF-": "a PDF: copy its text into a text file",
    rb"\{\\rtf": "rich text (.rtf): save it as plain text",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture: type it out as text",
    rb'(?:\xef\xbb\xbf)?\s*+(?:\[\s*+)?\{\s*+"': f"JSON, such as Foundry exports: {_COPY}",
    rb"(?is)(?:\xef\xbb\xbf)?\s*+<(?:\?xml(?!.{0,500}<html)|grapevine)": (f"XML, such as Grapevine saves: {_COPY}"),
}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;:]*+[mK]")
_FENCED = re.compile(r"(\s*+)```\w*+ *+(\n(?:(?!```).*+\n)*+)```\s*+")


def read_bytes(path: str | Path) -> bytes:
    """The file's content. Complaints leave out its name: wrap the whole reading in `within(name)`."""
    try:
        with Path(path).open("rb") as file:
            return within_limit(file.read(FILE_LIMIT + 1))
    except OSError as error:
        raise BadInput(f"cannot be read: {(error.strerror or str(error)).lower()}") from None


def within_limit(content: bytes) -> bytes:
    if len(content) > FILE_LIMIT:
        raise BadInput("the file is too large: the limit is 5 MB")
    return content


def decode(content: bytes) -> str:
    """Text with plain line ends, less the fence or the colour codes that come along from a chat or a terminal."""
    for start, what in _OTHER_FORMATS.items():
        if re.match(start, content):
            raise BadInput(f"this is {what}")
    with suppress(UnicodeDecodeError):
        if (encoding := encoding_of(within_limit(content))) and "\0" not in (text := content.decode(encoding)):
            text = _COLOUR_CODE.sub("", text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
            return fenced[1] + fenced[2] if (fenced := _FENCED.fullmatch(text)) else text
    raise BadInput(f"this is not text, and may be damaged or a file of Grapevine or another program: {_COPY}")


def encoding_remarks(content: bytes) -> list[str]:
    """Nothing in a file names its code page, so a person is told which one was taken."""
    name = CODE_PAGES.get(encoding_of(content) or "")
    return [f"the file is not Unicode, and was read as {name}: if a letter is wrong, save it as UTF-8"] if name else []
