"""The rules of Hearts.

A move is a card's code, or a pass of three joined by `+`, as in `QS+AH+2D`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from itertools import chain, combinations
from typing import Literal

from cardgames.engine.cards import NEW_DECK, SUITS, Card, Rank, Suit
from cardgames.engine.errors import BadCard, IllegalMove, quoted

SEATS = (1, 2, 3, 4)
QUEEN, JACK, FIRST_LEAD = Card.parse("QS"), Card.parse("JD"), Card.parse("2C")
ALL_POINTS, JACK_POINTS, PASSED_CARDS = 26, -10, 3

Cards = tuple[Card, ...]
_NOTHING: tuple[Cards, ...] = ((),) * len(SEATS)


class Passing(StrEnum):
    LEFT = auto()
    RIGHT = auto()
    ACROSS = auto()
    NONE = auto()

    def receiver(self, seat: int) -> int:
        return seat_after(seat, {"left": 1, "right": 3, "across": 2, "none": 0}[self])

    def giver(self, seat: int) -> int:
        return next(other for other in SEATS if self.receiver(other) == seat)


@dataclass(frozen=True, slots=True)
class Rules:
    """`passing` is `rotate`, or one way for every hand."""

    first_to: int = 100
    passing: str = "rotate"
    jack: bool = False
    queen_breaks: bool = True
    moon: Literal["add", "subtract"] = "add"

    def breaks_hearts(self, card: Card) -> bool:
        return card.suit is Suit.HEARTS or (card is QUEEN and self.queen_breaks)

    def bonus(self, cards: Sequence[Card]) -> int:
        """For taking these. It is apart from their points, since a moon does not need it."""
        return JACK_POINTS if self.jack and JACK in cards else 0


class Kind(StrEnum):
    DEALT = auto()
    PASSED = auto()
    RECEIVED = auto()
    LEADS = auto()
    PLAYED = auto()
    TOOK = auto()
    MOON = auto()
    SCORED = auto()
    WON = auto()


@dataclass(frozen=True, slots=True)
class Event:
    """`cards` are those passed, received, played or taken, and `points` are a trick's."""

    kind: Kind
    seat: int | None = None
    cards: Cards = ()
    points: int = 0

    def seen_by(self, seat: int | None) -> "Event":
        is_secret = self.kind in (Kind.PASSED, Kind.RECEIVED) and seat != self.seat
        return replace(self, cards=()) if is_secret else self


@dataclass(frozen=True, slots=True)
class Trick:
    leader: int = 1
    cards: Cards = ()

    @property
    def plays(self) -> list[tuple[int, Card]]:
        """Each seat that has played, with its card."""
        return [(seat_after(self.leader, n), card) for n, card in enumerate(self.cards)]

    @property
    def is_full(self) -> bool:
        return len(self.cards) == len(SEATS)

    @property
    def taker(self) -> int:
        """The seat with the highest card of the suit led, so far."""
        following = [play for play in self.plays if play[1].suit is self.cards[0].suit]
        return max(following, key=lambda play: height(play[1]))[0]


@dataclass(frozen=True, slots=True)
class View:
    """What one seat is sent. `held`, `taken`, `points` and `scores` are by seat.

    `taken` counts cards, and `points` are this hand's. `sheet` has a row for each finished hand.
    """

    hand: Cards
    moves: tuple[str, ...]
    passing: Passing
    is_passing: bool
    passed: Cards
    received: Cards
    trick: Trick
    last_trick: Trick
    is_broken: bool
    held: tuple[int, ...]
    taken: tuple[int, ...]
    points: tuple[int, ...]
    scores: tuple[int, ...]
    sheet: tuple[tuple[int, ...], ...]
    jack_taker: int = field(default=0, repr=False)  # The repr seeds the computers' play.


def seat_after(seat: int, places: int = 1) -> int:
    return (seat - 1 + places) % len(SEATS) + 1


def height(card: Card) -> int:
    """Aces are high."""
    return 14 if card.rank is Rank.ACE else card.rank.value


def points(cards: Iterable[Card]) -> int:
    return sum(map(_POINTS.__getitem__, cards))


_POINTS = {card: int(card.suit is Suit.HEARTS) for card in NEW_DECK} | {QUEEN: 13}
_PLACES = {card: (SUITS.index(card.suit), height(card)) for card in NEW_DECK}


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_PLACES.__getitem__))


def move_of(cards: Iterable[Card]) -> str:
    return "+".join(card.code for card in in_order(cards))


def start(rules: Rules, seats: int = len(SEATS)) -> "Position":
    if seats != len(SEATS) or rules.passing not in ("rotate", *Passing):
        raise IllegalMove("Hearts is for four seats, which pass left, right, across or not at all.")
    return Position(rules)


Step = tuple[Event, "Position"]


