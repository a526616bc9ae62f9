"""A player's answers in drills and their bets at the table, each marked right or wrong."""

import time
from enum import StrEnum
from typing import NamedTuple

from cardgames.storage.history import History
from cardgames.storage.soundness import SOUND

LATEST = 20_000


class Skill(StrEnum):
    """The values are stored."""

    PLAY = "play"
    COUNT = "count"
    BET = "bet"
    COUNT_DOWN = "count-down"


class Mark(NamedTuple):
    """`ms` is a count-down's time, scaled to a whole deck."""

    at: float
    right: bool
    ms: int | None = None


class Marks:
    def __init__(self, history: History, player: str) -> None:
        self._history, self._player = history, player

    def add(self, skill: Skill, right: bool, ms: int | None = None) -> None:
        """It is written with the history's next commit."""
        row = (self._player, time.time(), skill, right, ms)
        self._history.add_row("INSERT INTO marks VALUES (?, ?, ?, ?, ?)", row)

    def of(self, skill: Skill) -> list[Mark]:
        """Oldest first. Play includes the moves made at a table, once they are graded."""
        self._history.check("marks")
        query = f"""SELECT at, correct, ms FROM marks
            WHERE player = ? AND skill = ? AND {SOUND["marks"]}"""
        values = [self._player, skill]
        if skill is Skill.PLAY:
            query += f""" UNION ALL SELECT at, loss = 0, NULL FROM decisions
                WHERE player = ? AND loss IS NOT NULL AND {SOUND["decisions"]}"""
            values.append(self._player)
        rows = self._history.read(f"{query} ORDER BY at DESC LIMIT {LATEST}", *values)
        return [Mark(at, bool(right), ms) for at, right, ms in reversed(rows)]
