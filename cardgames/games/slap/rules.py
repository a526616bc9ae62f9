"""A game of Snap, Slapjack or Ratscrew, and its record. No seat knows more than another."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct

from cardgames.engine.cards import Card, codes, parse_cards
from cardgames.engine.errors import IllegalMove

from .matches import SlapRules


class Kind(StrEnum):
    DEALT = auto()
    PLACED = auto()
    SNAPPED = auto()
    TIED = auto()
    FALSE_SNAP = auto()
    TOO_LATE = auto()
    NO_MATCH_LEFT = auto()
    RAN_OUT = auto()
    WON = auto()
    BURNT = auto()
    COLLECTED = auto()
    LEFT = auto()


@dataclass(frozen=True, slots=True)
class Claim:
    """A snap at the `card`th card of the game, `ms` after it appeared.

    The `head_start` comes off that time when claims are compared.
    """

    seat: int
    card: int
    ms: int
    head_start: int = 0

    @property
    def time(self) -> int:
        return self.ms - self.head_start


@dataclass(frozen=True, slots=True)
class Event:
    """`claims` are fastest first. `taken` is the size of a pile that `seat` took.

    So the seat of a `FALSE_SNAP` is the one that gained by it. A `BURNT` takes one card from the
    seat's stock, face down, or none if it has none.
    """

    kind: Kind
    seat: int | None = None
    card: Card | None = None
    claims: tuple[Claim, ...] = ()
    taken: int = 0

    @property
    def reactions(self) -> tuple[Claim, ...]:
        """The claims that are new in a race. Being too late repeats the winner's."""
        if self.kind is Kind.TOO_LATE:
            return self.claims[1:]
        return self.claims if self.kind in (Kind.SNAPPED, Kind.TIED) else ()


@dataclass(frozen=True, slots=True)
class Debt:
    maker: int
    payer: int
    owed: int


@dataclass(frozen=True, slots=True)
class SlapView:
    """`top` is the last three of the `pile` of placed cards, topmost last.

    `burnt` more lie under them. The `barred` seats have burnt, and so cannot snap this pile.
    `settled` is whether the match on top ended in a tie.
    """

    stocks: tuple[int, ...]
    scores: tuple[int, ...]
    pile: int
    top: tuple[Card, ...]
    placed: int
    turn: int | None
    winner: int | None
    out: tuple[int, ...] = ()
    burnt: Annotated[int, Meta(ge=0, le=52)] = 0
    barred: tuple[int, ...] = ()
    debt: Debt | None = None
    settled: bool = False

    @property
    def debt_is_due(self) -> bool:
        """Whether no more will be paid, so that the pile is the maker's unless it is snapped."""
        return self.debt is not None and not (self.debt.owed and self.stocks[self.debt.payer - 1])


Step = tuple[Event, SlapView]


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


COLLECT, LEAVE, TIE = "collect", "leave", "tie"


class Action(Struct, frozen=True, omit_defaults=True):
    """A named `move`, a deal (`cards`), a snap (`claims`) or else a card placed by `seat`.

    It came `at` ms into the game.
    """

    at: int
    seat: int | None
    cards: str
    claims: tuple[Claim, ...]
    move: str = ""


@dataclass(slots=True)
class SlapRecord:
    """Actions are only ever added."""

    rules: SlapRules
    actions: list[Action] = field(default_factory=list)

    def add(
        self,
        at: int,
        seat: int | None = None,
        cards: str = "",
        claims: tuple[Claim, ...] = (),
        move: str = "",
    ) -> None:
        self.actions.append(Action(at, seat, cards, claims, move))


NO_SNAPPING = "There is no snapping in Beggar-My-Neighbour."
NOTHING_TO_SNAP = "Nothing to {} yet."


