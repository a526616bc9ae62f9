"""A Blackjack table, as it is put away."""

from dataclasses import dataclass, field

from cardgames.games.blackjack.rules.record import RoundRecord
from cardgames.games.blackjack.table.view import BlackjackSetup
from cardgames.table.messages import Player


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
    """An open round's result is not yet in the players' chips and scores.

    `aids` are a local player's coach, count, system and yardstick, by name.
    """

    setup: BlackjackSetup
    players: tuple[Player, ...]
    shoe: SavedShoe
    dealer_wins: int
    leader: int
    computers: tuple[Player, ...] = ()
    aids: dict[str, str] = field(default_factory=dict)
