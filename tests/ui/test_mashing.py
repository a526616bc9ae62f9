from random import Random

import pytest

from tests.support.app import playing

KEYS = [
    *"htsdpryncvakl1234nHSx0",
    "minus",
    "plus",
    "space",
    "space",
    "enter",
    "enter",
    "escape",
    "question_mark",
]
KEYS += ["up", "down", "left", "right", "tab", "backspace"]


STARTS = ["", "s", "s enter", "b enter", "b c", "b c enter", "d", "r", "r s", "h", "j", "o", "p"]
STARTS += ["s down down right enter", "s down down left enter"]
STARTS += ["i", "i h", "i a", "t", "t c", "t s a", "t d 1", "t t", "t i"]


@pytest.mark.parametrize("start", STARTS)
async def test_random_keys_break_no_screen(start):
    chance = Random(start)
    async with playing() as game:
        await game.press(*start.split())
        for _ in range(80):
            await game.press(chance.choice(KEYS))
            await game.wait(chance.choice([0, 0, 0.1, 0.9]))
            assert game.text.strip()
        for _ in range(10):
            await game.press("y" if game.screen == "QuestionScreen" else "escape")
        assert (game.screen, game.clock.pending) == ("WelcomeScreen", [])
