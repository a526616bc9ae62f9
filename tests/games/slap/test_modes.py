import re
from functools import partial

import pytest

from cardgames.games import GAMES
from cardgames.games.slap.matches import SlapRules
from cardgames.games.slap.table import SlapTable
from cardgames.games.slap.view import SlapSetup
from cardgames.net.server.store import Store
from tests.plain.test_plain import plain
from tests.support.app import playing
from tests.support.cli import refusal, run, run_json
from tests.support.home import Window, for_real, sql
from tests.support.net import Bot, server_on_screen, serving, until

ONLINE = partial(SlapTable, SlapSetup(SlapRules(first_to=1), online=True))


async def test_two_at_one_keyboard_and_a_held_key_locks_nobody_out():
    async with playing("snap", "--two-players", "--cards", "7C 7D", "--bell") as game:
        rung = []
        game.app.bell = lambda: rung.append(True)
        assert all(text in game.text for text in ("Place: a", "Place: k", "(s)", "(l)"))
        await game.press("k")
        assert "It is Player's turn." in game.text
        await game.press("a", "a", "k")
        await game.wait(0.5)
        await game.press(*"aaaaaLaaaa")
        await game.wait(0.002)
        assert ("Friend snapped in 300 ms" in game.text, rung) == (True, [True])


async def test_a_two_player_game_can_be_carried_on():
    async with playing() as game:
        await game.press("s", "down", "right", "enter", "a", "escape", "y", "c")
        await game.wait(0.2)
        await game.press("k")
        assert all(text in game.text for text in ("Pile: 2 cards", "Friend places"))


async def test_the_rules_page_describes_the_variant_in_play():
    async with playing("snap", "--sandwiches", "--first-to", 5, size=(100, 45)) as game:
        assert "Piles 0 of 5" in game.text
        await game.press("question_mark")
        assert all(text in game.text for text in ("8, Q, 8", "first to 5 wins"))
    assert "sandwich" not in run("rules", "snap").out
    assert "it is for snap" in refusal("serve", "--sandwiches")


async def test_the_reaction_drill_ends_with_its_figures_and_feeds_the_statistics():
    async with playing() as game:
        await game.press("s", "down", "left", "enter")
        table = game.app.screen.client._table
        while table.update().view.game.pile < 2:
            await game.wait(0.8)
        await game.press("s")
        assert "False snap" in game.text
        for match in range(20):
            while game.clock.ring_next():
                await game.settle()
            await game.wait(0.3 + match / 100)
            await game.press("s")
        assert all(text in game.text for text in ("Median 395 ms, best 300 ms, 1 false snap.", "█"))
        await game.press("enter")
        assert "0 of 20" in game.text
        await game.press("escape", "i", "h", "enter", "end")
        assert "Median 395 ms" in game.text
    assert (run_json("stats")["reactions"]["count"], run_json("stats")["games"]) == (20, {})


async def test_snap_over_a_socket_shows_pings_and_both_times(clock):
    async with serving(clock, "7C 7D", make_table=ONLINE) as server:
        ana = await Bot.hello(server, "Ana")
        async with playing(
            "join", server.address(server.first), "--name", "Bo", clock=clock
        ) as game:
            await game.sees("ping ")
            await ana.move("place")
            await game.sees("Your turn")
            await game.wait(0.2)
            await game.press("space")
            await game.sees("Pile: 2 cards")
            await game.wait(0.3)
            await game.press("s")
            await until(lambda: server.first.table._referee.claims)
            await game.wait(0.01)
            await ana.move("snap", card=2, ms=310)
            await game.sees("You win the game")
            assert all(
                text in game.text for text in ("You snapped in 300 ms", "Ana snapped in 310 ms")
            )
    assert run_json("stats")["reactions"]["best_ms"] == 300


async def test_a_high_ping_gets_a_warning(clock, monkeypatch):
    monkeypatch.setattr("cardgames.net.connection.median", lambda _: 0.371)
    async with (
        serving(clock, make_table=ONLINE) as server,
        playing("join", server.address(server.first), "--name", "Player") as game,
    ):
        await game.sees("371 ms is too high for a fair race")


async def test_hosting_snap_from_the_welcome_screen():
    async with playing() as game:
        await game.press("h", "down", "right", "right", "down", "down", "right", "enter")
        await game.sees("Waiting for a second player")
        await game.sees("cardgames join")
        server, code = server_on_screen(game)
        bo = await Bot.hello(server, "Bo", code=code)
        await game.sees("26 each")
        assert (bo.answer["game"], bo.view["rules"]["sandwiches"]) == ("snap", True)


