from tests.support.playthrough import Playthrough


def play_a_fight():
    play = Playthrough("syscards", "Ann", "Bo")
    play.move("GM", "add-entity", name="Knight", power=40, efficiency=10, seat="Ann")
    play.move("GM", "add-entity", name="Archer", power=20, velocity=2, seat="Bo")
    play.move("GM", "add-entity", name="Ogre", power=50, focus=2, abilities="Tail: 3")
    play.move("GM", "ask", "destiny", who=["Archer"], conditions="below 60", purpose="Hearing it come", hide="terms")
    play.move("Bo", "enter", rolls="41")
    play.move("GM", "mode")

    play.move("GM", "draft", by=["Ogre"], name="Shove", at="Knight", continuous=True, power=45, needs="footing", cool=1)
    play.move("GM", "show-draft")
    play.move("Ann", "draft", name="Brace", against="Ogre's Shove", continuous=True, power=30)
    play.move("GM", "set-terms", "Brace", rounds_to_win=4)
    play.move("Bo", "draft", name="Shoot", at="Ogre")
    play.move("GM", "set-terms", "Shoot", rate=40)
    play.move("Bo", "save-act")
    play.move("GM", "start-round")
    play.move("Bo", "enter", rolls="72")
    play.move("Ann", "throw")
    play.move("GM", "impact", act="Archer's Shoot", text="An arrow in its shoulder")
    play.move("GM", "run-on", rounds=2)

    play.move("Ann", "set-power", power=40)
    play.move("Bo", "draft", name="Heave", helps="Knight's Brace", continuous=True)
    play.move("GM", "start-round")
    play.move("GM", "run-on")
    play.move("GM", "start-round")

    play.move("GM", "retire-entity", "Ogre")
    play.move("GM", "add-entity", name="Wolf", power=15, velocity=2)
    play.move("GM", "draft", by=["Wolf"], name="Pounce", at="Archer", rate=30, prepare=2)
    play.move("Bo", "end-act")
    play.move("Bo", "use-saved", act="Shoot")
    play.move("GM", "start-round")
    return play


def test_a_fight_as_each_seat_sees_it():
    play_a_fight().check(__file__)
