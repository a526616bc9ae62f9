"""The rules of Crazy Eights.

A move is a card's code, an 8 with the suit that it names (`8S:D`), `draw` or `pass`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta

from cardgames.engine.cards import NEW_DECK, SUITS, Card, Rank, Suit, plain_code
from cardgames.engine.errors import IllegalMove, quoted

DRAW, PASS = "draw", "pass"

Points = Annotated[int, Meta(ge=0, le=10**15)]
Size = Annotated[int, Meta(ge=0, le=52)]


@dataclass(frozen=True, slots=True)
class Rules:
    """`first_to` is the points that win, or 0 for a game of one hand."""

    first_to: Points = 0


class Kind(StrEnum):
    DEALT = auto()
    PLAYED = auto()
    DREW = auto()
    PASSED = auto()
    RESHUFFLED = auto()
    WENT_OUT = auto()
    WON = auto()


@dataclass(frozen=True, slots=True)
class Event:
    """`suit` is the one that an 8 names. `points` are the hand's, or the winner's in all."""

    kind: Kind
    seat: Annotated[int, Meta(ge=1, le=8)]
    card: Card | None = None
    suit: Suit | None = None
    points: Points = 0

    def seen_by(self, seat: int | None) -> "Event":
        return replace(self, card=None) if self.kind is Kind.DREW and seat != self.seat else self


@dataclass(frozen=True, slots=True)
class View:
    """What one seat may know. `moves` is empty unless it must move; `held` is by seat."""

    hand: Annotated[tuple[Card, ...], Meta(max_length=52)]
    moves: Annotated[tuple[str, ...], Meta(max_length=52)]
    held: tuple[Size, ...]
    scores: tuple[Points, ...]
    top: Card
    suit: Suit
    stock: Size
    discards: Size
    points: Points = 0
    """What the hand was worth, once someone has gone out."""

    def moves_with(self, card: Card) -> list[str]:
        return [move for move in self.moves if move[:2] == card.code]


Step = tuple[Event, "Position"]


def start(rules: Rules, seats: int) -> "Position":
    return Position(rules, hands=((),) * seats, scores=(0,) * seats)


def points(cards: Iterable[Card]) -> int:
    return sum(50 if card.rank is Rank.EIGHT else min(card.rank.value, 10) for card in cards)


def move_for(card: Card, suit: Suit) -> str:
    return f"{card.code}:{suit}"


@dataclass(frozen=True, slots=True)
class Position:
    """The top of the stock is its first card, and the top of the discards their last."""

    rules: Rules
    hands: tuple[tuple[Card, ...], ...]
    scores: tuple[int, ...]
    stock: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()
    suit: Suit = Suit.CLUBS
    leader: int = 0
    turn: int | None = None
    winners: tuple[int, ...] = ()
    to_shuffle: tuple[Card, ...] = NEW_DECK

    @property
    def to_move(self) -> tuple[int, ...]:
        return (self.turn,) if self.turn else ()

    @property
    def is_between_hands(self) -> bool:
        return self.turn is None and bool(self.to_shuffle)

    def known_to(self, seat: int | None) -> object:
        hand = set(self.hands[seat - 1]) if seat else None
        hand_points = 0 if all(self.hands) else sum(map(points, self.hands))
        return hand, [*map(len, self.hands)], self.discards, self.suit, self.turn, hand_points

    def view(self, seat: int | None) -> View:
        hand = self.hands[seat - 1] if seat else ()
        return View(
            tuple(sorted(hand, key=lambda card: (SUITS.index(card.suit), card.rank))),
            self._legal_moves() if seat and seat == self.turn and not self.to_shuffle else (),
            tuple(map(len, self.hands)),
            self.scores,
            self.discards[-1],
            self.suit,
            len(self.stock),
            len(self.discards),
            0 if all(self.hands) else points(card for held in self.hands for card in held),
        )

    # Dealing.

    def deal(self, cards: Sequence[Card]) -> list[Step]:
        if not self.to_shuffle:
            raise IllegalMove("The cards are already dealt.")
        if self.turn is None:
            return self._deal_hand(tuple(cards))
        return replace(self, stock=tuple(cards), discards=self.discards[-1:], to_shuffle=())._draw(
            self.turn
        )

    def _deal_hand(self, cards: tuple[Card, ...]) -> list[Step]:
        seats, leader = len(self.hands), self._after(self.leader)
        dealt = seats * (7 if seats == 2 else 5)
        hands = tuple(cards[(n - leader) % seats : dealt : seats] for n in range(1, seats + 1))
        stock = cards[dealt:]
        while stock[0].rank is Rank.EIGHT:
            stock = (*stock[1:], stock[0])
        top = stock[0]
        position = Position(
            self.rules, hands, self.scores, stock[1:], (top,), top.suit, leader, leader, (), ()
        )
        return [(Event(Kind.DEALT, leader, top), position)]

    def _after(self, seat: int) -> int:
        return seat % len(self.hands) + 1

    # What a seat may do.

    def _fits(self, card: Card) -> bool:
        return card.rank in (Rank.EIGHT, self.discards[-1].rank) or card.suit is self.suit

    @property
    def _can_draw(self) -> bool:
        return bool(self.stock) or len(self.discards) > 1

    def _legal_moves(self) -> tuple[str, ...]:
        assert self.turn
        moves = []
        for card in filter(self._fits, sorted(self.hands[self.turn - 1], key=NEW_DECK.index)):
            is_wild = card.rank is Rank.EIGHT
            moves += [move_for(card, suit) for suit in SUITS] if is_wild else [card.code]
        return (*moves, DRAW) if self._can_draw else tuple(moves) or (PASS,)

    def _refusal(self, seat: int, move: str) -> str:
        """Why a move is not among the legal ones."""
        if move == DRAW:
            return "There is nothing to draw. Play a card if you can, or else pass."
        if move == PASS:
            return "You may pass only when you can neither play nor draw."
        card = Card.parse(move[:2])
        if card not in self.hands[seat - 1]:
            return f"You do not hold the {card}."
        if card.rank is Rank.EIGHT:
            return f"An 8 names a suit, as in {move_for(card, Suit.DIAMONDS)}."
        if self._fits(card):
            return "Only an 8 names a suit."
        return f"The {card} does not match. Play {self._what_fits()}."

    def _what_fits(self) -> str:
        rank, suit = self.discards[-1].rank, f"a {self.suit.name.title().removesuffix('s')}"
        if rank is Rank.EIGHT:
            return f"{suit} or an 8"
        return f"{suit}, {'an' if rank is Rank.ACE else 'a'} {rank.label} or an 8"

    # Moves.

    def play(self, seat: int, move: str) -> list[Step]:
        move = _plain_move(move)
        if self.turn is None or self.to_shuffle:
            raise IllegalMove("No hand is being played.")
        if seat != self.turn:
            raise IllegalMove("It is not your turn.")
        if move not in self._legal_moves():
            raise IllegalMove(self._refusal(seat, move))
        if move == PASS:
            return [(Event(Kind.PASSED, seat), replace(self, turn=self._after(seat)))]
        if move != DRAW:
            return self._discard(seat, Card.parse(move[:2]), Suit(move[3]) if move[2:] else None)
        if self.stock:
            return self._draw(seat)
        return [(Event(Kind.RESHUFFLED, seat), replace(self, to_shuffle=self.discards[:-1]))]

    def _with_hand(self, seat: int, hand: tuple[Card, ...]) -> tuple[tuple[Card, ...], ...]:
        return (*self.hands[: seat - 1], hand, *self.hands[seat:])

    def _draw(self, seat: int) -> list[Step]:
        card = self.stock[0]
        hands = self._with_hand(seat, (*self.hands[seat - 1], card))
        after = replace(self, hands=hands, stock=self.stock[1:], turn=self._after(seat))
        return [(Event(Kind.DREW, seat, card), after)]

    def _discard(self, seat: int, card: Card, named: Suit | None) -> list[Step]:
        hand = tuple([held for held in self.hands[seat - 1] if held is not card])
        after = replace(
            self,
            hands=self._with_hand(seat, hand),
            discards=(*self.discards, card),
            suit=named or card.suit,
            turn=self._after(seat) if hand else None,
        )
        played = (Event(Kind.PLAYED, seat, card, named), after)
        return [played] if hand else [played, *after._score(seat)]

    def _score(self, seat: int) -> list[Step]:
        won = points(card for hand in self.hands for card in hand)
        total = self.scores[seat - 1] + won
        scored = replace(self, scores=(*self.scores[: seat - 1], total, *self.scores[seat:]))
        went_out = Event(Kind.WENT_OUT, seat, points=won)
        if total < self.rules.first_to:
            return [(went_out, replace(scored, to_shuffle=NEW_DECK))]
        return [
            (went_out, scored),
            (Event(Kind.WON, seat, points=total), replace(scored, winners=(seat,))),
        ]


def _plain_move(typed: str) -> str:
    """Bring a typed move to its one spelling."""
    if (word := typed.strip().lower()) in (DRAW, PASS):
        return word
    code, colon, suit = plain_code(typed).partition(":")
    if code not in _CODES or (colon and suit not in SUITS):
        raise IllegalMove(
            f"{quoted(typed)} is not a move: give a card such as 7H, "
            "an 8 with a suit such as 8S:D, draw or pass."
        )
    return code + colon + suit


_CODES = {card.code for card in NEW_DECK}
