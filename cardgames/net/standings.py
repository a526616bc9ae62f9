"""The evening's standings: how many games each person has won."""

from collections.abc import Container, Iterable, Mapping

from msgspec import Struct

from cardgames.net.room_messages import Standing, StandingsView
from cardgames.table.names import name_key

MOST_NAMES = 100


class Standings(Struct):
    """Wins are kept by name, which a room never gives to anyone else.

    `wins` is by a game's title. `sitting` has the gains so far at `sitting_game`, a game of rounds.
    These fields are stored: never rename one.
    """

    wins: dict[str, dict[str, int]] = {}
    sitting_game: str = ""
    sitting: dict[str, int] = {}

    def add(self, title: str, gains: Mapping[str, int], is_round: bool) -> None:
        if is_round:
            self.sitting_game = title
        _add(self.sitting if is_round else self.wins.setdefault(title, {}), gains)

    def names(self) -> list[str]:
        return [name for totals in (*self.wins.values(), self.sitting) for name in totals]

    def rename(self, was: str, name: str) -> None:
        for totals in (*self.wins.values(), self.sitting):
            for known in [k for k in totals if k != name and name_key(k) == name_key(was)]:
                totals[name] = totals.pop(known)

    def end_sitting(self, leavers: Container[str] = ()) -> None:
        if self.sitting_game:
            _add(self.wins.setdefault(self.sitting_game, {}), self._leaders(leavers))
        self.sitting_game, self.sitting = "", {}

    def _leaders(self, leavers: Container[str]) -> dict[str, int]:
        """Equals share the win, and someone who has left has none. Nor has anyone with no gain."""
        gains = {name: gain for name, gain in self.sitting.items() if name not in leavers}
        best = max(gains.values(), default=0)
        return {name: 1 for name, gain in gains.items() if gain == best > 0}

    def view(self, here: Iterable[str], leavers: Container[str] = ()) -> StandingsView:
        """A sitting that is going on counts for whoever leads it now."""
        wins, note = dict(self.wins), ""
        if game := self.sitting_game:
            wins[game] = dict(wins.get(game, {}))
            _add(wins[game], self._leaders(leavers))
            note = f"This sitting of {game} counts for whoever leads it."
        rows = []
        for name in dict.fromkeys([*(name for names in wins.values() for name in names), *here]):
            won = [names.get(name, 0) for names in wins.values()]
            rows.append(Standing(name, sum(won), won))
        rows.sort(key=lambda row: -row.total)
        return StandingsView(list(wins), rows[:MOST_NAMES], note)


def _add(totals: dict[str, int], more: Mapping[str, int]) -> None:
    for name, number in more.items():
        totals[name] = totals.get(name, 0) + number
    while len(totals) > MOST_NAMES:
        del totals[min(totals, key=totals.__getitem__)]
