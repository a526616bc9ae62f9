from dataclasses import replace

import pytest

from cardgames.engine.errors import BadValue
from cardgames.games.blackjack.coach import remembered
from cardgames.games.blackjack.coach.advice import (
    Spot,
    Yardstick,
    letter,
    parse_values,
    spot_for,
    total_of,
)
from cardgames.games.blackjack.coach.advisor import advise
from cardgames.games.blackjack.coach.indices import index_rows
from cardgames.games.blackjack.coach.strategy import (
    INDICES,
    INSURE_FROM,
    OWN,
    Index,
    Indices,
    Strategy,
)
from cardgames.games.blackjack.rules.events import Move
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import HI_LO, KO
from tests.support.cli import run, run_json

STRIP = HouseRules()


def listed(*flags):
    plays = run_json("indices", *flags)["indices"]
    return {(p["hand"], p["upcard"], p["at_or_above"], p["below"]): p["index"] for p in plays}


def test_hi_los_are_within_one_of_the_published():
    ours = listed()
    assert run_json("indices")["insurance"] == INSURE_FROM
    for (row, upcard, _), index in INDICES.items():
        assert abs(ours[row, letter(upcard), index.move, index.otherwise] - index.start) <= 1


def test_they_follow_the_rules_and_may_go_either_way():
    stands, hits = listed(), listed("--soft17", "hit")
    assert hits["H11", "A", "double", "hit"] < stands["H11", "A", "double", "hit"]
    assert hits["S19", "6", "double", "stand"] < stands["S19", "6", "double", "stand"]
    assert hits["H17", "A", "stand", "surrender"] > 0
    assert ("P8", "T", "surrender", "split") in stands


def test_a_move_that_is_barred_or_hidden_by_a_split_has_no_index():
    plays = listed("--no-hole-card", "--double", "10-11", "--decks", 1, "--penetration", 0)
    assert {hand for hand, _, *moves in plays if "double" in moves} == {"H10", "H11", "P5"}
    assert not any("surrender" in play for play in plays)
    assert ("P4", "6", "double", "hit") not in listed()


def test_kos_are_running_counts():
    """At its pivot, +4, KO's count is Hi-Lo's whatever the depth. An even shoe is far below 0."""
    plays = listed("--system", "ko")
    assert plays["H10", "T", "double", "hit"] == 4
    assert -9 <= plays["H16", "T", "stand", "hit"] <= -4
    assert "running count in KO" in run("indices", "--system", "ko").out


def test_own_is_insurance_and_the_21_that_are_worth_most():
    plays = run_json("indices")["indices"]
    worths = [play["worth"] for play in plays]
    assert worths == sorted(worths, reverse=True)
    assert 0.15 < sum(worths[:21]) < 0.22  # Simulated: 0.26, of which insurance is 0.07.
    rows = index_rows(remembered.indices(STRIP, HI_LO, OWN))
    assert rows[0] == ("Insurance", "A", "+3", "insure", "decline")
    assert [(row[1], int(row[2])) for row in rows[1:]] == [
        (play["upcard"], play["index"]) for play in plays[:21]
    ]


def test_they_are_kept_for_each_system_and_cut_card_but_not_for_each_limit(monkeypatch):
    found, asked = remembered.index_plays(STRIP, HI_LO), []
    monkeypatch.setattr(remembered, "_search", lambda *key: asked.append(key) or found)
    assert remembered.index_plays(replace(STRIP, min_bet=5, pays="6:5"), HI_LO) == found
    remembered.index_plays(STRIP, KO)
    remembered.index_plays(replace(STRIP, penetration=50), HI_LO)
    assert [(rules.penetration, system) for rules, system in asked] == [(75, KO), (50, HI_LO)]


@pytest.mark.parametrize(
    ("hand", "upcard", "row", "index", "moves"),
    [
        ("A8", 6, "S19", "double stand", "double stand"),
        ("A44", 6, "S19", "double stand", "stand stand"),
        ("A24", 2, "S17", "double hit", "hit hit"),
        ("A7", 3, "S18", "stand hit", "double double"),
        ("T7", 11, "H17", "stand surrender", "stand surrender"),
        ("88", 10, "P8", "surrender split", "surrender split"),
        ("88", 10, "H16", "surrender hit", "split split"),
        ("88", 10, "P8", "stand split", "stand split"),
        ("77", 10, "H14", "surrender hit", "surrender hit"),
        ("99", 7, "P9", "split stand", "split stand"),
        ("44", 5, "P4", "split double", "split double"),
        ("44", 5, "H8", "double hit", "split split"),
        ("AA", 11, "PA", "split hit", "split hit"),
    ],
)
def test_any_kind_of_play_applies_at_its_index_and_not_below(hand, upcard, row, index, moves):
    play = Index(2, *map(Move, index.split()))
    indices = Indices({(row, upcard, Move.SURRENDER in play): play}, 3)
    strategy, cards = Strategy.of(remembered.chart(STRIP), indices), parse_values(hand)
    allowed = spot_for(STRIP, cards, upcard).moves
    pair = cards[0] if Move.SPLIT in allowed else 0
    assert [
        strategy.move(*total_of(cards), pair, upcard, allowed.__contains__, count)
        for count in (2, 1)
    ] == moves.split()


def test_the_coach_grades_by_the_spots_system():
    sevens = replace(spot_for(STRIP, (10, 2), 3), seen=(7,) * 22)
    by_hi_lo = advise(sevens, Yardstick.OWN)
    by_ko = advise(replace(sevens, system="ko"), Yardstick.HI_LO)
    assert (by_hi_lo.move, by_hi_lo.count) == ("hit", 0)
    assert (by_ko.move, by_ko.count, by_ko.yardstick) == ("stand", 3, Yardstick.OWN)


def test_only_the_own_yardstick_knows_a_play_that_is_not_published():
    rich = replace(spot_for(STRIP, (11, 8), 6), seen=(2, 3, 4, 5) * 4)
    assert [advise(rich, by).move for by in (Yardstick.HI_LO, Yardstick.OWN)] == ["stand", "double"]


def test_an_unknown_system_is_refused():
    with pytest.raises(BadValue, match="no counting system"):
        Spot(STRIP, (10, 6), 10, (Move.STAND,), system="omega")
