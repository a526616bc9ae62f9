"""A learner's marks, the step of the path that they are on, and whether they are ready."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from cardgames.storage.history import History
from cardgames.storage.schema import SOUND

from ..rules.systems import HI_LO, System

LATEST = 20_000
DECK_SECONDS = 30


class Skill(StrEnum):
    """The values are stored."""

    PLAY = "play"
    COUNT = "count"
    BET = "bet"
    COUNT_DOWN = "count-down"
    INDEX = "index"


class Mark(NamedTuple):
    """`ms` is a count-down's time, scaled to a whole deck."""

    at: float
    right: bool
    ms: int | None = None


class Marks:
    """Each system has its own marks, but for play, which is mostly the chart that they share."""

    def __init__(self, history: History, player: str, system: System = HI_LO) -> None:
        self._history, self._player, self._system = history, player, system

    def _stored(self, skill: Skill) -> str:
        is_apart = self._system != HI_LO and skill is not Skill.PLAY
        return f"{skill} {self._system.name}" if is_apart else skill

    def add(self, skill: Skill, right: bool, ms: int | None = None) -> None:
        """It is written with the history's next commit."""
        row = (self._player, time.time(), self._stored(skill), right, ms)
        self._history.add_row("INSERT INTO marks VALUES (?, ?, ?, ?, ?)", row)

    def of(self, skill: Skill) -> list[Mark]:
        """Oldest first. Play includes index plays, and the graded moves made at a table."""
        self._history.check("marks")
        query = f"""SELECT at, correct, ms FROM marks
            WHERE player = ? AND skill IN (?, ?) AND {SOUND["marks"]}"""
        part = Skill.INDEX if skill is Skill.PLAY else skill
        values = [self._player, self._stored(skill), self._stored(part)]
        if skill is Skill.PLAY:
            query += f""" UNION ALL SELECT at, loss = 0, NULL FROM decisions
                WHERE player = ? AND loss IS NOT NULL AND {SOUND["decisions"]}"""
            values.append(self._player)
        rows = self._history.read(f"{query} ORDER BY at DESC LIMIT {LATEST}", *values)
        return [Mark(at, bool(right), ms) for at, right, ms in reversed(rows)]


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
