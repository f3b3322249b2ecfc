from tests.support.larp import INES, ROSTER
from tests.support.playthrough import Playthrough


def play_an_evening():
    play = Playthrough("fools", "Ann", "Bo", "Cy")
    play.move("Ann", "save-sheet", sheet=INES)
    play.move("GM", "approve-sheet")
    play.move("GM", "import-roster", roster=ROSTER)
    play.move("GM", "hand-out", who="Wen Jiayi", to="Bo")

    play.move("Cy", "propose", partner="Bo", pool=2, purpose="Pick the lock")
    play.move("Bo", "amend", difficulty=2)
    play.move("Cy", "agree")
    play.move("Cy", "show-hand", hand="rock")
    play.move("Bo", "show-hand", hand="paper")
    play.move("Cy", "choose", answer="press")
    play.move("Bo", "enter", rolls="tie")
    play.move("Cy", "tell-botch", text="The alarm goes off.")
    play.move("Cy", "call-gm", place="the cellar door")
    play.move("GM", "claim-call")
    play.move("GM", "close-call")

    play.move("GM", "start-fight", name="The cellar", who=["Inês Carvalho", "Wen Jiayi"], extras="Ghoul")
    play.move("GM", "attack", target="Inês Carvalho", pool=6, damage=5, chops="hands")
    play.move("Ann", "dodge", chops="hands")
    play.move("Ann", "enter", rolls="w,l,l")
    play.move("GM", "enter", rolls="w,w")
    play.move("GM", "enter", rolls="w,w,l,l")
    play.move("Bo", "attack", target="Ghoul", skill="Brawl", chops="hands")
    play.move("Bo", "enter", rolls="t,w")
    play.move("Bo", "enter", rolls="w,w,w,w")
    play.move("GM", "end-fight")

    play.move("Ann", "start-ritual", name="Sealing the cellar", target=3, who=["Bo"])
    play.move("Ann", "mark", counter="quintessence", by=-1)
    play.move("Ann", "contribute", chops="hands")
    play.move("Ann", "enter", rolls="w,w,l")
    play.move("Bo", "contribute", chops="hands")
    play.move("Bo", "enter", rolls="w,t")

    play.move("GM", "award", who=["Inês Carvalho", "Wen Jiayi"], points=2)
    play.move("Cy", "by-hand", test="attack", target="Bo", pool=4, dodge=1, damage=2, rolls="l,t,w,w,l")
    play.move("Bo", "accept-wounds")
    play.move("GM", "end-night")
    play.move("GM", "new-night", title="The second night")
    play.move("Bo", "check-in")
    play.move("Ann", "start-fight", who=["Cy"], extras="Rat")
    play.move("Cy", "attack", target="Inês Carvalho")
    return play


def test_a_whole_evening_shows_each_seat_what_is_stored():
    play_an_evening().check(__file__)