async def test_a_snap_table_survives_a_restart_and_hides_the_stocks(clock, tmp_path):
    async with serving(clock, "7C 8D 9H", make_table=ONLINE, store=Store(tmp_path)) as server:
        bots = [await Bot.hello(server, name) for name in ("Ana", "Bo")]
        await bots[0].move("place")
    async with serving(clock, "", make_table=ONLINE, store=Store(tmp_path)) as server:
        ana, bo = [await Bot.hello(server, token=bot.answer["token"]) for bot in bots]
        for bot in (ana, bo):
            assert await bo.move("place") == "The game is paused."
            await bot.move("resume")
        clock.advance(1)
        assert await bo.move("place") is None
        assert bo.view["game"]["top"] == ["7C", "8D"]
        assert '"9H"' not in "".join(frame for bot in (*bots, ana, bo) for frame in bot.frames)


async def test_names_bring_two_players_and_do_not_take_up_other_peoples_game():
    for names, placed in (("Ann, Bo", 0), ("Cy, Di", 0), ("Ann, Bo", 1)):
        async with playing("snap", "--names", names) as game:
            view = game.app.screen.view
            assert (", ".join(p.name for p in view.players), view.game.placed) == (names, placed)
            await game.press("a")
    assert "two names" in refusal("snap", "--names", "Ann, Bo, Cy")
    assert "two names" in refusal("snap", "--names", "Ann, Bo", "--drill")


@pytest.mark.parametrize(("key", "screen"), [("p", "SlapScreen"), ("escape", "QuestionScreen")])
async def test_a_race_that_nobody_answers_holds_off_a_pause_for_three_seconds(key, screen):
    async with playing("snap", "--two-players", "--cards", "7C 7D") as game:
        table = game.app.screen
        await game.press("a", "k")
        await game.wait(60)
        await game.press(key)
        await game.wait(2.9)
        assert not table.view.paused
        await game.wait(0.1)
        assert (game.screen, table.view.paused, table.view.game.settled) == (screen, True, True)


async def test_slapjack_says_slap_throughout():
    texts = [run("rules", "slapjack").out, run("slapjack", "--help").out]
    texts.append(plain("slapjack", "--cards", "JC", typed=b"\n\nsnap\n").partition("Choose by")[0])
    assert "is not a move" not in texts[-1]  # Scripts may still type "snap".
    for mode in ("--two-players", "--drill"):
        async with playing("slapjack", mode, "--seed", 1) as game:
            for key in "saksssakl":
                await game.wait(0.8)
                await game.press(key)
                screen = game.app.screen
                scene = screen.game.scene([screen.latest], screen.client.seats)
                texts += [game.text, str(screen.page()), scene.goal, str(scene.banner)]
                texts += [action.label for action in scene.actions]
    assert [text for text in texts if "snap" in text.lower()] == []


async def test_a_key_is_on_its_button_and_not_also_on_the_felt_and_in_the_footer():
    async with playing("snap", "--cards", "7C 8D") as game:
        await game.press("space")
        assert len(re.findall(r"Snap \(s\)|\bs +Snap", game.text)) == 1


async def test_the_end_says_why_a_guess_is_no_best():
    async with playing("slapjack", "--cards", "JC", "--first-to", 1) as game:
        await game.press("space")
        await game.wait(0.05)
        await game.press("s")
        assert "Under 100 ms is a guess, and never a best." in game.text


def test_beggar_my_neighbour_has_its_own_statistics_even_if_begun_as_ratscrew():
    Window.at("ratscrew", for_real(), slaps="none", first_to=1).ask("place").die()
    assert sql("SELECT game FROM unfinished") == [("ratscrew",)]  # As releases have stored it.
    window = Window.at("ratscrew", slaps="none", first_to=1)
    assert window.view.game.placed == 1
    while window.view.in_play:
        if not window.clock.ring_next():
            window.ask("place")
    assert list(run_json("stats")["games"]) == ["beggar"]
    assert GAMES["ratscrew"].game.follow([], window.updates[-1], 1).kind == "beggar-online"


async def test_a_second_tap_on_a_snap_or_on_play_again_is_not_scolded():
    async with playing("snap", "--two-players", "--cards", "7C 7D 8C 8D", "--first-to", 2) as game:
        for keys in ("ak", "ak"):
            await game.press(*keys)
            await game.wait(0.8)
            await game.press("s")
            await game.wait(0.1)
            await game.press("s")
            assert "Nothing to snap" not in game.text
        assert ("Player wins the game!" in game.text, "personal best" in game.text) == (True, False)
        await game.press("enter", "enter")
        assert (game.app.screen.view.in_play, "not over" in game.text) == (True, False)


async def test_beggar_for_two_does_not_name_the_wrong_key():
    async with playing("ratscrew", "--two-players", "--slaps", "none") as game:
        assert "Take turns to place a card. A picture" in game.text


async def test_a_long_name_leaves_room_for_what_a_false_snap_cost():
    async with playing("snap", "--names", "Al, Christopher Lees", "--cards", "7C 8D") as game:
        await game.press("a", "k")
        await game.wait(0.8)
        await game.press("s")
        assert re.search("No match! Chris.* takes 2 cards", game.text)
