"""Which game is being played, and what makes a match in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardgames.engine.cards import Card, Rank
from cardgames.engine.errors import BadValue

SNAP, SLAPJACK, RATSCREW = GAMES = ("snap", "slapjack", "ratscrew")
FEWEST_SEATS, MOST_SEATS = 2, 6
DEBTS = {Rank.JACK: 1, Rank.QUEEN: 2, Rank.KING: 3, Rank.ACE: 4}
"""The cards that the next seat owes, in Ratscrew."""


@dataclass(frozen=True, slots=True)
class SlapRules:
    """`first_to` is the number of piles that wins, or 0 to play until one seat is left."""

    sandwiches: bool = False
    first_to: int = 0
    game: str = SNAP
    seats: int = FEWEST_SEATS
    doubles: bool = True

    def __post_init__(self) -> None:
        if self.game not in GAMES or not FEWEST_SEATS <= self.seats <= MOST_SEATS:
            raise BadValue(f"There is no slap game of that name for {self.seats} seats.")

    @property
    def seat_numbers(self) -> range:
        return range(1, self.seats + 1)

    @property
    def has_races(self) -> bool:
        """Beggar-My-Neighbour has none."""
        return self.game == SLAPJACK or self.doubles or self.sandwiches

    @property
    def verb(self) -> str:
        """What the players call it. The move is a snap in every game."""
        return "slap" if self.game == SLAPJACK else "snap"

    @property
    def burns(self) -> bool:
        """Whether a false snap burns a card, rather than giving the pile away."""
        return self.game != SNAP

    @property
    def showing(self) -> int:
        """How many of the top cards a match can involve."""
        return 3 if self.sandwiches else 2 if self.doubles else 1

    def matching(self, pile: Sequence[Card]) -> tuple[Card, ...]:
        """The cards of the match on top, topmost last, if there is one."""
        if not pile:
            return ()
        top = pile[-1]
        if self.game == SLAPJACK:
            return (top,) if top.rank is Rank.JACK else ()
        for depth, counts in ((2, self.doubles), (3, self.sandwiches)):
            if counts and len(pile) >= depth and pile[-depth].rank is top.rank:
                return pile[-depth], top
        return ()

    def is_match(self, pile: Sequence[Card]) -> bool:
        return bool(self.matching(pile))

    def can_be_snapped(self, pile: Sequence[Card]) -> bool:
        """Rightly or wrongly. A snap at any other pile does nothing."""
        return self.has_races and (len(pile) >= 2 or self.is_match(pile))

    def debt_for(self, card: Card) -> int:
        return DEBTS.get(card.rank, 0) if self.game == RATSCREW else 0
