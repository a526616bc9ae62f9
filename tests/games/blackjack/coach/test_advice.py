import time
from dataclasses import replace

import pytest

from cardgames.games.blackjack.coach.advice import VALUES, Spot, Yardstick, parse_values, spot_for
from cardgames.games.blackjack.coach.advisor import advise, strategy_move
from cardgames.games.blackjack.coach.decisions import Decisions
from cardgames.games.blackjack.coach.exact.index_search import typical_hand
from cardgames.games.blackjack.coach.exact.odds import edge
from cardgames.games.blackjack.coach.sitting import Decision, Graded, Sitting, review
from cardgames.games.blackjack.coach.strategy import INDICES, INSURE_FROM, MOVES
from cardgames.games.blackjack.rules.events import Move
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import HI_LO
from tests.support.data import others_rows
from tests.support.home import Window, new_user

STRIP = HouseRules()
DAY = 24 * 3600


def spot(hand, upcard, table=STRIP):
    return spot_for(table, parse_values(hand), parse_values(upcard)[0])


def sitting_of(window):
    sitting = Sitting()
    for update in window.updates:
        sitting.see(update, 1)
    return sitting


def test_the_published_tags_and_indices():
    table = others_rows("hi_lo")
    assert {
        parse_values(r["hand"])[0]: int(r["value"]) for r in table if r["kind"] == "hilo_tag"
    } == dict(zip(VALUES, HI_LO.tags, strict=True))
    assert [int(r["value"]) for r in table if r["hand"] == "insurance"] == [INSURE_FROM]
    published = {
        (r["hand"], parse_values(r["upcard"])[0], r["kind"] == "fab4"): (
            int(r["value"]),
            MOVES[r["at_or_above"]],
            MOVES[r["below"]],
        )
        for r in table
        if r["at_or_above"] in MOVES
    }
    assert published == INDICES


def test_an_index_applies_at_exactly_its_number():
    for (row, upcard, surrender), index in INDICES.items():
        at = spot_for(replace(STRIP, surrender=surrender), typical_hand(row), upcard)
        assert (strategy_move(at, index.start), strategy_move(at, index.start - 1)) == index[1:]


@pytest.mark.parametrize(
    ("hand", "upcard", "count", "move"),
    [("T6", "T", 5, "surrender"), ("T5", "T", 4, "surrender"), ("T24", "T", 0, "stand"),
     ("88", "T", 5, "split"),
     ("55", "T", 4, "double"), ("236", "A", 5, "hit")],
)  # fmt: skip
def test_surrender_comes_first_then_a_split_then_what_is_legal(hand, upcard, count, move):
    assert strategy_move(spot(hand, upcard), count) == move


def test_insurance_goes_by_the_count_whatever_the_hand():
    for hand in ((11, 10), (10, 6)):
        offer = Spot(STRIP, hand, 11, (Move.INSURE, Move.DECLINE))
        assert [strategy_move(offer, count) for count in (None, 2, 3)] == [
            "decline",
            "decline",
            "insure",
        ]


def test_an_index_that_the_odds_contradict_is_skipped():
    assert strategy_move(spot("65", "A", HouseRules(soft17="hit")), 0) == "double"
    assert strategy_move(spot("64", "T", HouseRules(hole_card=False)), 5) == "hit"


def test_the_true_count_rounds_down():
    assert [HI_LO.count(running, 104) for running in (5, 1, -1, -4)] == [2, 0, -1, -2]


def test_the_chart_is_never_wrong_and_neither_is_something_better():
    advice = advise(spot("T2", "4"), Yardstick.BASIC)
    assert (advice.move, advice.odds.best) == ("stand", "hit")
    assert [advice.cost(move) > 0 for move in (Move.STAND, Move.HIT, Move.DOUBLE)] == [
        False,
        False,
        True,
    ]


def test_exact_play_uses_every_card_seen():
    tens_gone = replace(spot("T3", "2"), seen=(10,) * 40)
    assert [advise(tens_gone, by).move for by in Yardstick] == ["stand", "hit", "hit", "hit"]


def test_a_face_down_card_counts_only_once_it_is_shown():
    window = Window.casino("TC 5D 6H 9S 4C 2C 3C 4D 5S").ask(10)
    assert sitting_of(window).count == (0, 0)
    assert sitting_of(window.ask("stand")).count == (2, 0)
    assert sorted(sitting_of(window.ask(10)).spot.seen) == [4, 5, 6, 9, 10]


def test_a_shuffle_starts_the_count_again():
    assert sitting_of(Window.casino("2C 5D 6H 3S 9C", penetration=0).ask(10, "stand")).count == (
        0,
        0,
    )


def test_the_three_parts_add_up_to_the_result():
    window = Window.casino("8C TD 8H 9S TC TH 6C 6D 5H 6S TS 5C", max_hands=2, surrender=False)
    sitting = sitting_of(window.ask(10, "split", "stand", "stand", 100, "stand"))
    assert [decision.move for decision in sitting.decisions] == ["split", "stand", "stand", "stand"]
    graded = [Graded(move, advise(move.spot, Yardstick.BASIC)) for move in sitting.decisions]
    found = review(sitting.rounds, graded, edge)
    assert (found.result, found.house_edge) == (8000, round(11_000 * -0.0045688))
    assert [move.decision.spot.row for move in found.costliest_first] == ["H11"]
    assert -8500 < found.mistakes < -8000
    assert found.house_edge + found.mistakes + found.luck == window.chips * 100 - 100_000


def test_mistakes_come_back_costliest_first_and_spaced_over_days():
    saved = Decisions(new_user().history, "")
    for hand in ("T6", "65", "T9"):
        saved.add(Decision(spot(hand, "6"), (), 100, Move.HIT), Yardstick.BASIC)
    saved.grade(list(zip((0, 90, 30), [number for number, *_ in saved.ungraded()], strict=True)))
    now, eleven, sixteen = time.time() + 1, ("H11", 6), ("H16", 6)
    assert saved.due(now) == [eleven, sixteen]
    saved.drilled(eleven, True, now)
    saved.drilled(sixteen, False, now)
    assert (saved.due(now), saved.due(now + DAY)) == ([sixteen], [eleven, sixteen])
    saved.drilled(eleven, True, now + DAY)
    assert [eleven in saved.due(now + days * DAY) for days in (2, 3)] == [False, True]