class SlapGame:
    """It waits for `deal` whenever it `needs_deal`, and for `collect` when it `needs_collect`."""

    def __init__(self, rules: SlapRules) -> None:
        self.rules = rules
        self.record = SlapRecord(rules)
        self.stocks: dict[int, deque[Card]] = {seat: deque() for seat in rules.seat_numbers}
        self.seats_in = list(rules.seat_numbers)
        self.gone: set[int] = set()
        self.pile = Pile()
        self.debt: Debt | None = None
        self.turn: int | None = None
        self.winner: int | None = None
        self._scores = dict.fromkeys(rules.seat_numbers, 0)

    @property
    def placed(self) -> int:
        return self.pile.placed

    @property
    def needs_deal(self) -> bool:
        return self.turn is None and self.winner is None

    @property
    def needs_collect(self) -> bool:
        debt = self.debt
        return debt is not None and not (debt.owed and self.stocks[debt.payer]) and not self.racing

    @property
    def racing(self) -> bool:
        """Whether a match lies on top, waiting for a snap."""
        return self.turn is not None and self.rules.is_match(self.pile.top_at(self.placed))

    @property
    def contenders(self) -> list[int]:
        """Who can win the pile by snapping: not those who have burnt, unless all of them have."""
        return [seat for seat in self.seats_in if seat not in self.pile.burners] or self.seats_in

    def view(self) -> SlapView:
        pile, contenders = self.pile, self.contenders
        return SlapView(
            stocks=tuple(map(len, self.stocks.values())),
            scores=tuple(self._scores.values()),
            pile=len(pile.cards),
            top=tuple(pile.cards[-3:]),
            placed=pile.placed,
            turn=self.turn,
            winner=self.winner,
            out=tuple(seat for seat in self.stocks if seat not in self.seats_in),
            burnt=len(pile.under),
            barred=tuple(seat for seat in self.seats_in if seat not in contenders),
            debt=self.debt,
            settled=bool(pile.cards) and pile.decided == pile.placed,
        )

    # Moves.

    def deal(self, cards: Sequence[Card], at: int = 0) -> list[Step]:
        if not self.needs_deal:
            raise IllegalMove("The cards are already dealt.")
        self.record.add(at, cards=codes(cards))
        if len(self.seats_in) < 2:
            self.seats_in = [seat for seat in self.stocks if seat not in self.gone]
        self.stocks = {seat: deque() for seat in self.stocks}
        for offset, seat in enumerate(self.seats_in):
            self.stocks[seat].extend(cards[offset :: len(self.seats_in)])
        self.pile.take()
        self.pile.claims, self.turn = (), self.seats_in[0]
        return [self._step(Kind.DEALT)]

    def place_refusal(self, seat: int) -> str | None:
        """Why `seat` may not place a card now, if it may not."""
        if self.turn is None:
            return "The game is over." if self.winner else "The cards are not dealt."
        if self.racing:
            return f"No card can go on a match. {self.rules.verb.title()}!"
        if seat not in self.seats_in:
            return "You are out."
        if self.needs_collect:
            return "The debt is paid. Wait for the pile to be taken."
        return None if seat == self.turn else "It is not your turn."

    def place(self, seat: int, at: int = 0) -> list[Step]:
        if refusal := self.place_refusal(seat):
            raise IllegalMove(refusal)
        self.record.add(at, seat)
        self.pile.add(card := self.stocks[seat].popleft())
        if owed := self.rules.debt_for(card):
            self.debt = Debt(seat, self._after(seat), owed)
        elif self.debt:
            self.debt = replace(self.debt, owed=self.debt.owed - 1)
        self.turn = self.debt.payer if self.debt else self._after(seat)
        return [self._step(Kind.PLACED, seat, card=card), *self._go_on()]

    def collect(self, at: int = 0) -> list[Step]:
        """Whoever made a debt that is due takes the pile."""
        if not (self.debt and self.needs_collect):
            raise IllegalMove("No debt is due.")
        self.record.add(at, move=COLLECT)
        return self._take_pile(self.debt.maker, Kind.COLLECTED)

    def snap_refusal(self, seat: int, card: int) -> str | None:
        """Why `seat` may not snap at that card, if it may not."""
        top = self.pile.top_at(card)
        if not 0 <= card <= self.placed:
            return "That card has not been placed."
        if not self.rules.has_races:
            return NO_SNAPPING
        if self.turn is None or not self.rules.can_be_snapped(top):
            return None
        if seat not in self.seats_in:
            return "You are out."
        return "You have burnt a card." if self.is_barred(seat, card) else None

    def is_barred(self, seat: int, card: int) -> bool:
        """Whether a burn keeps a seat from winning at that card, or from burning at it again."""
        top = self.pile.top_at(card)
        if self.turn is None or seat not in self.seats_in or not self.rules.can_be_snapped(top):
            return False
        if self.rules.is_match(top):
            return seat not in self.contenders
        return card <= self.pile.burners.get(seat, 0)

    def snap(self, claims: Sequence[Claim], at: int = 0) -> list[Step]:
        """Judge the claims made at one card. No steps means that they changed nothing."""
        fastest, *others = ordered = tuple(sorted(claims, key=lambda claim: claim.time))
        for claim in ordered:
            if refusal := self.snap_refusal(claim.seat, claim.card):
                raise IllegalMove(refusal)
        top = self.pile.top_at(fastest.card)
        if self.turn is None or not self.rules.can_be_snapped(top):
            return self._too_late(fastest, at)
        if not self.rules.is_match(top):
            return self._false_snap(fastest, at)
        self.record.add(at, claims=ordered)
        self.pile.decide(ordered, fastest.card)
        if others and others[0].time == fastest.time:
            return [self._step(Kind.TIED, claims=ordered), *self._go_on()]
        return self._take_pile(fastest.seat, Kind.SNAPPED, ordered)

    def call_tie(self, at: int = 0) -> list[Step]:
        """Play goes on over a match that nobody has snapped."""
        if not self.racing:
            raise IllegalMove("There is no match.")
        self.record.add(at, move=TIE)
        self.pile.decide((), self.placed)
        return self._go_on()

    def leave(self, seat: int, at: int = 0) -> list[Step]:
        """The seat is out for good, and its cards go under the pile."""
        if self.winner or seat in self.gone:
            raise IllegalMove("That seat is not playing.")
        self.record.add(at, seat, move=LEAVE)
        self.gone.add(seat)
        if len(staying := self.stocks.keys() - self.gone) == 1:
            return [self._win(staying.pop())]
        if seat not in self.seats_in:
            return []
        self.pile.put_under(list(self.stocks[seat]))
        self.stocks[seat].clear()
        if self.needs_deal:
            self.seats_in.remove(seat)
            return self._last_one_in() if len(self.seats_in) == 1 else []
        return [self._go_out(seat, Kind.LEFT), *self._go_on()]

    # What follows from them.

    def _after(self, seat: int) -> int:
        return next((other for other in self.seats_in if other > seat), self.seats_in[0])

    def _too_late(self, claim: Claim, at: int) -> list[Step]:
        """Change nothing, but tell each loser of the last race by how much, once."""
        heard = self.pile.claims
        if not heard or heard[0].card != claim.card or any(c.seat == claim.seat for c in heard):
            return []
        self.pile.claims = (*heard, claim)
        self.record.add(at, claims=(claim,))
        return [self._step(Kind.TOO_LATE, claim.seat, claims=(heard[0], claim))]

    def _false_snap(self, claim: Claim, at: int) -> list[Step]:
        seat = claim.seat
        self.record.add(at, claims=(claim,))
        if not self.rules.burns:
            return self._take_pile(self._after(seat), Kind.FALSE_SNAP, (claim,))
        self.pile.burners[seat] = claim.card
        if not self.stocks[seat]:
            burnt = self._step(Kind.BURNT, seat, claims=(claim,))
            return [burnt, self._go_out(seat), *self._go_on()]
        self.pile.put_under([self.stocks[seat].popleft()])
        return [self._step(Kind.BURNT, seat, claims=(claim,)), *self._go_on()]

    def _take_pile(self, seat: int, kind: Kind, claims: tuple[Claim, ...] = ()) -> list[Step]:
        self.stocks[seat].extend(taken := self.pile.take())
        self.debt, self.turn = None, seat if len(self.seats_in) > 1 else None
        self._scores[seat] += 1
        steps = [self._step(kind, seat, claims=claims, taken=len(taken))]
        if self._scores[seat] == self.rules.first_to:
            return [*steps, self._win(seat)]
        empty = [other for other in self.seats_in if not self.stocks[other]]
        return [*steps, *map(self._go_out, empty), *self._go_on()]

    def _go_on(self) -> list[Step]:
        """Run on to the next thing that must be waited for."""
        if self.debt and self.debt.payer not in self.seats_in and not self.racing:
            return self._take_pile(self.debt.maker, Kind.COLLECTED)
        if self.turn is None:
            return self._last_one_in()
        if self.racing or self.debt or self.stocks[self.turn]:
            return []
        if any(self.stocks.values()):
            return [self._go_out(self.turn), *self._go_on()]
        self.turn = None
        return [self._step(Kind.NO_MATCH_LEFT)]

    def _go_out(self, seat: int, kind: Kind = Kind.RAN_OUT) -> Step:
        self.seats_in.remove(seat)
        if self.debt and self.debt.maker == seat:
            self.debt = None
        if len(self.seats_in) == 1:
            self.turn = None
        elif self.turn == seat:
            self.turn = self._after(seat)
        return self._step(kind, seat)

    def _last_one_in(self) -> list[Step]:
        """In first to N, that brings a new deal."""
        return [] if self.rules.first_to else [self._win(self.seats_in[0])]

    def _win(self, seat: int) -> Step:
        self.turn, self.debt, self.winner = None, None, seat
        return self._step(Kind.WON, seat)

    def _step(
        self,
        kind: Kind,
        seat: int | None = None,
        card: Card | None = None,
        claims: tuple[Claim, ...] = (),
        taken: int = 0,
    ) -> Step:
        return Event(kind, seat, card, claims, taken), self.view()


def rebuild(record: SlapRecord) -> tuple[SlapGame, list[Step]]:
    game = SlapGame(record.rules)
    return game, [step for action in record.actions for step in _repeat(game, action)]


def _repeat(game: SlapGame, action: Action) -> list[Step]:
    if action.move == COLLECT:
        return game.collect(action.at)
    if action.move == TIE:
        return game.call_tie(action.at)
    if action.seat:
        return (game.leave if action.move == LEAVE else game.place)(action.seat, action.at)
    if action.claims:
        return game.snap(action.claims, action.at)
    return game.deal(parse_cards(action.cards), action.at)
