import re
from dataclasses import replace

import pytest
from rich.cells import cell_len
from textual import events

from tests.support.app import playing
from tests.support.net import CARDS, SHOWDOWN, Bot, server_on_screen, serving, until
from tests.support.room import row, step_to


async def test_buttons_wait_for_your_turn_and_the_timer_shows(clock):
    async with serving(clock) as server:
        ana = await Bot.hello(server, "Ana")
        async with playing(
            "join", server.address(server.first), "--name", "Bo", clock=clock
        ) as game:
            await game.sees("Ana's turn · 30 s")
            disabled = game.style_of("Draw (h)")
            await game.press("h")
            await game.sees("It is not your turn")
            await game.wait(3)
            assert "27 s" in game.text
            await ana.move("stand")
            await game.sees("Your turn")
            assert game.style_of("Draw (h)") != disabled
            await game.click("Stand (s)")
            await game.sees("You win with 19")
            assert re.search("You +★ 1 win", game.text)


async def test_a_wrong_code_can_be_mended_on_the_spot(clock):
    async with (
        serving(clock) as server,
        playing("join", f"{server.listening.address}/cod", "--name", "Player") as game,
    ):
        await game.sees("No table there has that code")
        await game.press("end", "E", "enter")
        await game.sees("Esc Table")
        await game.press("escape", "escape")
        await until(lambda: not server.first.table.players)
        assert game.screen == "WelcomeScreen"


async def test_a_watcher_sees_four_seats_with_awkward_names(clock):
    names = ["[/", "[bold]x[/bold]", "名前" * 8, "W" * 16]
    async with serving(
        clock, "2C 2D 2H 2S 3C 3D 3H 3S 4C 4D", replace(SHOWDOWN, seats=4)
    ) as server:
        bots = [await Bot.hello(server, name) for name in names]
        async with playing(
            "join", server.address(server.first), "--name", "Player", "--watch"
        ) as game:
            await game.sees("[/'s turn")
            assert all(text in game.text for text in ("[bold]x", "名前名前", "WWWWWW"))
            assert {strip.cell_length for strip in game.strips} == {80}
            await game.press("h")
            assert "You are watching" in game.text
            assert "Draw" not in game.text
        assert len(bots) == 4


async def test_hosting_from_the_welcome_screen():
    async with playing() as game:
        await game.press("h")
        assert "No, only this computer" in game.text
        await game.press("right", "down")
        await step_to(game, "Showdown")
        await game.press("enter")
        await game.sees("cardgames join 192.0.2.7:")
        server, code = server_on_screen(game)
        friend = await Bot.hello(server, "Bo", code=code)
        await game.sees("Bo sits down")  # The game has begun, so the table shows.
        await game.press("escape")
        assert "You are the host" in game.text
        await game.press("y")
        assert (await friend.next("goodbye"))["cause"] == "closed"


async def test_the_host_form_steps_through_the_games_and_keeps_the_seats():
    async with playing() as game:
        await game.press("h", "down", "left", "down", "right", "right", "right", "up")
        seen = []
        for key in ("left", "left", "right", "right", "right"):
            seen.append((row(game, "Game"), row(game, "Seats")[0]))
            await game.press(key)
        showdown, casino = ("Showdown", "5"), ("Casino Blackjack", "5")
        assert seen == [casino, showdown, ("Beggar-My-Neighbour", "5"), showdown, casino]


async def test_the_casino_host_form_asks_about_the_coach_in_the_smallest_window():
    async with playing(size=(80, 22)) as game:
        await game.press("h", "down")
        await step_to(game, "Casino Blackjack")
        await game.thinks()
        assert "House edge" in game.text
        await game.press(*["up"] * 5, "right")
        await game.sees("Allow the coach?")
        assert row(game, r"Allow the coach\?") == "Yes"
        await game.press("enter")
        await game.sees("cardgames join")
        setup = game.app.screen.room_controls.session.hosting.server.first.table.setup
        assert (setup.variant, setup.seats, setup.coach) == ("casino", 2, True)


async def test_the_dealers_view_has_no_buttons_and_keeps_the_card_down():
    async with playing("serve", "--port", 0, "--delay-ms", 0, "--cards", CARDS) as game:
        await game.sees("cardgames join")
        server, code = server_on_screen(game)
        bots = [await Bot.hello(server, name, code=code) for name in ("Ana", "Bo")]
        await game.sees("Ana's turn")
        assert game.screen == "BlackjackScreen"
        assert f"/{code}" in game.text
        await game.press("h")
        assert not re.search("Draw|♥|Hearts", game.text)
        await bots[0].sync()
        assert bots[0].cards(1) == ["2C", "3C"]


async def test_an_open_server_lists_its_tables():
    async with playing("serve", "--port", 0, "--open") as game:
        server, _ = server_on_screen(game)
        ana = await Bot.hello(server, "Ana", new=True)
        await game.wait(1)
        assert re.search(rf"{ana.answer['code']} +1/2 +0 +Ana", game.text)
        await game.press("down", "enter")
        await game.sees("Lobby ·")
        assert "1 of 2 seats taken" in game.text
        await game.press("escape", "escape")
        assert game.screen == "TableListScreen"


@pytest.mark.parametrize(
    "form",
    ["{}/CODE.", "`{}/CODE`", "({}/CODE)", "[{}/CODE]", "<{}/CODE>", "\u2066‘{}/CODE’\u2069"],
)
async def test_an_invitation_out_of_a_message(clock, form):
    async with (
        serving(clock) as server,
        playing("join", form.format(server.listening.address), "--name", "Player") as game,
    ):
        await game.sees("Waiting for players")


@pytest.mark.parametrize(
    "form", ["\n{}/CODE", "{}/\r\n  CODE\r\n", "{}\r/CODE", "{}/CODE. " + "Do come! " * 99]
)
async def test_an_invitation_pasted_into_the_form(clock, form):
    async with serving(clock) as server, playing() as game:
        await game.press("j")
        game.app.post_message(events.Paste(form.format(server.listening.address)))
        await game.settle()
        await game.press("enter")
        await game.sees("Waiting for players")


async def test_the_host_sees_the_other_addresses_and_all_of_a_long_one(monkeypatch):
    monkeypatch.setattr(
        "cardgames.net.server.listening.local_hosts", lambda _: ["192.0.2.7", "10.8.0.2"]
    )
    public = f"wss://example.org:443/{'Long' * 12}"
    flags = ("--lan", "--no-browser", "--code", "ABC", "--public-address", public)
    async with playing("serve", *flags) as game:
        await game.sees("Also at")
        assert f"cardgamesjoin{public}/ABC" in "".join(game.text.split())
        assert re.search(r"Also at 192.0.2.7:\d+, 10.8.0.2:\d+\n", game.text)


async def test_names_with_joiners_take_the_cells_that_a_terminal_gives_them(clock):
    async def lines(*names):
        async with serving(clock) as server:
            bots = [await Bot.hello(server, name) for name in names]
            async with playing(
                "join", server.address(server.first), "--name", "Player", "--watch"
            ) as game:
                await game.sees("'s turn")
                assert {cell_len(strip.text) for strip in game.strips} == {80}
                assert len(bots) == 2
                return game.text.partition("\n")[2]

    joined = await lines("علی\u200cرضا👩\u200d💻", "ه\u200dش\u200dم")
    assert "علی\u200cرضا👩\u200d💻" in joined
    assert re.sub("\u200d💻|[\u200c\u200d]", "", joined) == await lines("علیرضا👩", "هشم")
