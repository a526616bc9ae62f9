"""What a table needs of a game of turns: its rules, its computer player and its pace."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any, Generic

from cardgames.turns.position import AnEvent, Cost, Position, Rules, Seen, View


def chance_for(seen: Seen[Rules, View, AnEvent]) -> Random:
    """The same each time for the same sight, so that a deal number repeats a whole game."""
    return Random(repr(seen.view))


class Turns(ABC, Generic[Rules, View, AnEvent]):
    """`choose` and `costs` run in a thread, so they must share nothing that changes."""

    name: str
    has_coach = False

    @abstractmethod
    def start(self, rules: Rules, seats: int) -> Position:
        """The position before the first deal."""

    @abstractmethod
    def choose(self, seen: Seen[Rules, View, AnEvent], level: str, chance: Random) -> str:
        """The computer's move. For a level that it lacks, it plays as well as it can."""

    def costs(self, seen: Seen[Rules, View, AnEvent], chance: Random) -> list[Cost]:
        """For a game that `has_coach`: the seat's moves, best first."""
        raise NotImplementedError

    def pause_after(self, event: AnEvent) -> float:
        """How long a step stays on show before the same move's next, in placement delays."""
        return 0


AnyTurns = Turns[Any, Any, Any]
