import pytest

from rulekeeper import BadInput
from rulekeeper.files.text import FILE_LIMIT, decode, read_bytes

TEXT = "Zoë’s sheet\nsecond line\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_any_ordinary_encoding_and_line_end_reads_the_same(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_an_empty_file_is_empty_text():
    assert decode(b"") == ""


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\xef\xbb\xbfZo\xeb", b"a\x81\x8d"])
def test_what_is_not_text_is_refused(content):
    with pytest.raises(BadInput, match="save it as UTF-8"):
        decode(content)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Müller", "mac-roman"),
        ("Émile", "mac-roman"),
        ("Hélène", "cp850"),
        ("Małgosia", "cp1250"),
        ("Татьяна", "cp1251"),
    ],
)
def test_another_code_page_is_refused_rather_than_misread(name, encoding):
    with pytest.raises(BadInput, match=r"line 2 reads as .* save it as UTF-8"):
        decode(f"Name\r{name}\r".encode(encoding))


def test_what_western_languages_write_is_not_taken_for_another_code_page():
    text = "Œuvre, cœur, Škoda, jäääär, Þórðardóttir, ¿Qué? „Größe“ l’été—a “b”, §4, 2 m³, Strength •••••"
    assert decode(text.encode("cp1252")) == text


def test_a_file_may_reach_the_limit_but_not_pass_it(tmp_path):
    (path := tmp_path / "large").write_bytes(b"x" * FILE_LIMIT)
    assert len(read_bytes(path)) == FILE_LIMIT
    path.write_bytes(b"x" * (FILE_LIMIT + 1))
    with pytest.raises(BadInput, match="5 MB"):
        read_bytes(path)


@pytest.mark.parametrize("name", ["missing", "."])
def test_a_missing_file_or_a_folder_cannot_be_read(tmp_path, name):
    with pytest.raises(BadInput, match="cannot be read"):
        read_bytes(tmp_path / name)
