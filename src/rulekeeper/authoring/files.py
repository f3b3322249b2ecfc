"""Reading and writing the files that people keep: text, TOML, spreadsheets and Markdown."""

from rulekeeper.files.archives import is_archive, pack, unpack
from rulekeeper.files.loader import NAME, Name, Prose, Schema, by_name, one, place_of, several, tables
from rulekeeper.files.markdown import escaped, paragraphs
from rulekeeper.files.pictures import Bitmap, read_picture
from rulekeeper.files.spreadsheets import Row, read_rows, split_at_header, split_rows, write_csv
from rulekeeper.files.text import FILE_LIMIT, decode, encoding_remarks, read_bytes
from rulekeeper.files.toml import parse_toml
from rulekeeper.files.values import keyed, read_switches, read_value
from rulekeeper.files.workbooks import is_workbook

__all__ = [
    "FILE_LIMIT",
    "NAME",
    "Bitmap",
    "Name",
    "Prose",
    "Row",
    "Schema",
    "by_name",
    "decode",
    "encoding_remarks",
    "escaped",
    "is_archive",
    "is_workbook",
    "keyed",
    "one",
    "pack",
    "paragraphs",
    "parse_toml",
    "place_of",
    "read_bytes",
    "read_picture",
    "read_rows",
    "read_switches",
    "read_value",
    "several",
    "split_at_header",
    "split_rows",
    "tables",
    "unpack",
    "write_csv",
]
