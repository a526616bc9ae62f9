import sqlite3
from contextlib import closing
from datetime import date, datetime

import pytest

from cardgames.games.blackjack.coach.bets import BetAdvice, GradedBet, tell_bet_advice
from cardgames.games.blackjack.coach.progress import Mark, Marks, Skill, by_week, standing
from cardgames.games.blackjack.coach.ramp import Betting
from cardgames.games.blackjack.coach.sitting import BetSpot
from cardgames.games.blackjack.rules.house import HouseRules
from tests.support.cli import run
from tests.support.data import DATA
from tests.support.home import new_user, sql
from tests.support.plans import RAMP, adopt_a_plan


def advice_at(true_count, bankroll=1000, **rules):
    adopt_a_plan()
    spot = BetSpot(HouseRules(**rules), true_count, 52, bankroll * 100)
    return BetAdvice(new_user().plan, spot)


def from_dump(home, version):
    home.mkdir()
    with closing(sqlite3.connect(home / "history.sqlite3")) as db:
        db.executescript((DATA / f"history-v{version}.sql").read_text(encoding="utf-8"))


def test_a_ramp_is_one_players_and_lasts_until_it_is_dropped():
    adopt_a_plan()
    user, other = new_user(), new_user()
    other.pick_by_name("Ana", add=True)
    assert user.history.reset("")
    assert (user.plan.ramp, other.plan) == (RAMP, None)
    user.adopt(None)
    assert new_user().plan is None


@pytest.mark.parametrize(
    "body",
    [
        "'{'",
        "7",
        "replace(body, '10,20,', '')",
        "replace(body, 'hi-lo', 'x')",
        "replace(body, '[2,3,', '[3,2,')",
        """replace(body, '"others":0', '"others":9')""",
        """replace(body, '"changed":{}', '"changed":{"casino.min_bet":5000}')""",
        """replace(body, '"changed":{}', '"changed":{"theme":"light"}')""",
    ],
)
def test_a_damaged_plan_is_no_plan(body):
    adopt_a_plan()
    sql(f"UPDATE plans SET body = {body}")
    assert new_user().plan is None


def test_version_2_takes_a_plan_and_its_moves_count_as_progress(home):
    from_dump(home, 2)
    adopt_a_plan()
    sql("UPDATE decisions SET loss = 3.5")
    assert new_user().plan.ramp == RAMP
    assert [mark.right for mark in Marks(new_user().history, "").of(Skill.PLAY)] == [False]


def test_a_damaged_version_2_has_not_lost_tables_that_it_never_had(home):
    from_dump(home, 2)
    [(page,)] = sql("SELECT rootpage FROM sqlite_master WHERE name = 'mistakes'")
    with (home / "history.sqlite3").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xa5" * 4096)
    assert "Every row could still be read" in run("stats").err


def test_a_shared_table_asks_the_minimum_where_the_plan_sits_out():
    adopt_a_plan(Betting(RAMP, sit_out_below=0))
    spot = BetSpot(HouseRules(min_bet=5), -1, 52, 100_000)
    assert [BetAdvice(new_user().plan, spot, may).bet for may in (True, False)] == [0, 500]


def test_version_3_keeps_its_plan_and_marks(home):
    from_dump(home, 3)
    user = new_user()
    assert (user.plan.ramp, user.plan.mean_at(3)) == (RAMP, 0.01)
    assert [mark.ms for mark in Marks(user.history, "").of(Skill.COUNT_DOWN)] == [28_000]


@pytest.mark.parametrize(
    ("count", "bet", "cost", "risk"),
    [
        (3, 40, 0, 0),
        (3, 10, 90, 0),
        (3, 100, 0, 6000),
        (-1, 60, 100, 0),
        (-1, 5, 0, 0),
        (1, 5, 5, 0),
        (25, 70, 60, 0),
    ],
)
def test_what_a_bet_costs_or_risks(count, bet, cost, risk):
    graded = GradedBet(advice_at(count), bet * 100)
    assert (graded.cost, graded.added_risk) == (pytest.approx(cost), risk)
    assert graded.is_right == (not cost and not risk)


@pytest.mark.parametrize(
    ("table", "bet", "why"),
    [
        ({"bankroll": 33}, 33, "all that you can"),
        ({"max_bet": 25}, 25, "maximum"),
        ({"min_bet": 100}, 100, "minimum"),
        ({"decks": 2}, 40, "other rules"),
    ],
)
def test_the_ramp_gives_way_to_the_table_and_says_so(table, bet, why):
    advice = advice_at(3, **table)
    said = " ".join(tell_bet_advice(advice))
    assert (advice.bet, GradedBet(advice, bet * 100).is_right) == (bet * 100, True)
    assert why in said
    assert ("other rules" in said) == ("decks" in table)


def test_weeks_start_on_monday_and_speed_is_of_right_answers():
    sunday, monday = datetime(2026, 3, 8, 23).timestamp(), datetime(2026, 3, 9, 1).timestamp()
    decks = [Mark(monday, True, 30_000), Mark(monday, True, 40_000), Mark(monday, False, 1000)]
    bets = [Mark(sunday, True), Mark(sunday, False), Mark(monday, True)]
    new, old = by_week({Skill.BET: bets, Skill.COUNT_DOWN: decks})
    assert (new.monday, new.accuracy(Skill.BET), new.deck_seconds) == (date(2026, 3, 9), 1, 35)
    assert (old.monday, old.accuracy(Skill.BET), old.deck_seconds) == (date(2026, 3, 2), 0.5, None)


def test_a_goal_needs_enough_of_the_latest_tries():
    quick, slow, wrong = Mark(0, True, 30_000), Mark(0, True, 30_001), Mark(0, False, 9000)
    assert standing(Skill.COUNT_DOWN, [wrong] * 9 + [quick] * 4).is_met
    assert not standing(Skill.COUNT_DOWN, [quick] * 4).is_met
    assert not standing(Skill.COUNT_DOWN, [quick] * 9 + [slow, wrong]).is_met
