"""A round: hands, the shoe, dealing and turns, and the two tables that have no bets."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from cardgames.engine.cards import Card
from cardgames.engine.chance import Chance, below, shuffled
from cardgames.engine.errors import IllegalMove

from .events import Event, HandView, Kind, Move, Outcome, Purse, Reason, RoundView, Step
from .house import STICK_POINTS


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


class Shoe:
    """Cards in a fixed order, of which the first `dealt` are out.

    If it empties in mid-round the discards are shuffled with `chance`, unless a record
    supplies the order that they took, as `refill`.
    """

    def __init__(
        self, order: Sequence[Card], chance: Chance, dealt: int = 0, refill: Sequence[Card] = ()
    ) -> None:
        self.order = tuple(order)
        self.dealt = dealt
        self.left = len(order) - dealt
        self.refill = tuple(refill)
        self.refilled = False
        self._chance = chance
        self._discards = dealt

    def begin_round(self) -> None:
        self._discards = self.dealt

    def draw(self) -> Card:
        card = self.order[self.dealt]
        self.dealt += 1
        self.left -= 1
        return card

    def shuffle_discards(self) -> None:
        """Put the discards back, under the cards that are on the table."""
        discards, on_table = self.order[: self._discards], self.order[self._discards :]
        self.refill = self.refill or tuple(shuffled(discards, self._chance))
        self.order = on_table + self.refill
        self.dealt, self.left, self._discards = len(on_table), len(self.refill), 0
        self.refilled = True

    def is_spent(self, cut: int) -> bool:
        """Whether to shuffle before the next round."""
        return self.refilled or (self.dealt > 0 and self.dealt >= cut)


class Round(ABC):
    """One round. `deal` and `play` run it to the next decision and return what happened.

    With `narrate` off they return nothing, which spares a simulation the cost of the views.
    """

    MOVES: tuple[Move, ...] = (Move.HIT, Move.STAND)

    def __init__(self, shoe: Shoe, hands: list[Hand], narrate: bool = True) -> None:
        self.shoe = shoe
        self.hands = hands
        self.dealer = Hand(None)
        self.turn: int | None = None
        self.over = False
        self._hole_card = True
        self._face_down = False
        self._narrate = narrate
        self._steps: list[Step] = []

    def deal(self) -> list[Step]:
        """Begin the round."""
        self.shoe.begin_round()
        self._tell(Kind.STARTED)
        for first in (True, False):
            for position, hand in enumerate(self.hands):
                self._tell(Kind.DEALT, position, self._give(hand))
            if not first:
                self._tell(Kind.DEALT, None, self._give(self.dealer))
            elif self._hole_card:
                self._give(self.dealer)
                self._face_down = True
                self._tell(Kind.DEALT)
        self._after_deal()
        return self._hand_over()

    def play(self, seat: int, move: Move) -> list[Step]:
        """Make a move, or raise `IllegalMove` and change nothing."""
        if self.turn is None:
            raise IllegalMove("The round is over." if self.over else "The cards are not dealt.")
        hand = self.hands[self.turn]
        if hand.seat != seat:
            raise IllegalMove("It is not your turn.")
        if refusal := self._refusal(hand, move):
            raise IllegalMove(refusal)
        self._apply(self.turn, move)
        return self._hand_over()

    def allows(self, move: Move) -> bool:
        return self.turn is not None and not self._refusal(self.hands[self.turn], move)

    def legal_moves(self) -> tuple[Move, ...]:
        """What the hand whose turn it is may do."""
        if self.turn is None:
            return ()
        hand = self.hands[self.turn]
        return tuple([move for move in self.MOVES if not self._refusal(hand, move)])

    def view(self) -> RoundView:
        """The round as every seat may see it."""
        return self._view(self.legal_moves())

    def face_up(self) -> list[tuple[Card, ...]]:
        """What anyone may know: every hand, and the dealer's less its face-down card."""
        return [*(hand.cards for hand in self.hands), self.dealer.cards[self._face_down :]]

    def cost(self, seat: int, move: Move) -> int:
        """The further chips that a legal move would stake."""
        return 0

    def gain(self, seat: int) -> int:
        """What a seat made of the finished round: 1, 0 or -1, or at the Casino table, chips."""
        outcome = next(hand.outcome for hand in self.hands if hand.seat == seat)
        return 1 if outcome is Outcome.WIN else 0 if outcome is Outcome.TIE else -1

    @property
    def dealer_won(self) -> bool:
        """Only at Showdown does the dealer have an outcome of its own."""
        return self.dealer.outcome is Outcome.WIN

    # What differs from table to table.

    @abstractmethod
    def _dealer_plays(self) -> None:
        """Draw for the dealer, which has a live hand to beat, and say why it stopped."""

    def _after_deal(self) -> None:
        self._next_decision(0)

    def _refusal(self, hand: Hand, move: Move) -> str | None:
        return None if move in self.MOVES else f"You cannot {move} at this table."

    def _apply(self, position: int, move: Move) -> None:
        hand = self.hands[position]
        if move is Move.HIT:
            self._tell(Kind.DREW, position, self._give(hand))
        else:
            hand.done = True
            self._tell(Kind.STOOD, position)
        self._next_decision(position)

    def _must_decide(self, position: int) -> bool:
        """Bring a hand up to date, and say whether its seat has a choice to make."""
        hand = self.hands[position]
        if hand.total > 21:
            hand.done, hand.outcome = True, Outcome.BUST
            self._tell(Kind.BUSTED, position)
        elif hand.total == 21:
            self._stand_by_itself(position, Reason.TWENTY_ONE)
        return not hand.done

    def _has_live_hand(self) -> bool:
        return any(hand.outcome is None for hand in self.hands)

    def _settle(self) -> None:
        for hand in self.hands:
            hand.outcome = hand.outcome or hand.against(self.dealer)

    def _purses(self) -> tuple[Purse, ...]:
        return ()

    # The parts that every table shares.

    def _next_decision(self, position: int) -> None:
        while position < len(self.hands):
            if not self.hands[position].done and self._must_decide(position):
                if self.turn != position:
                    self.turn = position
                    self._tell(Kind.TURN, position)
                return
            position += 1
        self._finish()

    def _finish(self) -> None:
        self._reveal()
        if self._has_live_hand():
            self._dealer_plays()
        else:
            self._dealer_stops(Reason.NO_LIVE_HAND)
        self._close()

    def _reveal(self) -> None:
        self.turn = None
        if self._face_down:
            self._face_down = False
            self._tell(Kind.REVEALED, None, self.dealer.cards[0])

    def _close(self) -> None:
        self._settle()
        self.over = True
        self._tell(Kind.OVER)

    def _stand_by_itself(self, position: int, reason: Reason) -> None:
        self.hands[position].done = True
        self._tell(Kind.STOOD, position, None, reason)

    def _dealer_draws(self, reason: Reason | None) -> None:
        self._tell(Kind.DREW, None, self._give(self.dealer), reason)

    def _dealer_stops(self, reason: Reason, amount: int | None = None) -> None:
        bust = self.dealer.total > 21
        self._tell(Kind.STOPPED, None, None, Reason.BUST if bust else reason, amount)

    def _give(self, hand: Hand) -> Card:
        if not self.shoe.left:
            self.shoe.shuffle_discards()
            self._tell(Kind.RESHUFFLED)
        card = self.shoe.draw()
        hand.take(card)
        return card

    def _tell(
        self,
        kind: Kind,
        hand: int | None = None,
        card: Card | None = None,
        reason: Reason | None = None,
        amount: int | None = None,
    ) -> None:
        if self._narrate:
            self._steps.append((Event(kind, hand, card, reason, amount), self._view(())))

    def _hand_over(self) -> list[Step]:
        """Only the last step offers moves, so nobody can act on a half-told story."""
        steps, self._steps = self._steps, []
        if steps:
            steps[-1][1].moves = self.legal_moves()
        return steps

    def _view(self, moves: tuple[Move, ...]) -> RoundView:
        if self._face_down:
            dealer = HandView(None, (None, *self.dealer.cards[1:]), None)
        else:
            dealer = self.dealer.view()
        hands = tuple(map(Hand.view, self.hands))
        return RoundView(hands, dealer, self.turn, moves, self._purses(), self.shoe.left, self.over)


