"""Snap, for seats 1 and 2."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from cardgames.engine.cards import Card, codes, parse_cards
from cardgames.engine.errors import IllegalMove

SEATS = (1, 2)


def rival(seat: int) -> int:
    return 3 - seat


@dataclass(frozen=True, slots=True)
class SnapRules:
    """`first_to` is the number of piles that wins, or 0 to play until someone has no cards."""

    sandwiches: bool = False
    first_to: int = 0

    def is_match(self, pile: Sequence[Card]) -> bool:
        under = pile[-3:-1] if self.sandwiches else pile[-2:-1]
        return any(other.rank == pile[-1].rank for other in under)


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


@dataclass(frozen=True, slots=True)
class Claim:
    """A snap at the `card`th card of the game, `ms` after it appeared.

    The `head_start` comes off that time when two claims are compared.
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
    """`claims` are fastest first, and `taken` is the size of a pile that changed hands."""

    kind: Kind
    seat: int | None = None
    card: Card | None = None
    claims: tuple[Claim, ...] = ()
    taken: int = 0


@dataclass(frozen=True, slots=True)
class SnapView:
    """What both seats may know. `top` is the last three cards of the pile, topmost last."""

    stocks: tuple[int, int]
    scores: tuple[int, int]
    pile: int
    top: tuple[Card, ...]
    placed: int
    turn: int | None
    winner: int | None


Step = tuple[Event, SnapView]


@dataclass(frozen=True, slots=True)
class Action:
    """A deal (`cards`), a snap (`claims`) or a card placed (`seat`), `at` ms into the game."""

    at: int
    seat: int | None = None
    cards: str = ""
    claims: tuple[Claim, ...] = ()


@dataclass(slots=True)
class SnapRecord:
    """All that it takes to rebuild a game at any point."""

    rules: SnapRules
    actions: list[Action] = field(default_factory=list)

    def rebuild(self) -> tuple["Snap", list[Step]]:
        game = Snap(self.rules)
        steps: list[Step] = []
        for action in self.actions:
            if action.seat:
                steps += game.place(action.seat, action.at)
            elif action.claims:
                steps += game.snap(action.claims, action.at)
            else:
                steps += game.deal(parse_cards(action.cards), action.at)
        return game, steps


class Snap:
    """A game. Whenever `needs_deal` is true, it waits for `deal`."""

    def __init__(self, rules: SnapRules) -> None:
        self.record = SnapRecord(rules)
        self.stocks: dict[int, deque[Card]] = {seat: deque() for seat in SEATS}
        self.pile: list[Card] = []
        self.placed = 0
        self.turn: int | None = None
        self.winner: int | None = None
        self._rules = rules
        self._scores = dict.fromkeys(SEATS, 0)
        self._decided: tuple[Claim, ...] = ()

    @property
    def needs_deal(self) -> bool:
        return self.turn is None and self.winner is None

    @property
    def racing(self) -> bool:
        """Whether a match lies on top, waiting for a snap."""
        return self.is_match(self.placed)

    def is_match(self, card: int) -> bool:
        """Whether the `card`th card made a match that is still there to be won."""
        return self._rules.is_match(self._pile_under(card))

    def view(self) -> SnapView:
        return SnapView(
            stocks=(len(self.stocks[1]), len(self.stocks[2])),
            scores=(self._scores[1], self._scores[2]),
            pile=len(self.pile),
            top=tuple(self.pile[-3:]),
            placed=self.placed,
            turn=self.turn,
            winner=self.winner,
        )

    def deal(self, cards: Sequence[Card], at: int = 0) -> list[Step]:
        if not self.needs_deal:
            raise IllegalMove("The cards are already dealt.")
        self.record.actions.append(Action(at, cards=codes(cards)))
        self.stocks = {1: deque(cards[::2]), 2: deque(cards[1::2])}
        self.pile, self.turn, self._decided = [], 1, ()
        return [self._step(Kind.DEALT)]

    def place_refusal(self, seat: int) -> str | None:
        """Why `seat` may not place a card now, if it may not."""
        if self.turn is None:
            return "The game is over." if self.winner else "The cards are not dealt."
        if self.racing:
            return "No card can go on a match. Snap!"
        return None if seat == self.turn else "It is not your turn."

    def place(self, seat: int, at: int = 0) -> list[Step]:
        if refusal := self.place_refusal(seat):
            raise IllegalMove(refusal)
        self.record.actions.append(Action(at, seat))
        self.pile.append(self.stocks[seat].popleft())
        self.placed += 1
        self.turn = rival(seat)
        return [self._step(Kind.PLACED, seat, card=self.pile[-1]), *self._check_stocks()]

    def snap(self, claims: Sequence[Claim], at: int = 0) -> list[Step]:
        """Judge the claims made at one card: one claim, or one from each seat."""
        fastest, *others = ordered = tuple(sorted(claims, key=lambda claim: claim.time))
        if not 0 <= fastest.card <= self.placed:
            raise IllegalMove("That card has not been placed.")
        if self.turn is None or len(self._pile_under(fastest.card)) < 2:
            return self._too_late(fastest, at)
        self.record.actions.append(Action(at, claims=ordered))
        if not self.is_match(fastest.card):
            return self._take_pile(rival(fastest.seat), Kind.FALSE_SNAP, (fastest,))
        self._decided = ordered
        if others and others[0].time == fastest.time:
            return [self._step(Kind.TIED, claims=ordered), *self._check_stocks()]
        return self._take_pile(fastest.seat, Kind.SNAPPED, ordered)

    def _pile_under(self, card: int) -> list[Card]:
        """The pile as it stood at the `card`th card; nothing, if that race was decided."""
        if self._decided and card <= self._decided[0].card:
            return []
        return self.pile[: max(0, len(self.pile) - (self.placed - card))]

    def _too_late(self, claim: Claim, at: int) -> list[Step]:
        """Change nothing, but tell the loser of the last race by how much, once."""
        if len(self._decided) != 1:
            return []
        (winner,) = self._decided
        if winner.seat == claim.seat or winner.card != claim.card:
            return []
        self._decided = (winner, claim)
        self.record.actions.append(Action(at, claims=(claim,)))
        return [self._step(Kind.TOO_LATE, claim.seat, claims=self._decided)]

    def _take_pile(self, seat: int, kind: Kind, claims: tuple[Claim, ...]) -> list[Step]:
        taken = len(self.pile)
        self.stocks[seat].extend(self.pile)
        self.pile, self.turn = [], seat
        self._scores[seat] += 1
        steps = [self._step(kind, seat, claims=claims, taken=taken)]
        if self._scores[seat] == self._rules.first_to:
            return [*steps, self._win(seat)]
        return steps if self.stocks[rival(seat)] else [*steps, *self._run_out(rival(seat))]

    def _check_stocks(self) -> list[Step]:
        if self.turn is None or self.racing or self.stocks[self.turn]:
            return []
        if self.stocks[rival(self.turn)]:
            return self._run_out(self.turn)
        self.turn = None
        return [self._step(Kind.NO_MATCH_LEFT)]

    def _run_out(self, seat: int) -> list[Step]:
        self.turn = None
        ran_out = self._step(Kind.RAN_OUT, seat)
        return [ran_out] if self._rules.first_to else [ran_out, self._win(rival(seat))]

    def _win(self, seat: int) -> Step:
        self.turn, self.winner = None, seat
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
