"""Decisions are graded later, and a mistake is drilled at growing intervals."""

import time

import pytest

from cardgames.games.blackjack.coach.advice import Spot, Yardstick
from cardgames.games.blackjack.coach.decisions import Decisions
from cardgames.games.blackjack.coach.sitting import Decision
from cardgames.games.blackjack.rules.events import Move
from tests.support.home import new_user

HOUR, DAY = 3600, 24 * 3600
SIXTEEN, TWELVE, NINETEEN = ("H16", 6), ("H12", 6), ("H19", 6)


def decide(decisions, second_card):
    spot = Spot(None, (10, second_card), 6, (Move.HIT, Move.STAND))
    decisions.add(Decision(spot, (), 100, Move.HIT), Yardstick.BASIC)


@pytest.fixture
def decisions():
    decisions = Decisions(new_user().history, "")
    for second_card in (2, 6, 9):
        decide(decisions, second_card)
    losses = {"H12": 10.0, "H16": 50.0, "H19": 0.0}
    decisions.grade([(losses[made.spot.row], number) for number, made, _ in decisions.ungraded()])
    return decisions


def test_grades_come_oldest_first_and_leave_out_the_ungraded(decisions):
    decide(decisions, 3)
    assert [made.spot.row for _, made, _ in decisions.ungraded()] == ["H13"]
    assert decisions.grades() == [(*TWELVE, 10), (*SIXTEEN, 50), (*NINETEEN, 0)]


def test_each_right_answer_doubles_the_wait_less_four_hours(decisions):
    now = round(time.time()) + 1
    for days in (1, 2, 4):
        decisions.drilled(SIXTEEN, True, now)
        now += days * DAY - 4 * HOUR
        assert decisions.due(now - 1) == [TWELVE]
        assert decisions.due(now) == [SIXTEEN, TWELVE]


def test_a_wrong_answer_is_due_at_once_and_starts_the_waits_again(decisions):
    now = round(time.time()) + 1
    for right in (True, False):
        decisions.drilled(SIXTEEN, right, now)
    assert SIXTEEN in decisions.due(now)
    decisions.drilled(SIXTEEN, True, now)
    assert SIXTEEN in decisions.due(now + DAY)


@pytest.mark.parametrize("right", [True, False])
def test_a_hand_is_scheduled_only_once_it_is_got_wrong(decisions, right):
    decisions.drilled(NINETEEN, right, time.time())
    assert (NINETEEN in decisions.due(time.time() + 99 * DAY)) is not right
