"""A whole game of Consensus Fantasy, with every kind of argument in it."""

from tests.support.playthrough import Playthrough


def whole_game(play=None):
    """`play` may be anything else that has the seats GM, Ann and Bo, and can `move`, `wait` and `view`."""
    play = play or Playthrough("consensus", "Ann", "Bo")

    def card(text):
        cards = [card for lot in play.view("GM").picture.lots for card in lot.arguments]
        return next(card.id for card in cards if card.text.startswith(text))

    play.move("GM", "briefing", text="Winter is near, and the keep is short of grain.")
    play.move("GM", "add-track", name="Grain", start=4)
    play.move("Ann", "edit-actor", name="The Baroness")
    play.move("GM", "brief", "Bo", text="You lead the smugglers.", objectives="Stay unknown")
    play.move("GM", "next-round")
    play.move("Ann", "argue", text="The convoy arrives", reasons="It has an escort")
    play.move("Bo", "argue", text="The convoy is ambushed", reasons="The pass is narrow")
    play.move("GM", "rate", card("The convoy arrives"), strength="strong")
    play.move("GM", "rate", card("The convoy is"), strength="weak")
    play.move("GM", "compete", arguments=[card("The convoy arrives"), card("The convoy is")])
    play.move("GM", "call-rolls")
    play.move("Ann", "enter", rolls="2")
    play.move("Bo", "enter", rolls="5")
    play.move("GM", "count", by=-2, reason="The convoy is lost.")

    play.move("GM", "next-round")
    play.move("Bo", "lodge", text="The postern is unbarred", trigger="The garrison rides out")
    play.move("Ann", "argue", text="We ride out after the thieves")
    play.move("GM", "foresee", "brings conflict")
    play.move("GM", "foresee", "brings trouble")
    play.move("GM", "rate", strength="average")
    play.move("Ann", "enter", rolls="A,N")
    play.move("GM", "argue", text="Snow closes the pass behind them")
    play.move("GM", "rank", first="The Baroness", second="Bo")
    play.move("Ann", "argue", text="The thieves scatter")
    play.move("Bo", "argue", text="The riders lose their way")
    play.move("GM", "rate", card("The thieves"), strength="strong")
    play.move("GM", "rate", card("The riders"), strength="average")
    play.move("Ann", "enter", rolls="4")
    play.move("GM", "trouble", text="Frostbite")
    play.move("Ann", "argue", text="We find a hut")
    play.move("GM", "rate", strength="weak")
    play.move("Ann", "enter", rolls="3")
    play.move("GM", "spring")
    play.move("GM", "judge-by", way="poll")
    play.move("Ann", "vote", chance=30)
    play.move("Bo", "vote", chance=90)
    play.move("Bo", "enter", rolls="61")

    play.move("GM", "next-round")
    play.move("GM", "start-clock", length=2, unit="days")
    play.move("Ann", "argue", text="We dig a granary", reasons="The ground is dry\nWe have hands")
    play.move("GM", "project", name="The granary", needs=2)
    play.move("GM", "judge-by", way="weigh")
    play.move("Bo", "reason", text="The ground is frozen", stance="against")
    play.move("GM", "weigh", counts=["2", "3"])
    play.wait(days=2)
    play.move("Ann", "enter", rolls="3,4")
    play.move("GM", "end-game")
    play.move("GM", "open-secrets")
    return play
