import pytest

from rulekeeper.authoring import BadInput
from rulekeeper.table.refusals import NotOffered, Refused
from tests.support.larp import INES, TOBIAS, Evening, written
from tests.support.sheets import mage


@pytest.fixture
def brawl(larp):
    larp.move("Ann", "start-fight", who=["Bo", "Cy"], name="The yard")
    return larp


def attack(larp, name, target, **values):
    larp.move(name, "attack", target=target, chops="hands", **values)


def test_a_hit_leads_to_damage_and_marks_health_levels(brawl):
    attack(brawl, "Ann", "Bo", pool=5, damage=5)
    brawl.move("Bo", "stand")
    brawl.move("Ann", "enter", rolls="l,w")
    assert brawl.prompt("Cy").described == "pool 5, degree 2"
    brawl.move("Ann", "enter", rolls="w,l,w,l")
    assert brawl.story("Cy")[-3:] == [
        "Ann — attacks Bo: success",
        "Ann — damage to Bo: 2 successes",
        "Bo loses 2 health levels, and is Hurt",
    ]
    assert [fighter.health.name for fighter in brawl.fight("Cy").fighters] == ["Unhurt", "Hurt", "Unhurt"]


def test_a_miss_does_no_damage(brawl):
    attack(brawl, "Ann", "Bo", unaware=True)
    brawl.move("Ann", "tell-result", result="failure")
    assert (brawl.view("Ann").prompts, brawl.counter("Bo", "wounds")) == ([], 0)


def test_a_difficulty_that_the_gm_sets_stands_in_place_of_a_dodge_and_for_one_test(brawl):
    attack(brawl, "Ann", "Bo")
    brawl.move("GM", "set-difficulty", who="Ann", difficulty=2)
    assert brawl.fight("Cy").fighters[0].difficulty == 2
    brawl.move("Bo", "dodge", chops="hands")
    brawl.move("Bo", "enter", rolls="w,w,w,l")
    assert (brawl.prompt("Ann").described, brawl.fight("Cy").fighters[0].difficulty) == ("pool 4, difficulty 2", None)


def test_a_set_difficulty_waits_for_a_test_that_has_one_and_can_be_taken_back(brawl):
    brawl.move("GM", "set-difficulty", who="Ann", difficulty=3)
    brawl.move("Ann", "act", test="magic")
    assert brawl.fight("Ann").fighters[0].difficulty == 3
    brawl.move("GM", "set-difficulty", who="Ann", difficulty="")
    assert brawl.fight("Ann").fighters[0].difficulty is None


def test_wounds_shrink_an_attack_and_not_its_damage(brawl):
    brawl.move("Ann", "mark", by=4)
    attack(brawl, "Ann", "Bo", pool=5, damage=4, unaware=True)
    assert brawl.prompt("Ann").terms["pool"] == 3
    brawl.move("Ann", "enter", rolls="w")
    assert brawl.prompt("Ann").terms["pool"] == 4


def test_an_attacker_may_withdraw_an_unthrown_attack_unless_it_was_opposed(brawl):
    attack(brawl, "Ann", "Bo")
    brawl.move("Bo", "stand")
    brawl.move("Ann", "withdraw")
    attack(brawl, "Ann", "Cy")
    brawl.move("Cy", "dodge", chops="hands")
    brawl.move("Cy", "enter", rolls="l")
    assert brawl.prompt("Ann").purpose == "attacks Cy"
    assert "withdraw" not in brawl.moves("Ann")


def test_a_pass_by_mistake_can_be_voided(brawl):
    (waits,) = brawl.move("Bo", "pass")
    brawl.move("GM", "void", entry=waits.id, reason="A slip of the thumb")
    assert brawl.acted("Bo") == {}


def test_reinforcements_are_numbered_on(brawl):
    brawl.move("Ann", "add-to-fight", extras="Thug x2, Dog")
    brawl.move("Ann", "add-to-fight", extras="Thug x2, Dog, Bo")
    names = [fighter.name for fighter in brawl.fight("Ann").fighters[3:]]
    assert names == ["Thug 1", "Thug 2", "Dog", "Thug 3", "Thug 4", "Dog 2", "Bo 2"]


