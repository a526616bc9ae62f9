import pytest

from cardgames.engine.cards import parse_cards
from cardgames.engine.deck import Deck
from cardgames.ui.canvas import Canvas
from cardgames.ui.card_art import SIZES, TILE, draw_card, draw_hand, largest, rank_and_suit


@pytest.mark.parametrize(
    ("hand", "top"), [("5H TC 2D TS", "▐5♥ ▐10♣▐2♦"), ("5H TC 2D", "▐5 ▐10▐2")]
)
def test_the_ranks_of_a_cramped_hand_stay_whole_and_apart(hand, top):
    canvas, cards = Canvas(12, 4), parse_cards(hand)
    draw_hand(canvas, canvas.region, largest(12, 4, len(cards)), cards)
    assert "".join(canvas.rows[0][0]).strip() == top


@pytest.mark.parametrize("size", [*SIZES, TILE])
def test_every_card_looks_different_and_starts_with_its_rank(size):
    faces = set()
    for card in Deck():
        draw_card(canvas := Canvas(*size), 0, 0, size, card)
        assert "".join(canvas.rows[0][0]).startswith("▐" + rank_and_suit(card)[:-1])
        faces.add(str(canvas.rows))
    assert len(faces) == 52


@pytest.mark.parametrize("size", SIZES[:4])
def test_a_large_court_card_has_a_face(size):
    for card in parse_cards("JC QH KS"):
        draw_card(canvas := Canvas(*size), 0, 0, size, card)
        assert "eye on " in str(canvas.rows) or " on eye" in str(canvas.rows)


@pytest.mark.parametrize(("x", "left"), [(0, "x 田 "), (1, " x田 "), (2, "山x  "), (4, "山田x")])
def test_half_a_wide_character_is_never_left(x, left):
    canvas = Canvas(5, 1)
    canvas.write(0, 0, "山田")
    canvas.write(x, 0, "x")
    canvas.mend()
    assert "".join(canvas.rows[0][0]) == left