def pick_stick_point(chance: Chance) -> int:
    return STICK_POINTS[below(len(STICK_POINTS), chance)]


class ClassicRound(Round):
    def __init__(self, shoe: Shoe, stick: int, narrate: bool = True) -> None:
        super().__init__(shoe, [Hand(1)], narrate)
        self._stick = stick

    def _dealer_plays(self) -> None:
        while self.dealer.total < self._stick:
            self._dealer_draws(None)
        self._dealer_stops(Reason.STICK_POINT, self._stick)


class ShowdownRound(Round):
    """The dealer has an outcome here too, since it can win or share the win.

    One deck always suffices. Nobody draws on 21, so with aces as 1 a hand comes to at most 30,
    and seven hands to 210, of the 340 in the deck.
    """

    def __init__(self, shoe: Shoe, seats: Sequence[int]) -> None:
        super().__init__(shoe, [Hand(seat) for seat in seats])

    def _next_decision(self, position: int) -> None:
        if any(hand.total == 21 for hand in (*self.hands, self.dealer)):
            self._reveal()
            self._dealer_stops(Reason.TWENTY_ONE)
            self._close()
        else:
            super()._next_decision(position)

    def _dealer_plays(self) -> None:
        best = max(hand.total for hand in self.hands if hand.total <= 21)
        while self.dealer.total <= best:
            self._dealer_draws(Reason.NOT_AHEAD)
        self._dealer_stops(Reason.AHEAD)

    def _settle(self) -> None:
        everyone = (*self.hands, self.dealer)
        best = max(hand.total for hand in everyone if hand.total <= 21)
        for hand in everyone:
            beaten = Outcome.BUST if hand.total > 21 else Outcome.LOSE
            hand.outcome = Outcome.WIN if hand.total == best else beaten
