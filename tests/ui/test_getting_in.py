"""The forms that host a table and join one."""

import json

import pytest

from cardgames.storage.paths import data_folder, settings_file
from tests.support.app import playing
from tests.support.net import server_on_screen, serving, until
from tests.support.room import friend, row, step_to, type_in
from tests.support.stress import confine


async def test_the_host_form_explains_the_game_and_remembers_its_answers(monkeypatch):
    confine(monkeypatch)
    async with playing() as game:
        await game.press("h", "right", "down")
        assert row(game, "Game") == "Crazy Eights"
        assert "8s are wild" in game.text
        await step_to(game, "Beggar-My-Neighbour")
        assert "with no racing" in game.text
        await game.press("down", "right", "down", "right", "down", "down", "down", *"Ana")
        answers = game.text.splitlines()[:-3]
        await game.press("enter")
        await game.sees("Here: Ana")
    async with playing() as game:
        await game.press("h")
        assert game.text.splitlines()[:-3] == answers


async def test_an_evenings_rules_leave_the_hosts_own_casino_alone(monkeypatch):
    confine(monkeypatch)
    async with playing() as game:
        await game.press("h", "right", "down")
        await step_to(game, "Casino Blackjack")
        before = game.text
        await game.press("down", "down", "right")
        assert game.text != before
        await game.press("enter")
        await game.sees("Here: ")
    assert not settings_file().exists()


@pytest.mark.parametrize(
    ("stored", "title", "seats"),
    [
        (b"\xff{", "Crazy Eights", "2"),
        ({"options": {"seats": [3]}}, "Crazy Eights", "2"),
        ({"table": "whist", "options": {"seats": 99}}, "Crazy Eights", "2"),
        ({"table": "snap", "options": {"seats": 3, "first_to": "x"}, "new": 1}, "Snap", "3"),
    ],
)
async def test_odd_stored_answers_still_open_a_table(home, monkeypatch, stored, title, seats):
    confine(monkeypatch)
    home.mkdir()
    (data_folder() / "last-hosted.json").write_bytes(
        stored if type(stored) is bytes else json.dumps(stored).encode()
    )
    async with playing() as game:
        await game.press("h")
        assert (row(game, "Game"), row(game, "Seats")[0]) == (title, seats)
        await game.press("enter")
        await game.sees(f"Invitation · {title}")


async def test_a_link_asks_for_a_name_only_the_first_time(clock):
    async with serving(clock) as server:
        link = server.address(server.first).link
        async with playing("join", link) as game:
            assert "What should the others call you?" in game.text
            assert not server.first.guests
            await type_in(game, "Bo")
            await game.press("enter")
            await game.sees("Here: Bo")
        async with playing("join", link) as game:
            await game.sees("Here: Bo")


async def test_a_full_table_offers_the_line(clock):
    async with serving(clock) as server:
        players = [await friend(server, name) for name in ("Ana", "Bo")]
        async with playing("join", server.address(server.first), "--name", "Cy") as game:
            await game.sees("Press Enter to watch, and join the line")
            await game.press("enter")
            await game.sees("You are number 1 in line")
        assert len(players) == 2


async def test_a_host_who_closes_the_table_hands_nobody_a_win(monkeypatch):
    confine(monkeypatch)
    async with playing() as game:
        await game.press("h", "down")
        await step_to(game, "Snap")
        await game.press("enter")
        await game.sees("cardgames join")
        server, code = server_on_screen(game)
        bo = await friend(server, "Bo", code=code)
        await game.sees("Snap (s)")
        await game.press("escape")
        await until(lambda: game.screen == "QuestionScreen")
        await game.press("y")
        assert (await bo.next("goodbye"))["cause"] == "closed"
        assert (bo.view["game"]["winner"], len(bo.view["players"])) == (None, 2)
