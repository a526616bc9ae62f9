import pytest

from cardgames.engine.cards import codes
from cardgames.engine.errors import BadValue, IllegalMove
from cardgames.games.solitaire.rules import numbered_deal
from cardgames.games.solitaire.shortcuts import finishing_moves, is_stuck, safe_move, sensible_moves
from tests.support.layouts import after, can_be_won, dealt, laid_out, late_game, rows

KLONDIKE = laid_out("2C / 8H 7S | 9D | | 5C", waste="3H 4D", home=(0, 1, 0, 0))
FREECELL = laid_out("2C 8H 7S | 9S | KD 5C", cells="KH KS QH QS", home=(0, 1, 0, 0))


def test_the_rules_agree_with_a_separate_implementation():
    for row in rows("solitaire_games.csv"):
        layout = dealt(row)
        for move, legal in zip(row["moves"].split(), row["legal"].split(), strict=True):
            moves = layout.legal_moves()
            assert (len(set(moves)), move in moves) == (int(legal), True)
            layout = layout.play(move)
        assert layout.is_won == (row["won"] == "1")


def test_deal_numbers_are_microsofts():
    assert codes(numbered_deal(1)[:8]) == "JD 2D 9H JC 5D 7H 7C 5H"
    assert len(set(numbered_deal(2**31 - 1))) == 52
    for number in (0, 2**31):
        with pytest.raises(BadValue, match="from 1 to 2,147,483,647"):
            numbered_deal(number)


@pytest.mark.parametrize(
    ("layout", "move", "reason"),
    [
        (KLONDIKE, "8H:2", "does not go on the 9 of Diamonds"),
        (KLONDIKE, "8H:3", "Only a King"),
        (KLONDIKE, "8H:1", "already in column 1"),
        (KLONDIKE, "8H:9", "from 1 to 4"),
        (KLONDIKE, "8H:F", "has cards on it"),
        (KLONDIKE, "4D:F", "2 of Diamonds must go home before"),
        (KLONDIKE, "AD:F", "already home"),
        (KLONDIKE, "4D:C", "no free cells"),
        (KLONDIKE, "2C:3", "covered or face down"),
        (KLONDIKE, "3H:3", "covered or face down"),
        (KLONDIKE, "7S", "is not a move"),
        (KLONDIKE, "7S:²", "is not a move"),
        (FREECELL, "8H:2", "2 cards, and there is room to move only 1"),
        (FREECELL, "5C:C", "cells are full"),
        (FREECELL, "KH:C", "already in a cell"),
        (FREECELL, "AD:1", "does not come back"),
        (FREECELL, "KD:2", "do not make a run"),
        (FREECELL, "draw", "nothing to draw"),
    ],
)
def test_an_illegal_move_says_why(layout, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        layout.play(move)


def test_a_move_may_be_typed_loosely():
    layout = laid_out("10H | JS", stock="2C")
    assert after(layout, [" 10♥ : 2", "Draw"]) == after(layout, ["TH:2", "draw"])


def test_only_a_card_that_cannot_be_missed_is_safe():
    assert safe_move(laid_out("5C", home=(4, 3, 2, 3))) == "5C:F"
    assert safe_move(laid_out("5C", home=(4, 2, 2, 3))) is None
    assert safe_move(laid_out("5C", home=(4, 3, 1, 3))) is None
    assert safe_move(laid_out("5C", waste="9H AD")) == "AD:F"
    assert safe_move(laid_out("5C", waste="9H AD", draw=3)) is None


@pytest.mark.parametrize("draw", [0, 1, 3])
def test_no_shortcut_misleads(draw):
    safe = stuck = 0
    for seed in range(60):
        layout = late_game(seed, draw, lowest=9 if draw else 8)
        if move := safe_move(layout):
            assert can_be_won(layout.play(move)) == can_be_won(layout)
            safe += 1
        if moves := finishing_moves(layout):
            assert after(layout, moves).is_won
        if is_stuck(layout):
            assert not can_be_won(layout)
            stuck += 1
    assert safe and stuck


def test_a_win_is_sure_once_nothing_is_hidden_and_the_stock_allows_it():
    def ending(columns, draw):
        return finishing_moves(laid_out(columns, "KC QC JC", home=(10, 12, 12, 13), draw=draw))

    assert " ".join(ending("KD | KS", 1)) == "KD:F KS:F draw JC:F draw QC:F draw KC:F"
    assert not ending("KD | KS", 3)
    assert not ending("KD / KS", 1)


def test_being_stuck_is_told_only_from_cards_that_have_been_seen():
    layout = laid_out("2C / 8H 7S | 3C / 8D", stock="4D 4H")
    assert not is_stuck(layout)
    assert is_stuck(after(layout, ["draw"] * 2))
    assert is_stuck(after(layout, ["draw"] * 3))
    assert not is_stuck(laid_out("2C / 8H 7S | 3C / 8D", waste="6D 4H"))
    # Taking the 5 back gives the 4 somewhere to go.
    assert not is_stuck(laid_out("9C / 4H | 9S / 6D", home=(5, 0, 0, 0)))


@pytest.mark.parametrize(
    ("layout", "moves"),
    [
        (laid_out("2C / 8H 7S | 9S | 9C | 8D"), "8H:2 8H:3"),
        (laid_out("2C / KH | |"), "KH:2"),
        (laid_out("KH QS | |"), ""),
        (laid_out("2C / 8H 7S | 8D"), "7S:2"),
        (laid_out("AH | 2S"), "AH:F"),
        (laid_out("9C / 5H | 6S", home=(0, 0, 0, 4)), "5H:F 5H:2"),
        (laid_out("2C 8H | 9S | 9C |", cells=""), "8H:2 8H:3"),
        (laid_out("2C 8H | 4S", cells=""), "8H:C"),
        (laid_out("2C 8H 7S | |", cells=""), "8H:2 7S:C"),
    ],
)
def test_a_key_on_a_column_means_its_sensible_moves(layout, moves):
    assert " ".join(sensible_moves(layout, layout.columns[0])) == moves
