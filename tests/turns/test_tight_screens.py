"""Where a table of turns has least room."""

import pytest

from cardgames.table.scene import Seat
from cardgames.ui.screens.scene_felt import _label
from tests.games.hearts.test_screen import GAME, MOON, until_shown
from tests.support.app import playing


@pytest.mark.parametrize("rows", [12, 13, 14])
async def test_a_trick_and_a_whole_hand_fit_on_the_felt_of_a_small_room(rows):
    async with playing(*GAME, size=(80, 22)) as game:
        felt = game.app.screen.felt
        felt.styles.height = felt.styles.min_height = rows
        await game.resize(80, 23)
        assert felt.size.height == rows
        assert all(words in game.text for words in ("Passing to the left", "You: 0", "13 cards"))
        assert [game.text.count(f"Computer {seat}") for seat in (3, 4)] == [2, 2]
        assert max(line.count("▏") for line in game.text.splitlines()) == 13


def test_a_watcher_can_tell_four_seats_apart():
    seat = Seat(2, "Computer 2", "100 points", "", mine=False, to_move=True)
    assert "".join(text for text, _ in _label(seat, 18)) == "▸ Computer 2 · 100"


async def test_a_long_replay_command_leaves_room_for_what_happened():
    async with playing(*MOON, "--level", "easy") as game:
        await until_shown(game, "You win the game")
    async with playing() as game:
        await game.press("i", "h", "enter", "end")
        assert all(words in game.text for words in ("You win the game", "cardgames replay"))
