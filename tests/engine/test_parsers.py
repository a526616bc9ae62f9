"""Whatever is typed for cards, moves or chips gives a value or one clear line."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames.engine.cards import NEW_DECK, codes, parse_cards
from cardgames.engine.errors import CardGamesError
from cardgames.engine.money import chips, parse_chips
from cardgames.games.blackjack.coach.advice import parse_values
from cardgames.games.blackjack.rules.events import parse_move
from tests.support.cli import run

NEARLY = st.text("aA2910tTkKcCdDhs♥♠ ,.:-+\t\r\n²٣\x1b\u200e", max_size=14)
MOVES = ["hit", "STAND", "split", "draw", "pass", "8S:D", "8s", "7H", "1", "2", "0", "٣", ":", ""]


@given(NEARLY | st.text(), st.sampled_from([parse_cards, parse_values, parse_move, parse_chips]))
def test_any_text(typed, parse):
    try:
        parse(typed)
    except CardGamesError as error:
        assert str(error).isprintable() and len(str(error)) < 250


@given(st.lists(st.sampled_from(NEW_DECK)), st.sampled_from([" ", ",", " ,\r\n", "\t"]))
def test_cards_are_read_back_in_any_case_and_spacing(cards, gap):
    assert parse_cards(codes(cards).lower().replace("t", "10").replace(" ", gap)) == tuple(cards)


@given(st.integers(-(10**14), 10**14), st.booleans())
def test_chips_are_read_back(amount, signed):
    assert parse_chips(chips(amount, signed)) == amount


@pytest.mark.parametrize("table", ["casino", "crazy-eights", "ratscrew"])
@given(st.lists(st.sampled_from(MOVES) | NEARLY, max_size=4))
def test_any_moves_are_replayed_or_refused(table, moves):
    result = run("replay", "--table", table, "--seed", 1, "--moves", " ".join(moves))
    assert (result.status, result.err.count("\n")) in ((0, 0), (2, 1))
