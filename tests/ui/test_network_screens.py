import re
from dataclasses import replace

from tests.support.app import playing
from tests.support.net import CARDS, SHOWDOWN, Bot, server_on_screen, serving, until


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
            assert "You 1 win" in game.text


async def test_a_wrong_code_can_be_mended_on_the_spot(clock):
    async with serving(clock) as server, playing("join", f"{server.door.address}/cod") as game:
        await game.sees("No table there has that code")
        await game.press("end", "E", "enter")
        await game.sees("Waiting for players")
        await game.press("escape")
        await until(lambda: not server.first.table.players)
        assert game.screen == "WelcomeScreen"


async def test_a_watcher_sees_four_seats_with_awkward_names(clock):
    names = ["[/", "[bold]x[/bold]", "名前" * 8, "W" * 16]
    async with serving(
        clock, "2C 2D 2H 2S 3C 3D 3H 3S 4C 4D", replace(SHOWDOWN, seats=4)
    ) as server:
        bots = [await Bot.hello(server, name) for name in names]
        async with playing("join", server.address(server.first), "--watch") as game:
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
        await game.press("right", "enter")
        await game.sees("cardgames join 192.0.2.7:")
        server, code = server_on_screen(game)
        friend = await Bot.hello(server, "Bo", code=code)
        await game.sees("Bo sits down")
        await game.press("escape")
        assert "You are the host" in game.text
        await game.press("y")
        assert (await friend.next("goodbye"))["cause"] == "closed"


async def test_the_dealers_view_has_no_buttons_and_keeps_the_card_down():
    async with playing("serve", "--port", 0, "--delay-ms", 0, "--cards", CARDS) as game:
        server, code = server_on_screen(game)
        bots = [await Bot.hello(server, name, code=code) for name in ("Ana", "Bo")]
        await game.sees("2 seated")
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
        assert "1 of 2 seats taken" in game.text
        await game.press("escape")
        assert game.screen == "TableListScreen"