def test_two_who_start_the_same_fight_are_left_with_one(brawl):
    with pytest.raises(Refused, match="already, in 'The yard'"):
        brawl.move("Bo", "start-fight", who=["Ann", "Cy"])


def moves_to_attack(seed, chops):
    larp = Evening(("Ann", "Bo"), seed)
    larp.move("Ann", "start-fight", who=["Bo"])
    larp.move("Ann", "attack", chops=chops, damage=8)
    larp.move("Bo", "stand")
    made = 1
    while larp.view("Ann").prompts:
        larp.move("Ann", "choose", answer="press") if larp.prompt("Ann").options else larp.move("Ann", "throw")
        made += 1
    return made if any("damage to Bo" in text for text in larp.story("Ann")) else None


@pytest.mark.parametrize(("chops", "counts"), [("drawn", {1, 2}), ("hands", {2, 3})])
def test_an_attack_with_its_damage_takes_the_attacker_at_most_three_moves(chops, counts):
    assert {moves_to_attack(seed, chops) for seed in range(16)} - {None} == counts


def test_an_attack_is_repeated_by_naming_only_the_target(brawl):
    attack(brawl, "Ann", "Bo", pool=7, damage=6, difficulty=3, unaware=True)
    brawl.move("Ann", "tell-result", result="failure")
    brawl.move("Ann", "next-round")
    brawl.move("Ann", "attack", target="Cy")
    brawl.move("Cy", "stand")
    assert brawl.prompt("Ann").described == "pool 7, difficulty 1"


def test_a_dodge_raises_the_difficulty_and_spends_the_action(brawl):
    attack(brawl, "Ann", "Bo", pool=6)
    assert (brawl.wanted("Bo"), "attack" in brawl.moves("Bo")) == ({"dodge"}, False)
    brawl.move("Bo", "dodge", pool=4, chops="hands")
    brawl.move("Bo", "enter", rolls="w,w,l")
    assert brawl.prompt("Ann").described == "pool 6, difficulty 3"
    assert brawl.acted("Cy") == {"Ann": "attacks Bo", "Bo": "dodges Ann"}


def test_a_dodge_answers_one_attack_only(brawl):
    attack(brawl, "Ann", "Bo")
    attack(brawl, "Cy", "Bo")
    brawl.move("Bo", "dodge", "Ann", chops="hands")
    brawl.move("Bo", "enter", brawl.view("Bo").prompts[0].id, rolls="w,l")
    assert {prompt.who: prompt.terms["difficulty"] for prompt in brawl.view("Bo").prompts} == {"Cy": 1, "Ann": 2}


def test_someone_who_has_acted_is_not_asked_to_dodge(brawl):
    brawl.move("Bo", "pass", does="bars the door")
    attack(brawl, "Ann", "Bo")
    assert brawl.prompt("Ann").purpose == "attacks Bo"


def test_an_opposing_action_is_thrown_first_and_raises_one_difficulty(brawl):
    brawl.move("Cy", "oppose", target="Ann", chops="hands")
    brawl.move("Ann", "act", purpose="climbs the wall", chops="hands")
    brawl.move("Cy", "enter", rolls="w,w,w,l")
    assert brawl.prompt("Ann").described == "pool 4, difficulty 4"
    brawl.move("Ann", "tell-result", result="failure")
    brawl.move("Bo", "pass")
    brawl.move("Ann", "act")
    assert brawl.prompt("Ann").described == "pool 4, difficulty 1"


def test_a_round_gives_each_one_action_and_ends_when_all_have_acted(brawl):
    assert [brawl.wanted(name) for name in ("Ann", "Bo")] == [{"attack"}, set()]
    first = brawl.offer("Ann", "pass").id
    brawl.move("Ann", "pass")
    assert not {"attack", "act", "oppose", "pass"} & brawl.moves("Ann")
    brawl.move("Cy", "pass")
    brawl.move("Bo", "pass")
    assert (brawl.story("Ann")[-1], brawl.acted("Ann")) == ("The yard, round 2", {})
    with pytest.raises(NotOffered):
        brawl.game.command(brawl.seats["Ann"], first)


