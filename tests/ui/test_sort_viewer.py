import re

import pytest

from tests.support.app import playing
from tests.support.cli import run
from tests.support.home import new_user


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("left up", "Position 1 is the Ace of Clubs."),
        ("down right", "Position 15 is the 2 of Diamonds."),
        ("end right down", "Position 52 is the King of Spades."),
        ("end home", "Position 1 is the Ace of Clubs."),
        ("1 down right", "Position 18 is the 5 of Diamonds."),
        ("n down right", "Position 20 is the 7 of Diamonds."),
        ("g 1 4 enter", "Position 14 is the Ace of Diamonds."),
        ("g 0 5 9 backspace 2 enter", "Position 52 is the King of Spades."),
        ("g 2 enter 2", "Position 2 is the King of Hearts."),
        ("g 3 escape", "Position 1 is the Ace of Clubs."),
        ("end t", "You took the Ace of Clubs. Position 51 is the King of Spades."),
        ("g 5 3 enter", "There is no position 53: this deck runs from 1 to 52."),
        ("g 5 3 enter 7 enter", "Position 7 is the 7 of Clubs."),
        ("g 0 enter", "There is no position 0:"),
        ("g minus 3 enter", "There is no position -3:"),
        ("g 1 full_stop 5 enter", "There is no position 1.5:"),
        ("t g 5 2 enter", "There is no position 52: this deck runs from 1 to 51."),
        ("b", "Shuffle first"),
    ],
)
async def test_a_position_is_named_or_said_not_to_be_there(keys, said):
    async with playing() as game:
        await game.press("d", *keys.split())
        assert said in game.text


async def test_an_empty_deck_has_no_position():
    async with playing() as game:
        await game.press("d", *"t" * 52, "s", "end", "down", "g")
        assert ("The deck is empty" in game.text, "Position" in game.text) == (True, False)


def tiles(text):
    return re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]", text)


def short(names):
    suits = {"Clubs": "♣", "Diamonds": "♦", "Hearts": "♥", "Spades": "♠"}
    cards = (name.split(" of ") for name in names)
    return [(rank if rank == "10" else rank[0]) + suits[suit] for rank, suit in cards]


@pytest.mark.parametrize("size", [(80, 22), (80, 24)])
async def test_a_shuffle_shows_the_whole_deck_before_and_after(size):
    async with playing(size=size) as game:
        await game.press("d", "2", "s", "end")
        before = run("deck", "--sort", "value-reverse").out.splitlines()
        after = run("deck", "--seed", re.search(r"deal (\d+)", game.text)[1]).out.splitlines()
        shown = game.text.partition("Before shuffling")[2].split("After shuffling")
        assert [tiles(half) for half in shown] == [short(before), short(after)]
        assert f"Position 52 was the {before[-1]}, and is the {after[-1]}." in game.text
        for key, together in (("b", False), ("b", True), ("1", False)):
            await game.press(key)
            assert ("Before shuffling" in game.text) == together


@pytest.mark.parametrize("keys", ["d", "d n", "d s"])
async def test_the_four_sorts_are_named_beside_their_keys(keys):
    async with playing(size=(80, 22)) as game:
        await game.press(*keys.split())
        sorts = "1 By value +2 By value, reversed +3 By suit +4 By suit, reversed"
        assert re.search(sorts, game.text)
        assert ("1234" in game.text, "Position 1" in game.text) == (False, True)


@pytest.mark.parametrize(("keys", "first"), [("1", "A A A A"), ("2 t", "K K K")])
async def test_a_sort_by_value_keeps_each_rank_together(keys, first):
    async with playing(size=(80, 22)) as game:
        await game.press("d", *keys.split())
        await game.wait(0.2)
        runs = re.findall(r"(?:▐(?:10|[2-9AJQK]) {0,2})+", game.text)
        ranks = [run.replace("▐", "").split() for run in runs]
        assert ranks[0] == first.split()
        assert [(len(four), len(set(four))) for four in ranks[1:]] == [(4, 1)] * 12


@pytest.mark.parametrize("motion", [True, False])
async def test_cards_reach_their_new_places_within_200_ms(motion):
    new_user().change({"motion": motion})
    async with playing() as game:
        await game.press("d", "4")
        at_once = game.text
        await game.wait(0.2)
        landed = game.text
        await game.wait(1)
        assert (at_once != landed, game.text) == (motion, landed)
