"""A text file that a command is given."""

from rulekeeper.console.output import warn


def read_file(path: str) -> bytes:
    """Warns if its encoding had to be worked out. Complaints leave out its name, as those of `read_bytes` do."""
    from rulekeeper.files.text import encoding_remarks, read_bytes  # Most commands are given no file.

    content = read_bytes(path)
    for remark in encoding_remarks(content):
        warn(f"{path}: {remark}")
    return content
