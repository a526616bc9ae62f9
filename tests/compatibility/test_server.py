"""Today's server says to a protocol 1 client what the released one said."""

import hashlib

import pytest

from tests.compatibility.released import RELEASED, install, serving, transcript
from tests.compatibility.replay import CHANGEABLE, replay
from tests.support.app import playing


@pytest.mark.parametrize("game", ["showdown", "casino", "snap"])
def test_a_game_with_a_watcher_and_a_reconnection(game):
    flags, lines = transcript(game)
    with serving(*flags) as port:
        replay(lines, port, CHANGEABLE)


def test_each_saved_table_is_played_on_with_its_tokens(tmp_path):
    install(tmp_path / "data", "server.sqlite3")
    flags, lines = transcript("restart")
    with serving(*flags, "--data", tmp_path / "data") as port:
        replay(lines, port, (*CHANGEABLE, "state"))


def token_files(port):
    """How a seat's file name starts. It depends on the port, which here is any free one."""
    return hashlib.sha256(f"127.0.0.1:{port}/show ana".encode()).hexdigest()[:24]


async def test_a_saved_token_wins_its_seat_back_at_a_full_table(home, tmp_path):
    install(tmp_path / "data", "server.sqlite3")
    (saved,) = (RELEASED / "seats").glob(f"{token_files(8421)}-*")
    with serving("--code", "SHOW", "--data", tmp_path / "data") as port:
        (home / "seats").mkdir(parents=True)
        name = saved.name.replace(token_files(8421), token_files(port))
        (home / "seats" / name).write_bytes(saved.read_bytes())
        async with playing("join", f"127.0.0.1:{port}/SHOW", "--name", "Ana") as game:
            await game.sees("Your turn")
            await game.press("h")
            await game.sees("You draw the 3 of Hearts")