def test_the_order_says_who_is_up(brawl):
    brawl.move("Bo", "set-order", first=["Cy", "Bo"])
    assert [(each.name, each.up) for each in brawl.fight("Ann").fighters] == [
        ("Cy", True),
        ("Bo", False),
        ("Ann", False),
    ]


def test_only_the_gm_runs_a_fight_that_the_gm_started(larp):
    larp.move("GM", "start-fight", who=["Ann", "Bo"])
    assert not {"set-order", "next-round", "end-fight", "add-to-fight"} & larp.moves("Ann")
    assert [choice.label for choice in larp.offer("Ann", "leave-fight").fields[0].choices] == ["Ann"]


def test_the_incapacitated_do_not_act_and_are_not_waited_for(brawl):
    brawl.move("GM", "mark", who="Bo", by=7)
    assert not {"attack", "roll", "propose"} & brawl.moves("Bo")
    brawl.move("Ann", "pass")
    brawl.move("Cy", "pass")
    assert brawl.fight("Bo").round == 2


def test_wounds_come_off_an_attack_and_spare_its_damage(larp):
    larp.move("Ann", "save-sheet", sheet=INES)
    larp.move("Ann", "mark", by=4)
    larp.move("Ann", "start-fight", extras="Ghoul")
    larp.move("Ann", "attack", "Inês", skill="Melee", chops="hands", unaware=True)
    prompt = larp.prompt("Ann")
    assert (prompt.purpose, prompt.terms["pool"]) == ("attacks Ghoul (Dexterity + Melee - 2 for Wounded)", 1)
    larp.move("Ann", "choose", answer="press")
    larp.move("Ann", "enter", rolls="w")
    assert (larp.prompt("Ann").purpose, larp.prompt("Ann").terms["pool"]) == ("damage to Ghoul (Pruning knife)", 3)


def test_fights_run_side_by_side_unseen_by_each_other():
    larp = Evening(("Ann", "Bo", "Cy", "Di"))
    larp.move("Ann", "start-fight", who=["Bo"], name="Attic")
    assert larp.woken_by("Cy", "start-fight", who=["Di"], extras="Rat x2", name="Cellar") == {"GM", "Cy", "Di"}
    assert larp.woken_by("Ann", "next-round") == {"GM", "Ann", "Bo"}
    assert [(fight.name, fight.round) for fight in larp.picture("GM").fights] == [("Attic", 2), ("Cellar", 1)]
    assert [fighter.name for fighter in larp.fight("Di").fighters] == ["Cy", "Di", "Rat 1", "Rat 2"]
    assert "Cellar" not in larp.bytes_for("Ann")


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Thug ×2", ["Thug 1", "Thug 2"]),
        ("2x Thug", ["Thug 1", "Thug 2"]),
        ("Rex 2, Max2", ["Rex 2", "Max2"]),
        (" , Dog,", ["Dog"]),
    ],
)
def test_npcs_are_named_in_a_line(larp, typed, names):
    larp.move("Ann", "start-fight", extras=typed)
    assert [fighter.name for fighter in larp.fight("Ann").fighters] == ["Ann", *names]


@pytest.mark.parametrize(("extras", "complaint"), [("", "needs two"), ("Rat x60", "the limit is 60")])
def test_a_fight_of_one_or_of_too_many_is_refused(larp, extras, complaint):
    with pytest.raises(Refused, match=complaint):
        larp.move("Ann", "start-fight", extras=extras)


def test_a_newcomer_sees_the_fight_and_a_leaver_no_longer_does(larp):
    larp.move("Ann", "start-fight", who=["Bo"])
    larp.move("Bo", "add-to-fight", who=["Cy"])
    attack(larp, "Cy", "Bo")
    larp.move("Bo", "leave-fight")
    assert (larp.picture("Bo").fights, larp.fight("Cy").threats, larp.acted("Cy")) == ([], [], {})


