import os


def assert_stored(path, text):
    """The file holds this text. After a deliberate change, run the test with RULEKEEPER_UPDATE=1 and read the diff."""
    if os.environ.get("RULEKEEPER_UPDATE"):
        path.write_text(text, "utf-8")
    assert text.splitlines() == path.read_text("utf-8").splitlines()
