"""The hook through which a table is saved."""

from collections.abc import Callable, Sequence

from cardgames.table.messages import TableUpdate


class Saver:
    """Keeps nothing. Subclasses save the table, its finished games and a player's chips."""

    def save_then(self, tell: Callable[[], None]) -> None:
        """Save the table as it stands, and only then `tell` anyone. Order is kept."""
        tell()

    def note_change(self) -> None:
        """Save a change that nobody is waiting to hear of."""
        self.save_then(lambda: None)

    def finished(self, record: object, gain: int, seen: Sequence[TableUpdate] = ()) -> None:
        """A game has ended, and seat 1 has made `gain`. The next save includes it.

        A game that has no record is kept as it was `seen`.
        """

    def chips(self, at_table: int) -> int:
        """What a player has to bet with, which another window may have changed."""
        return at_table

    def given(self, chips: int) -> None:
        """A broke player's bankroll is being topped up by this much. May refuse."""

    def close(self) -> None:
        """The table has closed."""
