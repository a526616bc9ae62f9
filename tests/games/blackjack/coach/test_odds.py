import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames.engine.errors import BadValue
from cardgames.games.blackjack.coach.advice import VALUES, shoe_without, spot_for, total_of
from cardgames.games.blackjack.coach.exact.hands import Start, tree_from
from cardgames.games.blackjack.coach.exact.odds import odds
from cardgames.games.blackjack.coach.exact.solver import Solution, split_values
from cardgames.games.blackjack.rules.house import HouseRules
from tests.support.cli import refusal, run, run_json
from tests.support.data import others_rows, rows, rule_flags
from tests.support.recursion import plain_odds
from tests.support.strategies import HOUSE_RULES


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "flags"), [("hand_ev", ["--max-hands", 2]), ("classic_ev", ["--table", "classic"])]
)
def test_every_reference_hand(name, flags):
    table = rows(name)
    assert len(table) > 40
    for row in table:
        spot = (
            "--player",
            row["player"],
            "--dealer",
            row["upcard"],
            "--removed",
            row.get("removed", ""),
        )
        found = run_json("odds", *spot, *flags, *rule_flags(row))
        for move in ("stand", "hit", "double", "split"):
            if row.get(move):
                assert found["ev"][move] == pytest.approx(float(row[move]), abs=1e-8), (row, move)
        assert found["ev"][found["best"]] == max(found["ev"].values())


@pytest.mark.parametrize("row", rows("house_edge"), ids=lambda row: " ".join(row.values()))
def test_every_reference_house_edge(row):
    assert run_json("edge", *rule_flags(row))["ev_percent"] == pytest.approx(
        float(row["ev_percent"]), abs=1e-5
    )


def test_the_classic_edge():
    assert round(run_json("edge", "--table", "classic")["ev_percent"], 3) == -2.799


@pytest.mark.parametrize("soft17", ["stand", "hit"])
@pytest.mark.parametrize("decks", ["1", "2", "6"])
def test_every_chart_cell_that_is_not_close(decks, soft17):
    cells = [
        row
        for row in others_rows("basic_strategy")
        if (row["decks"], row["soft17"]) == (decks, soft17)
    ]
    chart = run_json("chart", "--decks", decks, "--soft17", soft17)["chart"]
    assert len(cells) == sum(map(len, chart.values())) == 360
    assert not [
        c for c in cells if c["close"] == "0" and chart[c["hand"]][c["upcard"]] != c["action"]
    ]


@pytest.mark.parametrize(("hand", "upcard"), [((5, 6), 10), ((11, 7), 11), ((10, 2), 4)])
def test_no_hole_card_agrees_with_plain_recursion(hand, upcard):
    rules = HouseRules(decks=1, hole_card=False)
    assert odds(spot_for(rules, hand, upcard)).values == pytest.approx(
        plain_odds(rules, hand, upcard), abs=1e-12
    )


def test_a_hand_may_be_typed_in_any_way():
    found = [
        run_json("odds", "--player", hand, "--dealer", up)
        for hand, up in [("T6", "T"), ("10,6", "10"), ("KH 6d", " q♠"), ("610", "j")]
    ]
    assert all(each == found[0] for each in found)
    assert (found[0]["best"], round(found[0]["bust"], 2)) == ("surrender", 0.61)


def test_a_natural_is_worth_its_payout():
    assert run_json("odds", "--player", "AK", "--dealer", "T", "--pays", "6:5")["ev"] == {
        "stand": 1.2
    }


ALL_BUT_TENS = "A23456789" * 3


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("--player AA --dealer A --removed AA --decks 1", "5 aces"),
        ("--player T6X --dealer T", "T6X"),
        ("--player T --dealer T", "two cards"),
        ("--player TT5 --dealer T", "bust"),
        ("--player T6 --dealer 55", "--dealer"),
        (f"--player 23 --dealer A --decks 1 --removed {ALL_BUT_TENS}456789", "blackjack"),
        (f"--player 23 --dealer A --decks 1 --removed {ALL_BUT_TENS}456789{'T' * 16}", "No card"),
    ],
)
def test_an_impossible_spot_is_refused(flags, named):
    assert named in refusal("odds", *flags.split())


def test_a_shoe_that_may_run_out_says_so():
    flags = f"--player TT --dealer 2 --decks 1 --removed {ALL_BUT_TENS}A56789{'T' * 14}"
    assert "runs out" in run("odds", *flags.split()).out


@given(
    HOUSE_RULES,
    st.lists(st.sampled_from(VALUES), min_size=3, max_size=3),
    st.lists(st.sampled_from(VALUES), min_size=1, max_size=7),
)
def test_a_nearly_empty_shoe_gives_sane_numbers(rules, dealt, left):
    spot = spot_for(rules, dealt[:2], dealt[2])
    unseen = tuple(
        min(left.count(v), n) for v, n in zip(VALUES, shoe_without(rules, dealt), strict=True)
    )
    try:
        found = odds(spot, unseen)
    except BadValue:
        assert total_of([dealt[2], *set(left)])[0] == 21
        return
    assert all(math.isfinite(value) and abs(value) <= 8 for value in found.values.values())
    assert 0 <= found.bust <= 1 + 1e-9
    assert 0 <= found.runs_out <= 1


def test_a_tie_between_hitting_and_standing_stands_whatever_the_rounding():
    chance, ties = Random(1), 0
    for _ in range(150):
        shoe = tuple(chance.randint(0, 2) for _ in VALUES)
        solution = Solution(HouseRules(), chance.choice(VALUES), shoe, tree_from(shoe, Start()))
        tied = abs(solution.hit - solution.stand)[:-1] < 1e-14
        assert not solution.hits[tied].any()
        ties += tied.sum()
    assert ties > 100


@pytest.mark.parametrize("upcard", [2, 10, 11])
@pytest.mark.parametrize("hole_card", [True, False])
def test_splits_priced_together_are_worth_what_each_is_alone(upcard, hole_card):
    rules = HouseRules(decks=1, resplit_aces=True, hole_card=hole_card, surrender=False)
    shoe = shoe_without(rules, [upcard])
    alone = {pair: split_values(rules, upcard, shoe, {pair: -math.inf}, 4)[pair] for pair in VALUES}
    together = split_values(rules, upcard, shoe, dict.fromkeys(VALUES, -math.inf), 4)
    assert together == pytest.approx(alone, abs=1e-13)