def test_an_ended_fight_leaves_only_its_wounds(larp):
    larp.move("Ann", "start-fight", who=["Bo"], extras="Dog")
    attack(larp, "Bo", "Dog")
    larp.move("GM", "mark", who="Dog", by=2)
    larp.move("Bo", "mark")
    larp.move("Ann", "end-fight")
    assert larp.view("Bo").entries[-1].lines == ("Ann: Unhurt, Bo: Bruised, Dog: Hurt",)
    assert ("Dog" in [each.label for each in larp.offer("GM", "mark").fields[0].choices], larp.wanted("Ann")) == (
        False,
        set(),
    )
    assert larp.counter("Bo", "wounds") == 1


@pytest.mark.parametrize("move", ["take-back", "withdraw"])
def test_an_attack_that_is_called_off_gives_the_action_back(brawl, move):
    attack(brawl, "Ann", "Bo", unaware=move == "withdraw")
    brawl.move("GM", move)
    assert (brawl.acted("Ann"), brawl.wanted("Ann")) == ({}, {"attack"})


def test_damage_can_be_overruled_after_others_have_acted(brawl):
    attack(brawl, "Ann", "Bo", unaware=True)
    brawl.move("Ann", "enter", rolls="w")
    brawl.move("Ann", "enter", rolls="w,w,w")
    brawl.move("Cy", "pass")
    brawl.move("GM", "overrule", entry=brawl.entry("damage to").id, result="1", reason="Armour.")
    assert (brawl.counter("Bo", "wounds"), brawl.fight("Cy").fighters[1].wounds) == (1, 1)


def test_a_removed_seat_is_not_waited_for(brawl):
    brawl.move("Ann", "pass")
    brawl.move("Bo", "pass")
    brawl.move("GM", "remove-seat", seat="Cy")
    assert (brawl.fight("Ann").round, len(brawl.fight("Ann").fighters)) == (2, 2)


def test_leaving_and_coming_back_gives_no_second_action(larp):
    larp.move("Ann", "start-fight", who=["Bo", "Cy"])
    larp.move("Ann", "pass")
    larp.move("Ann", "leave-fight")
    larp.move("Bo", "add-to-fight", who=["Ann"])
    assert "attack" not in larp.moves("Ann")
    larp.move("Bo", "next-round")
    assert "attack" in larp.moves("Ann")


def test_the_npcs_of_a_removed_seat_go_with_it(larp):
    larp.move("Ann", "start-fight", who=["Bo", "Cy"], extras="Dog x2")
    larp.move("Bo", "pass")
    larp.move("Cy", "pass")
    larp.move("GM", "remove-seat", seat="Ann")
    assert (larp.fight("Bo").round, [fighter.name for fighter in larp.fight("Bo").fighters]) == (2, ["Bo", "Cy"])


def test_the_round_ends_when_the_last_to_act_is_marked_down_and_a_void_brings_it_back(brawl):
    brawl.move("Ann", "pass")
    brawl.move("Cy", "pass")
    wound, _ = brawl.move("GM", "mark", who="Bo", by=7)
    assert brawl.fight("Ann").round == 2
    brawl.move("GM", "void", entry=wound.id, reason="The wrong one")
    assert (brawl.fight("Ann").round, brawl.wanted("Bo")) == (1, {"attack"})


def test_an_attack_waits_for_no_dodge_from_a_target_who_is_marked_down(brawl):
    attack(brawl, "Ann", "Bo")
    brawl.move("GM", "mark", who="Bo", by=7)
    assert brawl.prompt("Ann").purpose == "attacks Bo"


def damage_of_a_hit(larp, name, which="", **values):
    larp.move(name, "attack", which, chops="hands", unaware=True, **values)
    larp.move(name, "enter", rolls="w")
    pool = larp.prompt(name).terms["pool"]
    larp.move(name, "tell-result", result="0")
    larp.move("GM", "next-round")
    return pool


