import re
import stat

import pytest
from textual import events

from cardgames.storage.paths import data_folder
from tests.support.app import playing
from tests.support.net import serving, until
from tests.support.room import scan

SERVE = ("serve", "--port", 0, "--code", "K7M2PX")
PUBLIC = (*SERVE, "--public-address", "192.168.100.200:18421")
LINK = "http://192.168.100.200:18421/K7M2PX"


@pytest.mark.parametrize(
    ("setting", "no_colour", "size"),
    [
        ('theme = "dark"', False, (80, 24)),
        ('theme = "light"', False, (80, 24)),
        ('theme = "high-contrast"', False, (80, 22)),
        ('theme = "dark"', True, (80, 24)),
        ('theme = "light"', True, (140, 45)),
        ('card_style = "letters"', False, (80, 24)),
    ],
)
async def test_the_code_scans_as_drawn(home, monkeypatch, setting, no_colour, size):
    home.mkdir()
    (home / "settings.toml").write_text(setting)
    if no_colour:
        monkeypatch.setenv("NO_COLOR", "1")
    async with playing(*PUBLIC, size=size) as game:
        await game.sees("Point a phone")
        assert scan(game) == LINK
        assert LINK in game.text


async def test_the_host_sees_the_invitation_first_and_can_copy_it_later():
    async with playing() as game:
        await game.press("h", "right", "enter")
        await game.sees("Point a phone")
        link = re.search(r"http://192\.0\.2\.7:\d+/\w{6}", game.text)[0]
        assert scan(game) == link
        assert f"cardgames join {link.removeprefix('http://')}" in game.text
        await game.press("escape")
        assert scan(game) is None
        await game.press("I", "c")
        assert (scan(game), game.app.clipboard) == (link, link)


async def test_a_code_too_large_for_the_window_is_never_cut():
    place = f"https://example.org/{'cards' * 14}"
    async with playing(*SERVE, "--public-address", place) as game:
        await game.sees("A larger window")
        assert "▄" not in game.text
        await game.resize(100, 30)
        assert scan(game) == f"{place}/K7M2PX"


async def test_with_no_browser_there_is_only_the_command():
    async with playing(*PUBLIC, "--no-browser") as game:
        await game.sees("Copy the command")
        await game.press("c")
        assert "http" not in game.text
        assert scan(game) is None
        assert game.app.clipboard == "cardgames join 192.168.100.200:18421/K7M2PX"


@pytest.mark.parametrize("browser", [True, False])
async def test_someone_in_another_process_is_shown_a_link_only_if_it_works(clock, browser):
    async with (
        serving(clock, browser=browser) as server,
        playing("join", server.address(server.first), "--name", "Player", clock=clock) as game,
    ):
        await game.sees("In a terminal")
        assert ("http://" in game.text) == browser


@pytest.mark.parametrize(
    ("command", "keys", "advice"),
    [(SERVE, "", "--lan"), ((*SERVE, "--open"), "", "--lan"), ((), "h enter", "host again")],
)
async def test_a_table_for_this_computer_says_how_to_let_others_in(command, keys, advice):
    async with playing(*command) as game:
        await game.press(*keys.split())
        await game.sees("Only this computer can join")
        assert advice in game.text
        assert scan(game) is None


async def test_the_join_form_takes_the_link_and_rejoins_with_one_key_in_the_next_run(clock):
    async with serving(clock) as server:
        async with playing() as game:
            await game.press("j")
            game.app.post_message(events.Paste(server.address(server.first).link))
            await game.settle()
            await game.press("down", "Z", "o", "enter")
            await game.sees("Esc Table")
        await until(lambda: not server.first.table.players)
        assert stat.S_IMODE((data_folder() / "last-table.json").stat().st_mode) == 0o600
        async with playing() as game:
            await game.press("j")
            assert "your last table" in game.text
            await game.press("enter")
            await game.sees("Esc Table")
            assert server.first.table.players[1].name == "Zo"


@pytest.mark.parametrize("stored", [b"", b"\xff{", b"[]", b'{"address": 3}'])
async def test_a_damaged_last_table_leaves_the_form_empty(home, stored):
    home.mkdir()
    (data_folder() / "last-table.json").write_bytes(stored)
    async with playing() as game:
        await game.press("j")
        assert "The link, or HOST:PORT/CODE" in game.text
