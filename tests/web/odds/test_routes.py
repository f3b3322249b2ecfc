import html
import re
from pathlib import Path
from random import Random

import pytest

from rulekeeper import rulebooks
from tests.support.command_line import rulekeeper
from tests.support.odds import answer, crowded_scene, settled

DUEL = Path(__file__).parents[3] / "examples" / "scenes" / "duel.toml"
SCENE = "/odds/syscards/scene"
EVERY_TEST = [f"/odds/{book}/{test.name}" for book in rulebooks.BUILT_IN for test in rulebooks.find(book).tests]


def link(reply, ending):
    return html.unescape(re.findall(rf'href="(/odds/[^"]*{ending}\?[^"]*)"', reply.text)[-1])


def posed(client, **form):
    reply = client.post(SCENE, **form)
    assert reply.status_code == 303
    return settled(client, reply.headers["location"])


@pytest.mark.parametrize("address", ["/odds", *EVERY_TEST, SCENE])
def test_every_page_opens_with_an_answer_and_no_key(client, address):
    reply = settled(client, address)
    assert reply.status_code == 200
    assert re.search(r"\d%", answer(reply))
    assert not re.search(r"<style|\sstyle=", reply.text)


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("fools/til-win?pool=3+%2B+3&difficulty=2", "success 64.9% failure 26.3% botch 8.8%"),
        ("fools/til-lose?pool=4", "4 successes 1.2% 1.2% Mean: 0.80 successes."),
        ("fools/til-win?pool=4..8..2&difficulty=1..4", "6 91.2% 64.9% 32.0% 10.0%"),
        ("fools/til-win?pool=4|6", "success 80.2% 91.2% +11.0"),
        ("fools/til-win?pool=6&rule.overcome_difficulty=reach&rule.overcome_difficulty=exceed", "91.2% 64.9% -26.3"),
        ("fools/til-win?pool=6&rule.overcome_difficulty=exceed", "success 64.9%"),
        ("consensus/compete?strengths=strong,weak|weak,strong&die=d6", "80.0% 20.0% -60.0"),
        ("consensus/argue?strength=likely&die=d100&rule.ladder=likely+70,+even+50", "ladder = likely 70, even 50"),
        ("dice/roll?expression=2d6%2B1>=8", "success 58.3% failure 41.7%"),
        ("dice/roll?expression=2d6|d12", "mean 7.00 6.50 -0.50"),
        ("consensus/argue?die=d6", "very-strong strong average weak very-weak yes and"),
        ("consensus/argue?strength=strong&rule.ladder=sure+90,even+50,slim+10", "sure even slim yes and"),
        ("consensus/compete?strengths=strong,weak&rule.ladder=sure+90,slim+10", "sure against slim"),
        ("fools/til-win?pool=1..3&vs-test=dice/roll&vs.expression=1..3d10cs>=6df1>=1", "2 55.6% 65.0%"),
        ("fools/til-win?pool=1..3&vs-test=dice/roll&vs.expression=d4>1", "2 55.6% 75.0% 3 70.4% 75.0%"),
        ("fools/til-lose?pool=4&vs-test=dice/roll&vs.expression=d4", "mean 0.80 2.50 +1.70"),
        ("consensus/weigh?pros=0&vs-test=dice/roll&vs.expression=d2", "no 41.7% Dice roll: d2"),
        (
            "fools/til-win?pool=6&rule.overcome_difficulty=exceed&vs-test=fools/til-win&vs.pool=4",
            "success 64.9% 40.7%",
        ),
        (
            "fools/til-win?pool=6&rule.overcome_difficulty=exceed"
            "&vs-test=fools/til-win&vs.pool=6&vs.rule.overcome_difficulty=reach",
            "success 64.9% 91.2%",
        ),
        ("syscards/act?rate=51&efficiency=10&rule.efficiency=all|none", "success 60.0% 50.0% -10.0"),
    ],
)
def test_the_address_is_the_question_and_so_is_the_one_offered_for_a_bookmark(client, address, said):
    reply = settled(client, f"/odds/{address}")
    assert said in answer(reply)
    assert answer(settled(client, link(reply, address.partition("?")[0]))) == answer(reply)


