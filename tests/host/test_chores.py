"""Redraws, and whom a large table awaits: both give way to commands."""

import asyncio

from rulekeeper.host.awaited import AT_ONCE
from rulekeeper.host.chores import Chores


def test_other_work_runs_between_chores_and_one_that_is_given_up_stops_nothing():
    async def play():
        chores, done = Chores(), []

        async def chore(name):
            await chores.turn()
            done.append(name)
            asyncio.get_running_loop().call_soon(done.append, "command")

        tasks = [asyncio.create_task(chore(name)) for name in "abc"]
        await asyncio.sleep(0)
        tasks[1].cancel()
        await asyncio.wait(tasks)
        return done

    assert asyncio.run(play()) == ["a", "command", "c", "command"]


def test_the_pages_of_those_in_a_public_test_go_ahead_of_the_onlookers(room):
    ann, bo, cy = map(room.game.join, ["Ann", "Bo", "Cy"])
    room.game.move(room.game.gm, "ask", "til-win", who=[cy], seen_by="everyone")
    drawn = []

    async def redraw(seat):
        await room.redraws.turn(seat)
        drawn.append(seat)

    async def play():
        await asyncio.gather(*map(redraw, [ann, bo, cy, room.game.gm]))

    asyncio.run(play())
    assert drawn == [cy, room.game.gm, ann, bo]


def test_a_large_table_comes_to_await_everyone_who_is_wanted_and_tells_the_gm(room):
    game = room.game
    seats = [game.join(f"Player {number}") for number in range(AT_ONCE + 3)]
    game.move(game.gm, "ask", "til-win", who=seats[1:])

    async def play():
        updates = room.hub.follow(game.gm, doorman=True)
        await anext(updates)
        at_first = room.awaited(game.gm)
        await asyncio.wait_for(anext(updates), 30)
        await updates.aclose()
        return at_first, room.awaited(game.gm)

    assert asyncio.run(play()) == (set(), set(seats[1:]))
    game.move(game.gm, "withdraw", game.view(seats[1]).prompts[0].id)
    assert room.awaited(game.gm) == set(seats[2:])
