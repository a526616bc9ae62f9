import pytest

from cardgames.engine.cards import parse_cards
from cardgames.ui.canvas import Canvas
from cardgames.ui.card_art import draw_hand, largest


@pytest.mark.parametrize(
    ("hand", "ranks"),
    [("5H TC 2D TS", "▏5▏T▏2▏10"), ("TH TC AD 2S", "▏T▏T▏A▏2"), ("5H TC 2D", "▏5 ▏10▏2")],
)
def test_the_ranks_of_a_cramped_hand_stay_apart(hand, ranks):
    canvas, cards = Canvas(12, 4), parse_cards(hand)
    draw_hand(canvas, canvas.region, largest(12, 4, len(cards)), cards)
    assert "".join(canvas.rows[0][0]).strip() == ranks
