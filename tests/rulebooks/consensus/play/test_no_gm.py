from tests.support.matrix_games import Matrix


def friends():
    return Matrix("Ann", "Bo", "Cy", gm=False)


def test_the_player_whom_the_arguer_names_rates_it():
    table = friends()
    table.argue("Ann", "Rain", rater="Cy")
    assert [name for name in table.seats if "rate" in table.moves(name)] == ["Cy"]


def test_the_chair_rates_by_default_but_never_their_own():
    table = friends()
    table.argue("Bo", "Rain")
    table.argue("GM", "Sun")
    assert [card.judge for card in table.cards()] == ["GM", "Ann"]


def test_the_others_vote_on_its_strength_and_the_middle_vote_stands():
    table = friends()
    table.argue("Ann", "Rain", rater="vote")
    assert "vote" not in table.moves("Ann")
    for name, strength in (("GM", "always"), ("Bo", "weak"), ("Cy", "strong")):
        table.move(name, "vote", strength=strength)
    assert table.card("Rain").judged == "strong, by vote"


def test_of_two_middle_votes_the_weaker_stands():
    table = Matrix("Ann", "Bo", gm=False, judging="vote")
    table.argue("Ann", "Rain")
    table.move("GM", "vote", strength="very-strong")
    table.move("Bo", "vote", strength="weak")
    assert table.card("Rain").strength == "weak"


def test_the_duties_of_the_gm_pass_round_the_table():
    table = friends()
    table.move("GM", "add-track", name="Doom")
    table.move("GM", "skip")
    table.move("Cy", "next-round")
    assert table.picture().chair == "Ann"
    assert {"skip", "count", "start-clock"} <= table.moves("Ann") - table.moves("Bo")
    table.argue("Bo", "Rain")
    table.move("Ann", "skip")
    table.move("Ann", "rate", strength="weak")
    table.roll("Rain", "N,N", "Bo")
    assert table.wanted("Ann") == {"argue"}


def test_whoever_keeps_the_table_reads_no_secret():
    table = friends()
    table.move("Ann", "lodge", text="MARKER", trigger="Nightfall")
    assert not table.knows("GM", "MARKER")
    table.move("Ann", "spring")
    assert table.card("MARKER").cause == "Set off by: Nightfall"


def test_alone_one_move_opens_the_round_and_rolls_into_the_story():
    table = Matrix(gm=False, begin=False)
    table.move("GM", "argue", text="I wake", strength="always")
    table.move("GM", "argue", text="I fly", strength="average")
    assert table.picture().round == 2
    assert table.story()[0] == "I wake"
    assert table.card("I fly").faces


def test_alone_two_actors_can_compete():
    table = Matrix(gm=False)
    table.move("GM", "add-actor", name="The dragon")
    table.move("GM", "argue", "The dragon", text="It wakes")
    table.move("GM", "argue", text="It sleeps on")
    table.move("GM", "compete", arguments=["The dragon: It wakes", "GM: It sleeps on"])
    table.on("It wakes", "GM", "rate", strength="never")
    table.on("It sleeps on", "GM", "rate", strength="always")
    assert table.story() == ["It sleeps on"]
    assert [entry.by for entry in table.view("GM").entries if entry.kind in ("story", "failed")] == ["", ""]


def test_a_player_with_two_actors_argues_once_for_each():
    table = Matrix("Ann")
    table.move("Ann", "add-actor", name="The mob")
    table.move("Ann", "argue", "The mob", text="Riot")
    assert [offer.label for offer in table.view("Ann").offers if offer.wanted] == ["Argue"]


def test_an_actor_follows_its_seats_name_until_it_has_its_own():
    table = Matrix("Ann")
    table.move("GM", "rename-seat", seat="Ann", name="Anna")
    assert [actor.name for actor in table.picture().actors] == ["Anna"]
    table.move("Ann", "edit-actor", name="Sir Kay")
    table.move("GM", "rename-seat", seat="Anna", name="Annie")
    assert [(actor.name, actor.players) for actor in table.picture().actors] == [("Sir Kay", ["Annie"])]


def test_nobody_plays_under_the_name_gm_for_want_of_another():
    table = Matrix(begin=False)
    table.move("GM", "gm")
    assert [actor.name for actor in table.picture().actors] == ["Narrator"]


def test_a_chair_who_leaves_hands_on_to_the_next_and_nobody_loses_a_turn():
    table = friends()
    for _ in range(2):
        table.move("GM", "skip")
        table.move("GM", "next-round")
    table.move("GM", "remove-seat", seat="Bo")
    chairs = [table.picture().chair]
    for _ in range(3):
        table.move("GM", "skip")
        table.move("GM", "next-round")
        chairs.append(table.picture().chair)
    assert chairs == ["Cy", "Cy", "GM", "Ann"]


def test_an_argument_that_was_called_for_is_made_under_its_makers_present_name():
    table = friends()
    table.argue("Ann", "I open the tomb")
    table.move("GM", "foresee", "brings trouble")
    table.move("GM", "rate", strength="always")
    table.move("GM", "skip")
    table.move("GM", "trouble", text="A curse")
    table.move("GM", "rename-seat", seat="Ann", name="Anna")
    (entry,) = table.move("Ann", "argue", text="My amulet holds")
    assert entry.text == "Saving argument, from Anna: My amulet holds"
