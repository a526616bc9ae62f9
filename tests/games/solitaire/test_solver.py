from collections import Counter
from itertools import count
from random import Random
from statistics import median

import pytest

from cardgames.games.solitaire.klondike_search import is_blocked
from cardgames.games.solitaire.rules import freecell, numbered_deal
from cardgames.games.solitaire.search import Budget
from cardgames.games.solitaire.shortcuts import safe_move
from cardgames.games.solitaire.solver import Solution, Verdict, solve
from tests.support.layouts import after, can_be_won, dealt, laid_out, late_game, rows

DEALS = rows("klondike_deals.csv")


@pytest.mark.parametrize("draw", [0, 1, 3])
def test_verdicts_agree_with_trying_every_move(draw):
    verdicts = Counter()
    for seed in range(100):
        layout = late_game(seed, draw)
        solution = solve(layout)
        verdicts[solution.verdict] += 1
        if solution.verdict is Verdict.LOST:
            assert not can_be_won(layout), seed
        else:
            assert after(layout, solution.moves).is_won, seed
    assert min(verdicts[Verdict.LOST], verdicts[Verdict.WINNABLE]) >= 10


def test_no_verdict_contradicts_solvitaire():
    verdicts = Counter()
    for row in DEALS[::8]:
        solution = solve(dealt(row), 3000)
        verdicts[solution.verdict] += 1
        assert {solution.verdict, row["verdict"]} != {"winnable", "lost"}
        assert after(dealt(row), solution.moves).is_won == (solution.verdict is Verdict.WINNABLE)
    assert verdicts[Verdict.WINNABLE] >= 30 and verdicts[Verdict.LOST]


def test_no_deal_that_can_be_won_is_called_blocked():
    blocked = {r["verdict"] for r in DEALS if is_blocked(dealt(r), Budget(300, lambda: False))}
    assert "lost" in blocked and "winnable" not in blocked


def test_a_card_comes_back_from_home_when_the_win_needs_it():
    # The Jack needs a black Queen, and each of those is at home under its King.
    layout = laid_out("TD QD KD / JD | KH |", home=(13, 9, 13, 12))
    assert after(layout, solve(layout).moves).is_won
    assert solve(laid_out("TD QD KD / JD | KH", home=(13, 9, 13, 12))).verdict is Verdict.LOST


@pytest.mark.parametrize("row", rows("solitaire_games.csv")[:9], ids=lambda row: row["table"])
def test_a_line_from_the_middle_of_a_game_keeps_step_with_the_table(row):
    layout = after(dealt(row), row["moves"].split()[: Random(row["cards"]).randrange(60)])
    solution = solve(layout, 5000)
    for move in solution.moves:
        assert safe_move(layout) in (None, move)
        layout = layout.play(move)
    assert layout.is_won == (solution.verdict is Verdict.WINNABLE)


def test_freecell_solutions_are_short():
    deals = [freecell(numbered_deal(number)) for number in range(1, 22)]
    lines = [solve(deal).moves for deal in deals]
    assert all(after(deal, line).is_won for deal, line in zip(deals, lines, strict=True))
    assert median(map(len, lines)) < 100


def test_a_won_game_needs_no_moves():
    for cells in (None, ""):
        assert solve(laid_out("|", cells=cells, home=(13,) * 4)) == Solution(Verdict.WINNABLE)


@pytest.mark.parametrize("layout", [freecell(numbered_deal(11982)), dealt(DEALS[0])])
def test_a_search_that_is_cut_short_claims_nothing(layout):
    assert solve(layout, positions=20) == Solution(Verdict.UNKNOWN)
    polls = count()
    assert solve(layout, should_stop=lambda: next(polls) >= 5) == Solution(Verdict.UNKNOWN)
    assert next(polls) < 12
