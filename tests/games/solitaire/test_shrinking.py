"""A solitaire's felt is painted once at any size, before the app says that it is too small."""

import pytest

from tests.support.app import playing


@pytest.mark.parametrize("name", ["klondike", "freecell"])
async def test_a_window_with_too_few_rows_for_a_column_loses_nothing(name):
    async with playing(name, "--seed", 1) as game:
        cards = game.text.splitlines()[:-3]
        for height in range(5, 10):
            await game.resize(100, height)
            assert "too small" in game.text
            await game.resize(80, 24)
        assert game.text.splitlines()[:-3] == cards
