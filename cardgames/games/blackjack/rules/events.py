"""What a Blackjack round takes in and gives out: moves, events and views.

Every seat may know the same things, so one view serves them all.
The classes are not frozen, because that would triple the cost of making one.
"""

from enum import StrEnum, auto

from msgspec import Struct

from cardgames.engine.cards import Card
from cardgames.engine.errors import BadValue, quoted


class Variant(StrEnum):
    CLASSIC = auto()
    SHOWDOWN = auto()
    CASINO = auto()


class Move(StrEnum):
    HIT = auto()
    STAND = auto()
    DOUBLE = auto()
    SPLIT = auto()
    SURRENDER = auto()
    INSURE = auto()
    DECLINE = auto()


_MOVE_WORDS = {"twist": Move.HIT, "draw": Move.HIT, "stick": Move.STAND} | {m: m for m in Move}


def parse_move(word: str) -> Move:
    """Read a move by any of its names."""
    if move := _MOVE_WORDS.get(word.strip().lower()):
        return move
    raise BadValue(
        f"{quoted(word)} is not a move: use hit or stand, or at the Casino table "
        "double, split, surrender, insure or decline."
    )


class Outcome(StrEnum):
    WIN = auto()
    LOSE = auto()
    TIE = auto()
    BLACKJACK = auto()
    BUST = auto()
    SURRENDER = auto()


class Kind(StrEnum):
    STARTED = auto()
    DEALT = auto()
    TURN = auto()
    DREW = auto()
    STOOD = auto()
    BUSTED = auto()
    DOUBLED = auto()
    SPLIT = auto()
    SURRENDERED = auto()
    INSURED = auto()
    DECLINED = auto()
    PEEKED = auto()
    REVEALED = auto()
    STOPPED = auto()
    RESHUFFLED = auto()
    INSURANCE_SETTLED = auto()
    SETTLED = auto()
    OVER = auto()


class Reason(StrEnum):
    """Why the dealer drew or stopped, or why a hand stood by itself."""

    UNDER_17 = auto()
    SOFT_17 = auto()
    NOT_AHEAD = auto()
    SECOND_CARD = auto()
    REACHED_17 = auto()
    STICK_POINT = auto()
    AHEAD = auto()
    BUST = auto()
    NO_LIVE_HAND = auto()
    TWENTY_ONE = auto()
    NATURAL = auto()
    ONE_CARD = auto()


class Event(Struct, gc=False):
    """`hand` is a position in the view's hands, and None for the dealer or the whole table."""

    kind: Kind
    hand: int | None = None
    card: Card | None = None
    reason: Reason | None = None
    amount: int | None = None


class HandView(Struct, gc=False):
    """A face-down card is None, and so is the total of a hand that holds one."""

    seat: int | None
    cards: tuple[Card | None, ...]
    total: int | None
    soft: bool = False
    bet: int = 0
    outcome: Outcome | None = None
    net: int = 0


class Purse(Struct, gc=False):
    """A Casino seat's chips in hand, and its insurance bet. `net` is what it has won so far."""

    seat: int
    chips: int
    insurance: int = 0
    net: int = 0


class RoundView(Struct, gc=False):
    """`turn` is a position in `hands`; `moves` is empty unless that hand must decide now."""

    hands: tuple[HandView, ...]
    dealer: HandView
    turn: int | None
    moves: tuple[Move, ...]
    purses: tuple[Purse, ...]
    cards_left: int
    over: bool

    @property
    def seat_to_move(self) -> int | None:
        return self.hands[self.turn].seat if self.moves and self.turn is not None else None

    @property
    def upcard(self) -> Card:
        """The dealer's first face-up card, while the seats are deciding."""
        return next(card for card in self.dealer.cards if card)


Step = tuple[Event, RoundView]
