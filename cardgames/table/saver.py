"""The hook through which a table is saved."""

from collections.abc import Callable, Sequence

from cardgames.table.messages import AnyUpdate


class Saver:
    """Keeps nothing. Subclasses save the table, its finished games and a player's chips."""

    def keep(self, then: Callable[[], None]) -> None:
        """Save the table as it stands, and only `then` let anyone be told. Order is kept."""
        then()

    def finished(self, record: object, gain: int, seen: Sequence[AnyUpdate] = ()) -> None:
        """A game has ended, and seat 1 has made `gain`. The next `keep` saves it.

        A game that has no record is kept as it was `seen`.
        """

    def chips(self, at_table: int) -> int:
        """What a player has to bet with, which another window may have changed."""
        return at_table

    def given(self, chips: int) -> None:
        """A broke player's bankroll is being topped up by this much. May refuse."""

    def close(self) -> None:
        """The table has closed."""
