"""The download's list of licences. `scripts/bundle --check` builds the download, and plays in it."""

import pytest

from deploy.download.licences import Unlicensed, notices

LGPL = "GNU LESSER GENERAL PUBLIC LICENSE\n Version 3"
GPL = "   GNU GENERAL PUBLIC LICENSE\n Version 3"


@pytest.fixture
def install(tmp_path):
    def installed(name, licence=None):
        info = f"{name}-1.dist-info"
        files = {f"{name}.py": "", f"{info}/METADATA": f"Name: {name}\nVersion: 1\n"}
        files |= {f"{info}/licenses/TERMS": licence} if licence else {}
        for path, text in (files | {f"{info}/RECORD": "\n".join(files)}).items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(text)
        return tmp_path / f"{name}.py"

    return installed


def listed(file):
    return notices([file], file.parent, [str(file.parent)])


def test_it_has_the_licences_of_what_is_held_and_no_others(install):
    install("tool", GPL)
    said = listed(install("library", "Do as you like."))
    assert ("library 1: TERMS\n\nDo as you like." in said, "tool" in said, GPL in said) == (True, False, False)


def test_a_file_with_no_package_or_no_licence_stops_the_build(install, tmp_path):
    with pytest.raises(Unlicensed, match=r"no package owns .*stray\.py"):
        listed(tmp_path / "stray.py")
    with pytest.raises(Unlicensed, match="no licence comes with bare"):
        listed(install("bare"))


def test_the_lgpl_is_passed_on_with_the_gpl_from_any_package_that_has_it(install):
    library = install("library", LGPL)
    with pytest.raises(Unlicensed, match="needs the text of the GPL"):
        listed(library)
    install("tool", GPL)
    assert listed(library).endswith(GPL)
