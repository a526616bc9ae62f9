"""The pile in the middle: the cards placed, those burnt under them, and the last race."""

from cardgames.engine.cards import Card
from cardgames.games.slap.rules.events import Claim


class Pile:
    """Cards are known by number: the nth placed in the game."""

    def __init__(self) -> None:
        self.cards: list[Card] = []
        self.under: list[Card] = []
        """Bottom first. They are never part of a match."""
        self.placed = 0
        self.burners: dict[int, int] = {}
        """The last card at which each seat burnt."""
        self.decided = 0
        """The card of the last race that ended."""
        self.claims: tuple[Claim, ...] = ()
        """Those heard in that race."""

    def add(self, card: Card) -> None:
        self.cards.append(card)
        self.placed += 1

    def put_under(self, cards: list[Card]) -> None:
        self.under[:0] = cards

    def top_at(self, card: int) -> list[Card]:
        """The top three as they stood at that card; nothing, if they have been raced for since."""
        end = 0 if card <= self.decided else max(0, len(self.cards) - (self.placed - card))
        return self.cards[max(0, end - 3) : end]

    def decide(self, claims: tuple[Claim, ...], card: int) -> None:
        self.decided, self.claims = card, claims

    def take(self) -> list[Card]:
        taken = self.under + self.cards
        self.under, self.cards, self.burners = [], [], {}
        return taken
