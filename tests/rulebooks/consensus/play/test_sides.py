import pytest

from tests.support.matrix_games import Matrix

SIDES = {"North": ["Ann", "Bo"], "South": ["Cy"]}


@pytest.fixture
def table():
    table = Matrix(sides=SIDES)
    table.seats["Olga"] = table.game.join("Olga", observer=True, group=table.actor("North").id)
    return table


def readers(table, word="MARKER"):
    return [name for name in [*table.seats, ""] if table.knows(name, word)]


def test_a_side_makes_one_argument_between_its_seats(table):
    table.argue("Bo", "Rain")
    assert (table.card("Rain").who, table.wanted("Ann")) == ("North", set())


@pytest.mark.parametrize(
    ("name", "move", "which", "values"),
    [
        ("GM", "brief", "North", {"text": "MARKER"}),
        ("GM", "brief", "North", {"objectives": "MARKER"}),
        ("GM", "tell-side", "", {"sides": ["North"], "text": "MARKER"}),
        ("Ann", "tell-side", "", {"text": "MARKER"}),
        ("Ann", "draft", "", {"text": "MARKER"}),
        ("Ann", "lodge", "", {"text": "MARKER", "trigger": "Dusk"}),
        ("Ann", "lodge", "", {"text": "A trap", "trigger": "MARKER"}),
    ],
)
def test_a_sides_secrets_reach_only_its_players_and_the_gm(table, name, move, which, values):
    table.move(name, move, which, **values)
    assert readers(table) == ["GM", "Ann", "Bo"]


def test_one_seat_drafts_and_another_sends_it_as_it_stands(table):
    table.move("Ann", "draft", text="Rain", reasons="Clouds")
    table.move("Bo", "argue")
    assert [reason.text for reason in table.card("Rain").reasons] == ["Clouds"]
    assert table.actor("North", "Ann").draft is None


def test_a_newcomer_takes_a_side_once_and_only_the_gm_can_move_them(table):
    table.move("GM", "brief", "South", text="MARKER")
    table.seats["Di"] = table.game.join("Di")
    assert table.wanted("Di") == {"take-side"}
    table.move("Di", "take-side", side="South")
    table.move("GM", "answer-side", "Let them in")
    assert table.knows("Di", "MARKER")
    assert "take-side" not in table.moves("Di")
    table.move("GM", "cast", seat="Di", actors=["North"])
    assert not table.knows("Di", "MARKER")


def test_an_observer_can_do_nothing_but_write_notes(table):
    table.argue("Ann", "Rain")
    assert table.moves("Olga") == {"note"}


def test_in_turn_each_argument_is_rolled_before_the_next_is_made():
    table = Matrix(sides=SIDES, order="in-turn")
    table.argue("Ann", "Rain", "average")
    assert "argue" not in table.moves("Cy")
    table.roll("Rain", "4")
    assert table.wanted("Cy") == {"argue"}


def test_the_gm_argues_for_a_side_that_has_no_phone():
    table = Matrix(sides={"North": [], "South": []})
    table.argue("GM", "Rain", "strong", actor="South")
    table.argue("GM", "Sun", "strong")
    assert [card.who for card in table.cards()] == ["South", "North"]
    assert table.wanted("GM") == {"roll-all"}


def test_a_secret_argument_takes_the_turn_and_is_rolled_when_it_is_set_off(table):
    table.move("Ann", "lodge", text="The bridge is mined", trigger="They cross")
    assert (table.card("North", "Cy").result, table.wanted("Bo")) == ("lodged", set())
    table.move("Cy", "sit-out")
    table.move("GM", "next-round")
    table.move("GM", "spring")
    table.move("GM", "rate", strength="always")
    assert (table.story(), table.picture().secrets) == (["The bridge is mined"], [])


def test_opening_the_secrets_shows_all_but_the_channels(table):
    table.move("GM", "brief", "North", text="BRIEF")
    table.move("GM", "add-track", name="TRACK", secret=True)
    table.move("Ann", "tell-side", text="CHANNEL")
    table.move("Ann", "lodge", text="LODGED", trigger="Dusk")
    table.move("GM", "end-game")
    words = ("BRIEF", "TRACK", "LODGED", "CHANNEL")
    assert [word for word in words if table.knows("Cy", word)] == []
    table.move("GM", "open-secrets")
    assert [word for word in words if table.knows("Cy", word)] == ["BRIEF", "TRACK", "LODGED"]


def test_a_roll_for_a_side_that_nobody_plays_is_wanted_of_the_gm():
    table = Matrix(sides={"North": []})
    table.argue("GM", "Rain", "strong")
    assert table.wanted("GM") == {"roll-all"}


def test_those_who_joined_before_there_were_sides_are_asked_to_take_one():
    table = Matrix("Ann", begin=False)
    table.move("GM", "add-side", name="North")
    assert table.wanted("Ann") == {"take-side"}
    table.move("Ann", "take-side", side="North")
    assert [actor.name for actor in table.picture().actors] == ["North"]


def test_the_gm_can_void_any_message_in_a_channel(table):
    (rude,) = table.move("Ann", "tell-side", text="Fool")
    table.move("Bo", "tell-side", text="Steady on")
    table.move("GM", "void", entry=rude.id, reason="Manners")
    assert table.entry("Steady on", "Ann").id in table.actor("North", "Ann").channel
    assert [entry.voided for entry in table.entries("Bo") if entry.id == rude.id] == ["Manners"]


def test_a_side_with_players_or_in_a_game_under_way_takes_a_yes():
    table = Matrix("Spy", sides={"Farmers": ["Ann"], "Town": []}, begin=False)
    table.move("GM", "brief", "Farmers", text="MARKER")
    table.move("Spy", "take-side", side="Farmers")
    assert not table.knows("Spy", "MARKER")
    assert "answer-side" not in table.wanted("Spy")
    table.move("GM", "answer-side", "Turn them away")
    table.move("GM", "next-round")
    table.move("Spy", "take-side", side="Town")
    assert table.actor("Town").players == []
    table.move("GM", "answer-side", "Let them in")
    assert table.actor("Town").players == ["Spy"]


def test_with_no_gm_a_side_lets_in_its_own_players():
    table = Matrix("Cy", gm=False, sides={"Farmers": ["Ann"], "Town": ["Bo"]})
    table.move("Cy", "take-side", side="Farmers")
    assert "answer-side" not in table.moves("Bo")
    table.move("Ann", "answer-side", "Let them in")
    assert table.actor("Farmers").players == ["Ann", "Cy"]


def test_the_gm_is_prompted_for_each_side_with_no_phone_and_told_whom_going_on_would_skip():
    table = Matrix(sides={"Farmers": [], "Town": []})
    assert table.wanted("GM") == {"argue"}
    assert "Begin round 2, without Farmers and Town" in [offer.label for offer in table.view().offers]
    table.move("GM", "argue", text="Rain", strength="strong")
    assert table.wanted("GM") == {"argue"}
    table.move("GM", "argue", text="Sun")
    assert (table.card("Sun").who, table.wanted("GM")) == ("Town", {"rate"})
    table.on("Sun", "GM", "rate", strength="weak")
    assert table.wanted("GM") == {"roll-all"}