def test_bare_hands_do_the_strength_that_the_sheet_has_now(larp):
    larp.move("Ann", "start-fight", who=["Bo"])
    assert damage_of_a_hit(larp, "Ann", damage=7) == 7
    larp.move("GM", "save-sheet", who="Ann", sheet=written(mage()))
    assert damage_of_a_hit(larp, "Ann") == 2
    larp.move("GM", "save-sheet", who="Inês", sheet=written(mage(Strength=4)))
    assert damage_of_a_hit(larp, "Ann") == 4


def test_a_weapons_skill_is_asked_for_once_and_kept_for_that_weapon(larp):
    larp.move("Ann", "save-sheet", sheet=written(mage()) + "## Weapons\n- Glock 17: 4\n- Knife: 2\n")
    larp.move("Ann", "start-fight", who=["Bo"])
    with pytest.raises(BadInput, match="'Skill' is needed"):
        larp.move("Ann", "attack")
    damage_of_a_hit(larp, "Ann", skill="Firearms")
    with pytest.raises(BadInput, match="'Skill' is needed"):
        larp.move("Ann", "attack", weapon="Knife")
    damage_of_a_hit(larp, "Ann", weapon="Knife", skill="Melee")
    assert [damage_of_a_hit(larp, "Ann", weapon=weapon) for weapon in ("Glock 17", "other")] == [4, 2]
    skills = [text.split(" + ")[1].split(")")[0] for text in larp.story("Bo") if "attacks" in text]
    assert skills == ["Firearms", "Melee", "Firearms", "Brawl"]


def test_a_pool_may_be_a_sum(brawl):
    attack(brawl, "Ann", "Bo", pool="Dex 3 + Firearms 2 - 1", unaware=True)
    assert brawl.prompt("Ann").terms["pool"] == 4


@pytest.mark.parametrize("answer", [None, "dodge", "stand"])
def test_one_who_is_incapacitated_before_throwing_does_not_land_their_attack(brawl, answer):
    attack(brawl, "Ann", "Bo")
    if answer:
        brawl.move("Bo", answer, **{"chops": "hands"} if answer == "dodge" else {})
    brawl.move("GM", "mark", who="Ann", by=7)
    assert (brawl.view("GM").prompts, brawl.fight("Bo").threats, brawl.acted("Bo")) == ([], [], {})


def test_the_damage_of_a_hit_is_still_thrown_if_its_attacker_falls(brawl):
    attack(brawl, "Ann", "Bo", unaware=True)
    brawl.move("Ann", "enter", rolls="w")
    brawl.move("GM", "mark", who="Ann", by=7)
    assert brawl.prompt("Ann").purpose == "damage to Bo"


def test_an_npc_that_leaves_and_is_named_again_has_no_second_action(brawl):
    brawl.move("Ann", "add-to-fight", extras="Dog")
    brawl.move("Ann", "pass", "Dog")
    brawl.move("Ann", "leave-fight", who="Dog")
    brawl.move("Ann", "add-to-fight", extras="Dog")
    assert brawl.acted("Bo") == {"Dog": "has acted"}


def test_a_character_who_goes_to_another_player_has_no_second_action(brawl):
    brawl.move("Ann", "save-sheet", sheet=TOBIAS)
    brawl.move("Ann", "pass")
    brawl.move("GM", "hand-out", who="Tobias Finch", to="npc")
    brawl.move("GM", "add-to-fight", who=["Tobias Finch"])
    assert "attack" not in brawl.moves("GM")


def test_namesakes_in_a_fight_are_told_apart_everywhere(larp):
    for name in ("Ann", "Bo"):
        larp.move(name, "save-sheet", sheet=written(mage()).replace("Inês", "Raven"))
    for _ in range(2):
        larp.move("GM", "add-npc", name="Guard")
    who = larp.offer("GM", "start-fight").fields[0].choices
    larp.move("GM", "start-fight", who=[each.value for each in who if each.label != "Cy"])
    names = ["Raven (Ann)", "Raven (Bo)", "Guard (1)", "Guard (2)"]
    assert [each.name for each in larp.fight("Bo").fighters] == names
    attack(larp, "Ann", "Raven (Bo)", unaware=True)
    larp.move("GM", "rename-seat", seat="Cy", name="Cyrus")
    larp.move("Ann", "enter", rolls="w")
    larp.move("Ann", "enter", rolls="w,l")
    assert larp.story("Bo")[-2:] == [
        "Raven (Ann) — damage to Raven (Bo): 1 success",
        "Raven (Bo) loses 1 health level, and is Bruised",
    ]


