import os
import subprocess
import sys

import pytest
from textual.color import Color

from cardgames.ui.look import themes
from tests.support.app import playing
from tests.support.home import new_user
from tests.support.terminal import CARDGAMES, Terminal

HAND = ("blackjack", "--cards", "AC 9S 2D 3S 4H", "--delay-ms", 0)


def contrast(one, other):
    def light(colour):
        parts = [
            c / 12.92 if c <= 0.03928 else ((c + 0.055) / 1.055) ** 2.4
            for c in Color.parse(colour).normalized
        ]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    return max(light(one), light(other)) / min(light(one), light(other))


@pytest.mark.parametrize("theme", themes(), ids=lambda theme: theme.name)
def test_every_ink_stands_out_from_its_paper(theme):
    colours = vars(theme) | theme.variables
    on = {
        "felt": "felt-ink felt-print",
        "face": "black-suit red-suit green-suit blue-suit lose",
        "on-gold": "gold win seat-1 seat-2 seat-3 seat-4 seat-5 seat-6",
        "background": "foreground quiet warning key",
        "panel": "foreground key",
    }
    least = 7 if theme.name == "high-contrast" else 4.5
    assert not [
        (ink, paper)
        for paper in on
        for ink in on[paper].split()
        if contrast(colours[ink], colours[paper]) < least
    ]


async def test_the_four_colour_deck():
    new_user().change({"card_style": "four-colour"})
    async with playing(*HAND) as game:
        await game.press("h")
        assert len({game.style_of(suit).color.name for suit in "♣♦♥♠"}) == 4


async def test_without_colour_red_suits_are_hollow(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(*HAND) as game:
        await game.press("h")
        assert all(suit in game.text for suit in "♣♢♡♠")


@pytest.mark.parametrize(
    "keys",
    [
        "",
        "d",
        "d s",
        "d n g",
        "s",
        "s enter space",
        "b c",
        "b c enter enter",
        "o",
        "r c",
        "t d 1 space",
        "b enter escape",
    ],
)
async def test_letters_only_means_ascii_on_every_screen(keys):
    new_user().change({"card_style": "letters"})
    async with playing() as game:
        await game.press(*keys.split())
        assert [character for character in game.text if not character.isascii()] == []


async def test_a_new_card_style_reaches_a_screen_that_is_already_drawn():
    async with playing() as game:
        for style, is_ascii in (("letters", True), ("two-colour", False)):
            await game.press("o")
            game.app.user.change({"card_style": style})
            game.app.apply_settings()
            await game.press("escape")
            assert (game.screen, game.text.isascii()) == ("WelcomeScreen", is_ascii)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_letters_are_chosen_when_the_encoding_has_no_suits(encoding):
    command = [*CARDGAMES, "--player", "名前", *map(str, HAND)]
    with Terminal(command, env={"PYTHONIOENCODING": encoding}) as terminal:
        terminal.wait_for(r"\|AC +\|2D")
        terminal.press("s", "escape")
        terminal.wait_for("Playing as")
        terminal.press("q")
        assert terminal.wait_for_exit() == 0


@pytest.mark.parametrize(
    "command",
    [
        "stats --player 名前",
        "export --format json",
        "paths",
        "rules blackjack --das",
        "odds --player K♥6♦ --dealer T",
        "replay --cards X♥",
        "serve --help",
    ],
)
def test_no_command_fails_under_ascii(command, home):
    new_user().pick_by_name("名前", add=True)
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    result = subprocess.run([*CARDGAMES, *command.split()], capture_output=True, env=environment)
    assert (result.returncode, result.stderr.count(b"\n")) == ((2, 1) if "X" in command else (0, 0))


@pytest.mark.parametrize("motion", [True, False])
async def test_a_card_flies_from_the_shoe_unless_motion_is_off(motion):
    new_user().change({"motion": motion})
    async with playing("blackjack", "--cards", "AC 9S 2D 3S") as game:
        await game.wait(0.21)
        assert ("♣" in game.text) != motion
        await game.wait(0.11)
        assert "♣" in game.text


async def test_a_flying_pile_holds_up_no_key_and_covers_no_card():
    async with playing("snap", "--cards", "7C 7D 2H") as game:
        await game.press("space")
        await game.wait(1)
        await game.press("s")
        assert game.text.count("╮") > 2  # Two stocks, and the flying pile.
        await game.press("space")
        assert (game.text.count("╮"), "2♥" in game.text) == (3, True)  # And an empty place.


async def test_the_mouse_alone_can_set_up_and_play_a_game():
    async with playing() as game:
        await game.click("Snap")
        await game.click("Adaptive")
        assert "Relaxed" in game.text
        for words in (
            "Enter Play",
            "Place (Space)",
            "Back",
            "Yes, leave",
            "Sort the deck",
            "Take top",
        ):
            await game.click(words)
        assert "You took the Ace of Clubs" in game.text
        for words in ("Back", "Blackjack", "Casino", "Enter Play", "Raise (", "Deal ("):
            await game.click(words)
        assert "Bankroll 985" in game.text
