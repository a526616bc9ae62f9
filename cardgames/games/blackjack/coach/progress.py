"""A learner's marks by week, the step of the path that they are on, and whether they are ready."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from cardgames.games.blackjack.coach.marks import Mark, Skill

DECK_SECONDS = 30


class Goal(NamedTuple):
    """To be ready, `needed` of the `latest` marks must be good."""

    needed: int
    latest: int


GOALS = {
    Skill.PLAY: Goal(198, 200),
    Skill.COUNT: Goal(19, 20),
    Skill.BET: Goal(95, 100),
    Skill.COUNT_DOWN: Goal(4, 5),
}


class Standing(NamedTuple):
    goal: Goal
    good: int
    tried: int

    @property
    def is_met(self) -> bool:
        return self.tried == self.goal.latest and self.good >= self.goal.needed


def standing(skill: Skill, marks: Sequence[Mark]) -> Standing:
    """A count-down is good only if it is also quick."""
    latest = marks[-GOALS[skill].latest :]
    good = sum(mark.right and (mark.ms or 0) <= DECK_SECONDS * 1000 for mark in latest)
    return Standing(GOALS[skill], good, len(latest))


PASSES = {
    Skill.PLAY: Goal(27, 30),
    Skill.COUNT_DOWN: Goal(3, 4),
    Skill.COUNT: Goal(9, 10),
    Skill.INDEX: Goal(18, 20),
}
"""Enough to move on to the next step of the path. Being ready takes the `GOALS`."""


def passing(skill: Skill, marks: Sequence[Mark]) -> Standing:
    """The latest run of marks, or any that passed: a step that is done stays done."""
    goal = PASSES[skill]
    right = [0, *accumulate(mark.right for mark in marks)]
    runs = [good - right[max(0, end - goal.latest)] for end, good in enumerate(right)]
    if max(runs) >= goal.needed:
        return Standing(goal, max(runs), goal.latest)
    return Standing(goal, runs[-1], min(len(marks), goal.latest))


@dataclass(slots=True)
class Week:
    monday: date
    marks: dict[Skill, list[Mark]] = field(default_factory=lambda: {skill: [] for skill in Skill})

    def accuracy(self, skill: Skill) -> float | None:
        marks = self.marks[skill]
        return sum(mark.right for mark in marks) / len(marks) if marks else None

    @property
    def deck_seconds(self) -> float | None:
        """The median of the count-downs that were right."""
        times = [m.ms / 1000 for m in self.marks[Skill.COUNT_DOWN] if m.right and m.ms is not None]
        return median(times) if times else None


def by_week(marks: Mapping[Skill, Sequence[Mark]]) -> list[Week]:
    """Those with any marks, newest first. A week starts on Monday, by this computer's clock."""
    weeks: dict[date, Week] = {}
    for skill, its_marks in marks.items():
        for mark in its_marks:
            day = date.fromtimestamp(mark.at)
            monday = day - timedelta(day.weekday())
            if monday not in weeks:
                weeks[monday] = Week(monday)
            weeks[monday].marks[skill].append(mark)
    return [weeks[monday] for monday in sorted(weeks, reverse=True)]
