"""Each screen as text. `scripts/test --snapshot-update` accepts a change; look at it first."""

import pytest

from tests.support.app import playing

SCENES = {
    "welcome": ((), ""),
    "sort": ((), "d 1"),
    "sort-names": ((), "d n g 2 0 enter"),
    "rules": ((), "r s"),
    "snap-setup": ((), "s"),
    "snap": (("snap", "--cards", "TC QD", "--seed", 1), "space"),
    "slapjack-won": (("slapjack", "--cards", "JC", "--reaction-ms", 600, "--seed", 1), "space"),
    "ratscrew": (("ratscrew", "--seats", 4, "--cards", "KC 2D", "--seed", 1), "space"),
    "eights": (("crazy-eights", "--seats", 3, "--seed", 3), ""),
    "hearts": (("hearts", "--seed", 3), "enter right enter"),
    "chart": ((), "t c"),
    "house": ((), "b c"),
    "casino": (
        ("blackjack", "--cards", "8C 9D 8D 6S 8H 8S 3C TD 2C", "--bet", 25, "--seed", 1),
        "enter space p space p space p space d space",
    ),
    "classic": (("blackjack", "--cards", "AC 9D 6H KS 3C", "--seed", 1), "space h"),
}


@pytest.mark.parametrize("size", [(80, 24), (140, 45)], ids=["small", "large"])
@pytest.mark.parametrize("scene", SCENES)
async def test_screen(scene, size, snapshot):
    arguments, keys = SCENES[scene]
    async with playing(*arguments, size=size) as game:
        await game.press(*keys.split())
        await game.wait(1)
        await game.thinks()
        assert game.text == snapshot


async def test_cards_are_red_and_black_on_white_on_green():
    async with playing("blackjack", "--cards", "AC 9D 6H KS", "--delay-ms", 0) as game:
        heart, club = game.style_of("♥"), game.style_of("♣")
        assert (heart.color.name, club.color.name) == ("#c8102e", "#111111")
        assert (heart.bgcolor.name, game.style_of("──").bgcolor.name) == ("#ffffff", "#0b612c")
