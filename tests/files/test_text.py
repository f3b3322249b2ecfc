import pytest

from rulekeeper import BadInput
from rulekeeper.files.text import FILE_LIMIT, decode, encoding_remarks, read_bytes

TEXT = "Zoë’s sheet\nsecond line\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_any_ordinary_encoding_and_line_end_reads_the_same(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_a_fence_around_the_whole_and_colour_codes_are_taken_off_and_the_lines_keep_their_numbers():
    assert decode(b"```toml\n\x1b[1;32ma\x1b[0m = 1\n```\n") == "\na = 1\n"
    assert decode(b"```\na\n```\nb\n```\nc\n```").count("```") == 4


def test_an_empty_file_is_empty_text():
    assert decode(b"") == ""


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture"),
        (
            b"\x04\0ABCD\x9a\x99\x01@\0\0\x03\0Ada",
            "not text, and may be damaged or a file of Grapevine or another program",
        ),
        (b"\xef\xbb\xbfZo\xeb", "not text"),
        (b'{\n  "name": "Ada"\n}', "JSON, such as Foundry exports: open it"),
        (b'\xef\xbb\xbf[{"name": "Ada"}]', "JSON"),
        (b'<?xml version="1.0"?>\n<grapevine version="3">', "XML, such as Grapevine saves: open it"),
    ],
)
def test_a_file_of_another_kind_is_refused_by_name(content, says):
    with pytest.raises(BadInput, match=says):
        decode(content)


@pytest.mark.parametrize(
    ("encoding", "called", "names"),
    [
        ("cp1252", "Windows-1252", ["Zoë", "DUŠan", "Niccolò", "Siobhán", "Hélène", "Ivo O’Neil", "Søren", "•••"]),
        ("cp1250", "Windows-1250", ["Michał", "Małgosia", "Dvořák", "Jiří Černý", "Erzsébet Kőrösi"]),
        ("cp1251", "Windows-1251", ["Иван", "Татьяна"]),
        ("cp1253", "Windows-1253", ["Νίκος"]),
        ("cp1254", "Windows-1254", ["Ayşe Yılmaz"]),
        ("mac-roman", "Mac Roman", ["Müller", "Émile"]),
    ],
)
def test_one_name_in_an_english_file_tells_its_code_page_and_the_reader_is_told(encoding, called, names):
    for name in names:
        text = f"Name,Strength,Dexterity,Stamina,Charisma\n{name},2,3,2,2\n" + "Ann Smith,1,2,3,4\n" * 50
        assert decode(text.encode(encoding)) == text
        assert [called in remark for remark in encoding_remarks(text.encode(encoding))] == [True]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_needs_no_remark(encoding):
    assert encoding_remarks(TEXT.encode(encoding)) == []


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
