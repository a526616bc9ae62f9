"""A player's answers in drills and their bets at the table, each marked right or wrong."""

import time
from enum import StrEnum
from typing import NamedTuple

from cardgames.games.blackjack.rules.systems import HI_LO, System
from cardgames.storage.history import History
from cardgames.storage.soundness import SOUND

LATEST = 20_000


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
