"""Names, the lock, stopping a game, and what the server notes."""

import re

import pytest
from rich.cells import cell_len
from textual import events

from cardgames.ui.room.controls import NOTE_SECONDS
from tests.support.app import playing
from tests.support.net import serving, until
from tests.support.room import friend, heard, type_in
from tests.support.rooms import room_of
from tests.ui.test_room_screens import THREE, in_a_game, joined, pick


async def test_a_new_name_keeps_the_host_and_the_unsent_chat(clock):
    async with serving(clock, setup=THREE) as server, joined(server, clock) as game:
        ana = await friend(server, "Ana")
        await game.press("o", "m", "h", "i", "escape", "c")
        await type_in(game, "A name that is too long")
        await game.press("enter")
        assert "at most 16" in game.text
        await game.press("ctrl+u", *"Ana", "enter")
        await game.sees("You are now Ana 2.")
        await game.sees("1 Ana 2            you, host")
        await game.press("m", "enter")
        await game.sees("Ana 2: hi")
        assert await heard(ana) == ["hi"]


async def test_a_locked_room_shows_it_and_offers_a_newcomer_no_line(clock):
    async with serving(clock, setup=THREE) as server:
        ana = await friend(server, "Ana", can_host=True)
        async with joined(server, clock) as game:
            await game.press("z")
            assert "Only the host" in game.text
            await ana.send(type="lock")
            await game.sees("The room is locked")
            await game.press("escape")
            assert "Locked" in game.text
        async with playing("join", server.address(server.first), "--name", "Cy") as game:
            await game.sees("locked")
            assert "join the line" not in game.text
        async with joined(server, clock) as game:  # Bo left, but has kept the token.
            assert "Locked" in game.text


async def test_the_host_locks_and_unlocks(clock):
    async with serving(clock, setup=THREE) as server, joined(server, clock) as game:
        await game.press("o", "z")
        await game.sees("z Unlock")
        assert (await friend(server, "Cy")).answer["cause"] == "full"
        await game.press("z")
        await game.sees("z Lock")
        assert (await friend(server, "Cy")).answer["type"] == "welcome"


async def test_the_host_stops_a_game(clock):
    async with room_of(clock, "snap") as server, joined(server, clock) as game:
        ana = await friend(server, "Ana")
        await game.sees("Snap (s)")
        await game.press("o")
        await pick(game, "Crazy Eights")
        await game.press("up", "right")
        assert "Stop it now" in game.text
        await game.press("enter")
        await until(lambda: server.first.table.game == "crazy-eights")
        assert (await ana.next("welcome"))["game"] == "crazy-eights"


async def test_word_of_a_stopped_game_outlasts_keys_and_then_goes(clock):
    async with in_a_game(clock, "snap") as (game, ana, _):
        await game.sees("Snap (s)")
        await ana.send(type="next", table="crazy-eights", options={"seats": 3}, now=True)
        await game.sees("Lobby · Crazy Eights")
        await game.press("g", "escape")
        await game.wait(NOTE_SECONDS - 1)
        assert "stopped" in game.text
        await game.wait(2)
        assert "stopped" not in game.text


@pytest.mark.parametrize("table", ["snap", "crazy-eights", "showdown"])
async def test_the_lobby_says_who_is_awaited_and_counts_down(clock, table):
    async with serving(clock, setup=THREE) as server:
        ana = await friend(server, "Ana", can_host=True)
        await ana.send(type="next", table=table, options={"seats": 4})
        await ana.sync()
        async with joined(server, clock) as game:
            await game.press("enter")
            await game.sees("you, ready")
            await game.wait(3)
            assert re.search(r"Ana.* 27 s", game.text), game.text


async def test_emoji_are_sent_as_typed_and_leave_the_frame_straight(clock):
    said = "❤️ 🩷 1️⃣ ❤️\u200d🔥"
    async with serving(clock, setup=THREE) as server, joined(server, clock) as game:
        ana = await friend(server, "Ana")
        await game.press("o", "m", "🩷")
        game.app.post_message(events.Paste(said))
        await game.settle()
        await game.press("enter")
        await game.sees("Bo: 🩷❤ 🩷 1 ❤")
        assert await heard(ana) == [f"🩷{said}"]
        rows = [line for line in game.text.splitlines() if "│" in line]
        assert {cell_len(line) for line in rows} == {78}
