import asyncio
import re

from cardgames.games.blackjack.entry import HOUSE
from cardgames.games.slap.entry import SPEED
from cardgames.storage.settings import NAME, THEME
from cardgames.table.options import DELAY
from tests.support.app import playing
from tests.support.cli import run_json
from tests.support.home import LOSE, WIN, Window, history_locked, new_user, sql
from tests.support.net import Bot, serving


async def test_settings_apply_at_once_and_are_there_next_time():
    async with playing() as game:
        await game.press(
            "o", *"Ana", "down", "right", "down", "down", "right", "down", "left", "enter"
        )
        assert game.style_of("Blackjack").bgcolor.name == "#8fcfa6"
        assert game.text.isascii()
    settings = new_user().settings
    assert (settings[NAME], settings[SPEED], settings[THEME]) == ("Ana", "relaxed", "light")


async def test_a_flag_beats_the_file_for_that_run_only(home):
    new_user().change({"delay_ms": 2000})
    async with playing("blackjack", "--delay-ms", 0, "--decks", 2) as game:
        await game.press("enter")
        assert "100 left" in game.text
    assert (new_user().settings[DELAY], new_user().settings[HOUSE].decks) == (2000, 6)


async def test_a_fault_in_the_settings_is_shown(home):
    home.mkdir()
    (home / "settings.toml").write_text('theme = "[/pink"')
    async with playing() as game:
        assert "settings.toml: theme cannot be '[/pink'" in game.text


async def test_a_child_keeps_their_own_speed():
    async with playing() as game:
        assert "Playing as" not in game.text
        await game.press("p", "down", "enter", *"Kim", "enter")
        assert "Playing as Kim" in game.text
        await game.press("s", *["down"] * 3, "right", "enter", "escape", "p", "enter", "s")
        assert "Adaptive" in game.text
    async with playing("--player", "kim") as game:
        await game.press("s")
        assert "Relaxed" in game.text


async def test_quitting_is_no_way_out_of_a_bad_bet():
    Window.casino(LOSE).ask(500).die()
    async with playing() as game:
        assert "Your unfinished Casino game" in game.text
        await game.press("c", "escape", "y")
        assert "Your unfinished Casino game" in game.text
        await game.press("b", "c", "right", "enter", "s", "space")
        assert "Bankroll 500" in game.text
        await game.press("escape")
        assert "Carry on" not in game.text


async def test_the_form_warns_of_an_unfinished_game_that_is_not_the_latest():
    async with playing() as game:
        await game.press("s")
        assert "Press Enter to play" in game.text
        await game.press("enter", "space", "escape", "y")
    Window.casino(LOSE).ask(500).die()
    async with playing() as game:
        assert "One of your 2 unfinished games" in game.text
        await game.press("s")
        assert "Enter starts a new game" in game.text


async def test_statistics_history_and_reset():
    Window.snap().play_snap(350).die()
    Window.casino(f"{LOSE} {WIN}").ask(10, "stand", 25, "stand").die()
    async with playing() as game:
        await game.press("i")
        assert re.search(r"Casino +2 +1 +1 +0 +1 won +1 +\+15", game.text)
        assert all(text in game.text for text in ("best 350", "1,015", "█"))
        await game.press("h", "enter")
        assert 'replay --table casino --bet 25 --cards "TC TD TH 9S" --moves' in game.text
        await game.press("right", "right")
        assert "♦" not in game.text
        await game.press("end")
        assert "20 Win +25" in game.text
        await game.press("escape", "end", "enter", "end")
        assert "You win the game" in game.text
        await game.press("escape", "escape", "x", "n")
        assert "best 350" in game.text
        await game.press("x", "y")
        assert all(text in game.text for text in ("No games yet", "Bankroll 1,000"))


async def test_a_damaged_record_is_named_and_skipped():
    Window.casino(f"{LOSE} {WIN}").ask(10, "stand", 25, "stand").die()
    sql("UPDATE records SET finished = 1e300 WHERE id = 1")
    sql("UPDATE players SET bankroll = 'ten'")
    sql("INSERT INTO decisions VALUES (1, '', 0, 'H16', 10, 'basic', '{}', 'ten')")
    async with playing() as game:
        await game.press("i")
        assert re.search(r"Casino +1 +1 +0", game.text)
        assert all(text in game.text for text in ("records 1", "Bankroll 1,015"))
        await game.press("h")
        assert "1 game" in game.text
        await game.press("escape", "a")
        await game.sees("No moves yet")
        assert "decisions 1" in game.text


async def test_a_game_that_cannot_be_read_is_offered_once():
    Window.casino(LOSE).ask(500).die()
    sql("UPDATE unfinished SET body = 'later'")
    async with playing() as game:
        await game.press("c")
        assert ("kept aside" in game.text, "Carry on" in game.text) == (True, False)


async def test_a_round_is_saved_when_the_lock_goes_with_no_further_move():
    Window.casino(WIN).ask(10).die()
    async with playing() as game:
        with history_locked():
            await game.press("c", "s", "space")
            assert "Not saving yet" in game.text
        async with asyncio.timeout(30):
            while "Not saving" in game.text:
                await game.pilot.pause(0.02)
        assert run_json("stats")["bankroll"] == 1010


async def test_a_network_round_is_in_the_history(clock):
    async with serving(clock) as server:
        ana = await Bot.hello(server, "Ana")
        async with playing("join", server.address(server.first), "--name", "Player") as game:
            await game.sees("Ana's turn")
            await ana.move("stand")
            await game.sees("Your turn")
            await game.press("s")
            await game.sees("You win with 19")
            await game.press("escape", "i", "h", "enter", "end")
            assert all(text in game.text for text in ("Ana", "You win with 19"))
    assert run_json("stats")["games"]["showdown"]["wins"] == 1


async def test_an_unfinished_variant_goes_by_its_own_name():
    async with playing() as game:
        await game.press("m", "enter", "space")
    async with playing() as game:
        assert "Your unfinished Beggar-My-Neighbour game" in game.text
