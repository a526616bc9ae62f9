"""A Blackjack table, as it is put away."""

from dataclasses import dataclass

from cardgames.engine.blackjack.record import RoundRecord
from cardgames.engine.cards import parse_cards
from cardgames.tables.blackjack.view import BlackjackSetup
from cardgames.tables.messages import Player


@dataclass(slots=True)
class SavedShoe:
    """`last` is the latest round. While that is `open` it has the shoe, and `order` is empty."""

    order: str
    dealt: int
    number: int | None
    last: RoundRecord | None
    open: bool


@dataclass(slots=True)
class SavedBlackjack:
    """An open round's result is not yet in the players' chips and scores."""

    setup: BlackjackSetup
    players: tuple[Player, ...]
    shoe: SavedShoe
    dealer_wins: int
    leader: int

    def checked(self) -> "SavedBlackjack":
        """Raise an error if its cards or moves make no sense."""
        parse_cards(self.shoe.order)
        if self.shoe.last:
            self.shoe.last.rebuild()
        return self
