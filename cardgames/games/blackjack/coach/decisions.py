"""A player's Blackjack decisions, their grades, and when each mistake is next to be drilled."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from cardgames.storage.history import History
from cardgames.storage.schema import SOUND
from cardgames.table.messages import DAMAGE, decoder, encode

from .advice import VALUES, Yardstick
from .drills import Cell, days_until_due
from .sitting import Decision

LATEST = 5000
_DAY = 24 * 3600
# A day is a little short, so that what is drilled one evening is due the next.
_SLACK = 4 * 3600
_FROM_LATEST = f"""FROM decisions WHERE player = ? AND {SOUND["decisions"]}
                   ORDER BY id DESC LIMIT {LATEST}"""
_decode = decoder(Decision).decode


class Grade(NamedTuple):
    row: str
    upcard: int
    loss: float


class Decisions:
    """They are saved ungraded, so that a player who never asks the coach never waits for it."""

    def __init__(self, history: History, player: str) -> None:
        self._history, self._player = history, player

    def add(self, decision: Decision, yardstick: Yardstick) -> None:
        """It is written with the history's next commit."""
        spot = decision.spot
        if yardstick is Yardstick.BASIC:
            decision = replace(decision, spot=replace(spot, seen=()))
        body = encode(decision).decode()
        row = (self._player, time.time(), spot.row, spot.upcard, yardstick, body)
        self._history.add_row("INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL)", row)

    def ungraded(self) -> list[tuple[int, Decision, Yardstick]]:
        self._history.commit()
        self._history.check("decisions")
        self._history.check("drills")
        found, query = [], f"SELECT id, yardstick, body, loss {_FROM_LATEST}"
        for number, yardstick, body, loss in self._history.read(query, self._player):
            if loss is None:
                with suppress(*DAMAGE, ValueError):
                    found.append((number, _decode(body), Yardstick(yardstick)))
        return found

    def grade(self, losses: Sequence[tuple[float, int]]) -> None:
        if losses:
            query = "UPDATE decisions SET loss = ? WHERE id = ?"
            self._history.write(lambda db: db.executemany(query, losses))

    def grades(self) -> list[Grade]:
        """Oldest first."""
        rows = self._history.read(f"SELECT hand, upcard, loss {_FROM_LATEST}", self._player)
        return [Grade(*row) for row in reversed(rows) if row[2] is not None]

    def due(self, now: float) -> list[Cell]:
        """Cells to drill, the costliest first. A fresh mistake at the table makes one due again."""
        query = f"""
            SELECT hand, upcard FROM (
                SELECT hand, upcard, loss, at AS erred, NULL AS drilled, NULL AS due
                FROM decisions WHERE player = ? AND loss > 0 AND {SOUND["decisions"]}
                UNION ALL SELECT hand, upcard, 0, NULL, at, due
                FROM drills WHERE player = ? AND {SOUND["drills"]}
            ) GROUP BY hand, upcard
            HAVING max(due) IS NULL OR max(due) <= ? OR max(erred) > max(drilled)
            ORDER BY sum(loss) DESC"""
        cells = self._history.read(query, self._player, self._player, now)
        return [(row, upcard) for row, upcard in cells if upcard in VALUES]

    def drilled(self, cell: Cell, right: bool, now: float) -> None:
        """A hand that was never got wrong needs no schedule."""
        key = (self._player, *cell)
        known = self._history.read(
            f"""SELECT streak FROM drills
                WHERE (player, hand, upcard) = (?, ?, ?) AND {SOUND["drills"]}""",
            *key,
        )
        if right and cell not in self.due(now):
            return
        streak = (known[0][0] if known else 0) + 1 if right else 0
        due = now + max(0, days_until_due(streak) * _DAY - _SLACK)
        self._history.add_row(
            "REPLACE INTO drills VALUES (?, ?, ?, ?, ?, ?)", (*key, streak, now, due)
        )
        self._history.commit()
