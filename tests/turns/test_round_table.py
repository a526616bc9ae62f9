"""The table that draws a scene: who sits where, how large the cards are, and what moves."""

import re
from itertools import combinations

import pytest
from textual.geometry import Region, Size

from cardgames.engine.deck import Deck
from cardgames.table.scene import Place, Sheet
from cardgames.ui.canvas import Canvas
from cardgames.ui.card_art import rank_and_suit
from cardgames.ui.plates import PLATE_WIDTH
from cardgames.ui.scene.hand import Cursor, draw_fan
from cardgames.ui.scene.middle import pile_spots, trick_spot
from cardgames.ui.scene.scores import draw_sheet
from cardgames.ui.scene.seating import seat_everyone
from tests.games.hearts.test_screen import GAME, MOON, OPEN, until_shown
from tests.support.app import playing

# The least is what 80x22 leaves in a room, under a warning.
FELTS = [Size(80, rows) for rows in range(14, 32)] + [Size(116, 29), Size(156, 38), Size(196, 48)]


def text_of(canvas):
    return "\n".join("".join(characters) for characters, _ in canvas.rows)


@pytest.mark.parametrize(("others", "has_trick"), [(3, True), *((n, False) for n in range(1, 6))])
def test_no_seat_or_pile_touches_another(others, has_trick):
    for felt in FELTS:
        seating = seat_everyone(felt, others, 13, has_trick)
        middle, size = seating.middle, seating.size
        cards = pile_spots(middle, size, [Place("", "", 1, (None,))] * 2)
        if has_trick:
            cards = [Region(*trick_spot(middle, size, 4, seat), *size) for seat in range(4)]
        own_plate = Region(seating.line.x + 1, seating.line.y - 2, PLATE_WIDTH, 2)
        parts = [*seating.others, own_plate, seating.hand, *cards]
        assert all(felt.region.contains_region(part) for part in parts), felt
        assert not any(a.overlaps(b) for a, b in combinations(parts, 2)), felt
        for card in cards:
            assert sum(card.grow((1, 1, 1, 1)).overlaps(part) for part in parts) == 1, felt


def test_the_trick_is_as_large_as_the_hand_and_both_grow_with_the_window():
    seatings = [seat_everyone(felt, 3, 13, True) for felt in FELTS]
    assert all(seating.size == seating.fan.size for seating in seatings)
    assert [seating.size.height for seating in seatings[6:7] + seatings[-3:]] == [5, 7, 11, 13]


@pytest.mark.parametrize("felt", [Size(80, 14), Size(80, 18), Size(80, 20), Size(116, 29)])
def test_no_rank_is_cut_however_long_the_hand(felt):
    for held in range(1, 51):
        cards, canvas = tuple(Deck())[:held], Canvas(*felt)
        seating = seat_everyone(felt, 1, held, False)
        cursor = Cursor(cards, cards, cards[held // 2])
        draw_fan(canvas, seating.hand, seating.fan, Place("", "", held, cards), cursor)
        shown = re.findall("▐(10|[2-9AJQK])", text_of(canvas))
        assert set(shown) >= {rank_and_suit(card)[:-1] for card in cards}
        assert len(shown) >= held


def test_a_long_score_sheet_scrolls_between_its_headings_and_its_total():
    rows = [[f"Hand {number}."] for number in range(1, 41)]
    sheet, seen = Sheet("Scores", "s", ["Ann"], [*rows, ["Total"]]), set()
    hidden = draw_sheet(Canvas(80, 18), Region(0, 0, 80, 18), sheet, 0)
    for back in range(hidden + 1):
        draw_sheet(canvas := Canvas(80, 18), canvas.region, sheet, back)
        assert all(words in text_of(canvas) for words in ("Ann", "Total", "more"))
        seen |= set(re.findall(r"Hand \d+\.", text_of(canvas)))
    assert len(seen) == 40


def where(game, card):
    return next(y for y, line in enumerate(game.text.splitlines()) if f"▐{card}" in line)


@pytest.mark.parametrize("motion", [True, False])
async def test_a_card_travels_to_the_middle_within_a_fifth_of_a_second_if_it_may(motion):
    async with playing(*OPEN, "--delay-ms", 5000) as game:
        game.app.user.change({"motion": motion})
        await game.wait(1)
        await game.press("enter")
        await game.wait(0.04)  # Its index starts under the player's plate.
        at_first = where(game, "2♣")
        await game.wait(0.2)
        landed = where(game, "2♣")
        await game.wait(1)
        assert (at_first > landed, where(game, "2♣")) == (motion, landed)


async def test_it_is_plain_whose_turn_it_is_and_who_is_winning_the_trick():
    async with playing(*OPEN) as game:
        await game.wait(0.2)
        assert re.search("▶ You +0 ◀", game.text)
        await game.press("enter")
        await game.wait(0.2)
        assert ("▶ You" in game.text, "◂ winning" in game.text) == (False, True)


async def test_a_game_ends_on_a_ranking():
    async with playing(*MOON) as game:
        await until_shown(game, "You win the game")
        await game.wait(3)
        assert re.search("1st +You +0 points", game.text)
        assert len(re.findall("2nd .* 26 points", game.text)) == 3


async def test_a_whole_hand_fits_in_the_smallest_window():
    async with playing(*GAME, size=(80, 22)) as game:
        await game.wait(0.2)
        assert max(line.count("▐") for line in game.text.splitlines()) == 13


async def test_a_long_replay_command_leaves_room_for_what_happened():
    async with playing(*MOON, "--level", "easy") as game:
        await until_shown(game, "You win the game")
    async with playing() as game:
        await game.press("i", "h", "enter", "end")
        assert all(words in game.text for words in ("You win the game", "cardgames replay"))