def test_downloads_are_what_the_command_line_writes(client, tmp_path):
    page = settled(client, "/odds/fools/til-win?pool=1..5&at_half=press&at_half=safe")
    line = "odds fools til-win --pool 1..5 --compare at_half=press,safe"
    assert client.get(link(page, "/json")).text == rulekeeper(f"{line} --json").out
    assert client.get(link(page, "/csv")).content == rulekeeper(f"{line} --csv").out.encode()
    rulekeeper(f"{line} --chart", tmp_path / "chart.svg")
    saved = client.get(link(page, "/svg"))
    assert saved.text == (tmp_path / "chart.svg").read_text("utf-8")
    assert saved.headers["content-disposition"] == 'attachment; filename="fools-til-win.svg"'


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("fools/til-win?pool=201", "Pool must be from 0 to 200"),
        ("fools/til-win?pool=", "needs its pool"),
        ("fools/til-win?pool=1..200&difficulty=1..200", "the limit is 1,000"),
        ("consensus/argue?strength=strong&rule.ladder=oops", "a name and a percent chance"),
        ("consensus/compete?strengths=sure,slin&rule.ladder=sure+90,slim+10", "did you mean 'slim'?"),
        ("dice/roll?expression=2d6%2Bx", "'2d6+►x'"),
        ("dice/roll?expression=200d1000", "the limit is 5,000,000,000"),
        ("syscards/scene?file=eJwr", "cut short"),
        ("syscards/scene?file=é", "cut short"),
        ("syscards/scene?file=held.0", "no longer held"),
        ("syscards/scene?samples=0", "Samples must be from 1"),
    ],
)
def test_bad_input_is_named_beside_the_form(client, address, said):
    reply = settled(client, f"/odds/{address}")
    assert (reply.status_code, "<form" in reply.text) == (422, True)
    assert said in answer(reply)


def test_two_tests_in_one_table_are_downloaded_together(client):
    page = settled(client, "/odds/fools/til-win?pool=1..2&vs-test=dice/roll&vs.expression=1..2d2>=2")
    found = client.get(link(page, "/json")).json()
    assert [(case["at"], case["odds"]["success"]) for case in found["cases"]] == [
        ([1, "Throw 'til you Win"], "1/3"),
        ([1, "Dice roll"], "1/2"),
        ([2, "Throw 'til you Win"], "5/9"),
        ([2, "Dice roll"], "1"),
    ]


@pytest.mark.parametrize(
    "address",
    [
        "fool",
        "fools/til-wn",
        "dice/roll?vs-test=fools",
        "dice/roll?vs-test=syscards/scene",
        "fools/til-win/pdf",
        "syscards/scene/svg",
    ],
)
def test_an_unknown_name_is_not_found(client, address):
    assert client.get(f"/odds/{address}").status_code == 404


def test_too_many_lines_for_a_chart_still_give_the_figures(client):
    said = answer(settled(client, "/odds/syscards/act?rate=1..20&efficiency=1..20"))
    assert "A chart can show 15 lines, not 20" in said
    assert "Chance of success" in said
    assert "SVG" not in said


def test_what_was_typed_stays_text(client):
    reply = settled(client, "/odds/syscards/destiny", params={"conditions": '1-30: <i>"x|1-50: <i>"x'})
    assert '<i>"x' in answer(reply)
    assert "<i>" not in reply.text


def test_a_scene_pasted_or_uploaded_gives_the_command_lines_odds(client):
    pasted = posed(client, data={"text": DUEL.read_text("utf-8").replace("\n", "\r\n")})
    uploaded = posed(
        client, data={"text": "ignored"}, files={"file": ("d.toml", DUEL.read_text("utf-8").encode("utf-16"))}
    )
    assert answer(pasted) == answer(uploaded)
    assert "A duel at dawn" in answer(pasted)
    assert client.get(link(uploaded, "/json")).json() == rulekeeper("odds syscards scene --json", DUEL).json


def test_a_faulty_scene_comes_back_in_its_box_with_the_fault(client):
    reply = posed(client, data={"text": '[[entity]]\nnmae = "Ann"'})
    assert "did you mean 'name'?" in answer(reply)
    assert "nmae = &#34;Ann&#34;</textarea>" in reply.text


def test_a_sampled_scene_gives_its_margin_of_error_and_the_same_figures_as_a_seed(client, tmp_path):
    reply = posed(client, data={"text": crowded_scene(), "samples": "100"})
    assert "100 sampled plays. The margin of error is 9.8 points" in answer(reply)
    (file := tmp_path / "crowd.toml").write_text(crowded_scene())
    assert (
        client.get(link(reply, "/json")).json()
        == rulekeeper("odds syscards scene --samples 100 --seed 1 --json", file).json
    )


def test_a_scene_too_long_for_an_address_is_held_and_can_be_asked_about_again(client):
    reply = posed(
        client, files={"file": ("long.toml", DUEL.read_bytes() + b"#" + Random(1).randbytes(60_000).hex().encode())}
    )
    assert "too long for a bookmark" in answer(reply)
    kept = re.search(r'name="kept" value="([^"]+)"', reply.text)[1]
    again = posed(client, data={"kept": kept, "text": "", "rule.efficiency": "none"})
    assert "A duel at dawn" in answer(again)
    assert answer(again) != answer(reply)