def test_a_renamed_seat_has_its_new_name_in_the_fight(brawl):
    attack(brawl, "Ann", "Bo")
    brawl.move("GM", "rename-seat", seat="Bo", name="Bob")
    assert (brawl.acted("Cy"), brawl.fight("Cy").threats[0].target) == ({"Ann": "attacks Bob"}, "Bob")
    brawl.move("Bo", "stand")
    assert brawl.prompt("Cy").purpose == "attacks Bob"


def test_the_gm_finishes_the_hit_of_a_seat_that_is_removed(brawl):
    attack(brawl, "Ann", "Bo", unaware=True)
    brawl.move("GM", "remove-seat", seat="Ann")
    brawl.move("GM", "enter", rolls="w")
    assert (brawl.prompt("GM").purpose, brawl.prompt("GM").waiting_for[0].reader) == ("damage to Bo", "gm")


def test_a_target_can_answer_on_the_attackers_phone_and_the_record_says_so(brawl):
    brawl.move("Bo", "save-sheet", sheet=INES)
    attack(brawl, "Ann", "Inês Carvalho")
    assert "answer-for" not in brawl.moves("Cy")
    brawl.move("Ann", "answer-for", dodges=True, chops="hands")
    brawl.move("Ann", "enter", rolls="w,l,l")
    assert brawl.story("Bo")[-2:] == [
        "Inês Carvalho dodges, answering on Ann's phone",
        "Inês Carvalho — dodges Ann (Dexterity + Dodge): 1 success",
    ]
    assert brawl.prompt("Ann").terms["difficulty"] == 2


def test_with_no_gm_anyone_in_a_fight_marks_its_npcs_and_no_other_player(brawl):
    brawl.move("Ann", "add-to-fight", extras="Ghoul")
    brawl.move("Bo", "wound", "Ghoul", by=3, reason="Lightning.")
    assert brawl.story("Cy")[-1] == "Ghoul loses 3 health levels, and is Injured"
    marked = [offer.label for offer in brawl.view("Bo").offers if offer.move == "wound"]
    assert marked == ["Mark Bo's wounds", "Mark Ghoul's wounds"]


def test_players_do_not_mark_the_npcs_of_a_fight_that_the_gm_runs(larp):
    larp.move("GM", "start-fight", who=["Ann"], extras="Ghoul")
    assert larp.offer("Ann", "wound").label == "Mark Ann's wounds"


def test_magic_in_a_fight_is_chopped_with_a_second_hand(brawl):
    brawl.move("Ann", "act", test="magic", chops="hands", partner="Cy")
    assert (brawl.wanted("Cy"), brawl.wanted("Bo") & {"show-hand"}) == ({"show-hand"}, set())


def test_moving_on_names_whoever_it_would_skip(brawl):
    brawl.move("Ann", "pass")
    assert brawl.offer("Ann", "next-round").label == "Next round, skipping Bo and Cy"


def test_a_table_at_its_limit_of_fights_refuses_another_and_says_so(larp):
    for number in range(200):
        larp.move("Ann", "start-fight", extras=f"Rat{number}")
    with pytest.raises(Refused, match="too many fights: the limit for one table is 200"):
        larp.move("Bo", "start-fight", extras="Cat")


def test_a_weapon_that_has_left_the_sheet_is_no_longer_the_usual_one(larp):
    larp.move("Ann", "save-sheet", sheet=written(mage()) + "## Weapons\n- Axe: 5\n")
    larp.move("Ann", "start-fight", who=["Bo"])
    damage_of_a_hit(larp, "Ann", skill="Melee")
    larp.move("Ann", "save-sheet", sheet=written(mage()) + "## Weapons\n- Bow: 3\n")
    assert damage_of_a_hit(larp, "Ann", skill="Athletics") == 3