@dataclass(frozen=True, slots=True)
class Position:
    """`hands`, `passes` and `taken` are by seat. A full trick is not yet in `taken`."""

    rules: Rules
    hands: tuple[Cards, ...] = _NOTHING
    passing: Passing = Passing.NONE
    is_passing: bool = False
    passes: tuple[Cards, ...] = _NOTHING
    trick: Trick = Trick()
    last_trick: Trick = Trick()
    taken: tuple[Cards, ...] = _NOTHING
    sheet: tuple[tuple[int, ...], ...] = ()
    to_move: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    to_shuffle: Cards = NEW_DECK

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(sum(row[seat - 1] for row in self.sheet) for seat in SEATS)

    @property
    def is_between_hands(self) -> bool:
        return bool(self.to_shuffle)

    def known_to(self, seat: int | None) -> object:
        own = (self.hands[seat - 1], self.passes[seat - 1]) if seat else ()
        given = self.passes[self.passing.giver(seat) - 1] if seat and not self.is_passing else ()
        public = self.trick, self.last_trick, self.taken, self.sheet, self.to_move, self.foregone
        return own, given, *public

    def view(self, seat: int | None) -> View:
        gathered = self._gathered()
        return View(
            hand=self.hands[seat - 1] if seat else (),
            moves=self._moves(seat) if seat and seat in self.to_move else (),
            passing=self.passing,
            is_passing=self.is_passing,
            passed=self.passes[seat - 1] if seat else (),
            received=self._received(seat) if seat and not self.is_passing else (),
            trick=self.trick,
            last_trick=self.last_trick,
            is_broken=self._is_broken,
            held=tuple(map(len, self.hands)),
            taken=tuple(map(len, self.taken)),
            points=tuple(map(points, gathered)),
            scores=self.scores,
            sheet=self.sheet,
            jack_taker=next((each for each in SEATS if JACK in gathered[each - 1]), 0),
        )

    # Dealing and passing.

    def deal(self, cards: Sequence[Card]) -> list[Step]:
        way = self.rules.passing
        passing = list(Passing)[len(self.sheet) % len(Passing)] if way == "rotate" else Passing(way)
        hands = tuple(in_order(cards[seat - 1 :: len(SEATS)]) for seat in SEATS)
        dealt = Position(self.rules, hands, passing, sheet=self.sheet, to_shuffle=())
        if passing is Passing.NONE:
            return [(Event(Kind.DEALT), dealt), dealt._first_lead()]
        return [(Event(Kind.DEALT), replace(dealt, is_passing=True, to_move=SEATS))]

    def _pass(self, seat: int, cards: Cards) -> list[Step]:
        after = replace(
            self,
            hands=self._without(seat, cards),
            passes=_with(self.passes, seat, cards),
            to_move=tuple(other for other in self.to_move if other != seat),
        )
        passed = (Event(Kind.PASSED, seat, cards), after)
        return [passed] if after.to_move else [passed, *after._exchange()]

    def _exchange(self) -> list[Step]:
        hands = tuple(in_order(self.hands[seat - 1] + self._received(seat)) for seat in SEATS)
        after = replace(self, hands=hands, is_passing=False)
        steps = [(Event(Kind.RECEIVED, seat, self._received(seat)), after) for seat in SEATS]
        return [*steps, after._first_lead()]

    def _received(self, seat: int) -> Cards:
        return self.passes[self.passing.giver(seat) - 1]

    def _first_lead(self) -> Step:
        return self._lead(next(seat for seat in SEATS if FIRST_LEAD in self.hands[seat - 1]))

    def _lead(self, seat: int) -> Step:
        return Event(Kind.LEADS, seat), replace(self, trick=Trick(seat), to_move=(seat,))

    # What a seat may do.

    @property
    def _is_broken(self) -> bool:
        return any(map(self.rules.breaks_hearts, chain(*self.taken, self.trick.cards)))

    def _playable(self, seat: int) -> tuple[Cards, str]:
        """The cards that it may play, and the rule that bars the others."""
        hand, is_first = self.hands[seat - 1], not any(self.taken)
        if not self.trick.cards:
            if is_first:
                return (FIRST_LEAD,), "The 2 of Clubs is led to the first trick."
            others = tuple(c for c in hand if c.suit is not Suit.HEARTS)
            queen = " or the Queen of Spades" if self.rules.queen_breaks else ""
            rule = f"A heart cannot be led until a heart{queen} has been played."
            return hand if self._is_broken else others or hand, rule
        led = self.trick.cards[0].suit
        if following := tuple(card for card in hand if card.suit is led):
            return following, f"{led.name.title()} were led, and you must follow suit."
        harmless = tuple(card for card in hand if not points([card])) if is_first else ()
        return harmless or hand, "No heart or Queen of Spades may be played to the first trick."

    def _moves(self, seat: int) -> tuple[str, ...]:
        if not self.is_passing:
            return tuple(card.code for card in self._playable(seat)[0])
        codes = [card.code for card in self.hands[seat - 1]]
        return tuple(map("+".join, combinations(codes, PASSED_CARDS)))

    def play(self, seat: int, move: str) -> list[Step]:
        cards = _cards_in(move)
        if seat not in self.to_move:
            raise IllegalMove("You have passed." if self.is_passing else "It is not your turn.")
        if missing := [card for card in cards if card not in self.hands[seat - 1]]:
            raise IllegalMove(f"You do not hold the {missing[0]}.")
        if self.is_passing:
            if not len(set(cards)) == len(cards) == PASSED_CARDS:
                raise IllegalMove("Pass three different cards, as in QS+AH+2D.")
            return self._pass(seat, cards)
        if len(cards) > 1:
            raise IllegalMove("Play one card.")
        playable, rule = self._playable(seat)
        if cards[0] not in playable:
            raise IllegalMove(rule)
        return self._play(seat, cards)

    # A hand that is decided.

    @property
    def foregone(self) -> int | None:
        """The seat that must take the rest however anyone plays; or 0 if the rest cannot matter."""
        if self.is_passing:
            return None
        left = [card for cards in (*self.hands, self.trick.cards) for card in cards]
        if len(left) <= len(SEATS) or not (points(left) or self.rules.bonus(left)):
            return 0
        return next((seat for seat in SEATS if self._takes_the_rest(seat)), None)

    def _takes_the_rest(self, seat: int) -> bool:
        """It holds only winners, and this trick has to be of a suit in which it plays one."""
        played = [card for by, card in self.trick.plays if by == seat]
        own = sorted([*self.hands[seat - 1], *played], key=height, reverse=True)
        lowest = {card.suit: height(card) for card in own}
        rivals = [card for other in SEATS if other != seat for card in self.hands[other - 1]]
        rivals += [c for c in self.trick.cards if c.suit is self.trick.cards[0].suit and not played]
        if any(height(card) > lowest.get(card.suit, 14) for card in rivals):
            return False
        leads = self.trick.cards[:1] or self._playable(self.trick.leader)[0]
        return self.trick.taker == seat if played else all(card.suit in lowest for card in leads)

    # Tricks.

    def _without(self, seat: int, cards: Cards) -> tuple[Cards, ...]:
        return _with(self.hands, seat, tuple(c for c in self.hands[seat - 1] if c not in cards))

    def _gathered(self) -> tuple[Cards, ...]:
        """`taken`, with the trick on the table if it is full."""
        if not self.trick.is_full:
            return self.taken
        taker = self.trick.taker
        return _with(self.taken, taker, self.taken[taker - 1] + self.trick.cards)

    def _play(self, seat: int, cards: Cards) -> list[Step]:
        trick = Trick(self.trick.leader, self.trick.cards + cards)
        to_move = () if trick.is_full else (seat_after(seat),)
        after = replace(self, hands=self._without(seat, cards), trick=trick, to_move=to_move)
        played = (Event(Kind.PLAYED, seat, cards), after)
        if not trick.is_full:
            return [played]
        took = (Event(Kind.TOOK, trick.taker, trick.cards, points(trick.cards)), after)
        if not any(after.hands):  # The last trick stays on the table.
            return [played, took, *after._score()]
        gathered = replace(after, taken=after._gathered(), last_trick=trick)
        return [played, took, gathered._lead(trick.taker)]

    def _score(self) -> list[Step]:
        row, steps = tuple(map(points, self._gathered())), []
        if ALL_POINTS in row:
            steps.append((Event(Kind.MOON, row.index(ALL_POINTS) + 1), self))
            row = tuple(ALL_POINTS * (self.rules.moon == "add") - taken for taken in row)
        row = tuple(row[n] + self.rules.bonus(cards) for n, cards in enumerate(self._gathered()))
        scored = replace(self, sheet=(*self.sheet, row))
        if max(scores := scored.scores) < self.rules.first_to and self.rules.first_to > 1:
            return [*steps, (Event(Kind.SCORED), replace(scored, to_shuffle=NEW_DECK))]
        winners = tuple(seat for seat in SEATS if scores[seat - 1] == min(scores))
        won = (Event(Kind.WON, points=min(scores)), replace(scored, winners=winners))
        return [*steps, (Event(Kind.SCORED), scored), won]


def _with(by_seat: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    return (*by_seat[: seat - 1], cards, *by_seat[seat:])


def _cards_in(move: str) -> Cards:
    try:
        return in_order(map(Card.parse, move.split("+")))
    except BadCard:
        raise IllegalMove(
            f"{quoted(move)} is not a move: give a card such as QS, or a pass such as QS+AH+2D."
        ) from None
