"""A hand of cards and its total."""

from cardgames.engine.cards import Card
from cardgames.games.blackjack.rules.events import HandView, Outcome


def add_points(total: int, soft: bool, points: int) -> tuple[int, bool]:
    """Add a card to a total. `soft` means that an ace in it still counts 11."""
    high_aces = soft + (points == 11)
    total += points
    while total > 21 and high_aces:
        total -= 10
        high_aces -= 1
    return total, high_aces > 0


class Hand:
    """The engine's own record of a hand; others get a `HandView`. The dealer has no seat."""

    __slots__ = ("bet", "cards", "done", "net", "outcome", "seat", "soft", "split", "total")

    def __init__(self, seat: int | None, bet: int = 0, split: bool = False) -> None:
        self.seat = seat
        self.bet = bet
        self.split = split
        self.cards: tuple[Card, ...] = ()
        self.total = 0
        self.soft = False
        self.done = False
        self.outcome: Outcome | None = None
        self.net = 0

    def take(self, card: Card) -> None:
        self.cards += (card,)
        self.total, self.soft = add_points(self.total, self.soft, card.points)

    @property
    def natural(self) -> bool:
        return self.total == 21 and len(self.cards) == 2 and not self.split

    def against(self, dealer: "Hand") -> Outcome:
        """Compare totals. The hand itself is not bust."""
        if dealer.total > 21 or self.total > dealer.total:
            return Outcome.WIN
        return Outcome.TIE if self.total == dealer.total else Outcome.LOSE

    def view(self) -> HandView:
        return HandView(
            self.seat, self.cards, self.total, self.soft, self.bet, self.outcome, self.net
        )
