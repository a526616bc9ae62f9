"""One seat's time at a table, followed from its updates alone, and where its result came from."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardgames.engine.cards import NEW_DECK, Card
from cardgames.engine.money import CHIP
from cardgames.table.messages import is_done_for

from ..rules.events import HandView, Kind, Move, Outcome
from ..rules.house import HouseRules, decks_of
from ..rules.systems import HI_LO, System
from ..view import BlackjackUpdate, DealerNotice, Phase, TableView
from .advice import Advice, CasinoRules, Spot

_MOVES = {
    Kind.DREW: Move.HIT,
    Kind.STOOD: Move.STAND,
    Kind.DOUBLED: Move.DOUBLE,
    Kind.SPLIT: Move.SPLIT,
    Kind.SURRENDERED: Move.SURRENDER,
    Kind.INSURED: Move.INSURE,
    Kind.DECLINED: Move.DECLINE,
}


@dataclass(frozen=True, slots=True)
class Decision:
    """`cards` are the hand and then the upcard. A Classic round counts as a bet of one chip."""

    spot: Spot
    cards: tuple[Card, ...]
    bet: int
    move: Move


class BetSpot(NamedTuple):
    """A bet to be made, as its seat sees it."""

    rules: HouseRules
    running: int
    unseen: int
    bankroll: int
    system: System = HI_LO

    @property
    def bet_count(self) -> int:
        """The count to bet by. In a system with no true count, it is the running count."""
        return self.system.count(self.running, self.unseen)


class Played(NamedTuple):
    table: CasinoRules
    first_bet: int
    net: int


def _face_up(hands: Sequence[HandView]) -> list[Card]:
    return [card for hand in hands for card in hand.cards if card]


class Sitting:
    """The count starts afresh when the player sits down: it holds only what they saw.

    Someone who carries on with a round has already seen the `discards`.
    """

    view: TableView

    def __init__(self, system: System = HI_LO, discards: Sequence[Card] = ()) -> None:
        self.system = system
        self.decisions: list[Decision] = []
        self.rounds: list[Played] = []
        self.rounds_sat_out = 0
        self.bets: list[tuple[BetSpot, int]] = []
        self.spot: Spot | None = None
        """The decision that the seat faces now."""
        self._discards = list(discards)
        self._first_bet = 0

    def see(self, update: BlackjackUpdate, seat: int) -> Decision | None:
        """Return the decision that this update shows the seat to have made, if it does."""
        event, view, decision = update.event, update.view, None
        news = update.notice.kind if update.notice else None
        if self.spot and event and event.kind in _MOVES and (hand := self._hand_in_play()):
            assert self.view.round
            cards = (*_face_up([hand]), self.view.round.upcard)
            decision = Decision(self.spot, cards, hand.bet or CHIP, _MOVES[event.kind])
            self.decisions.append(decision)
        self.view = view
        if news == DealerNotice.SHUFFLED or (event and event.kind is Kind.RESHUFFLED):
            self._discards = []
        if hands := view.hands(seat) if view.phase is not Phase.WAITING else None:
            self._first_bet = self._first_bet or min(hand.bet for hand in hands) or CHIP
        if event and event.kind is Kind.STARTED and hands and (spot := self.bet_spot(seat)):
            self.bets.append((spot, hands[0].bet))
        if event and event.kind is Kind.OVER:
            self._round_over(seat)
        is_theirs = view.moves(seat) and not is_done_for(update.notice, seat)
        self.spot = self._spot(seat) if is_theirs else None
        return decision

    @property
    def count(self) -> tuple[int, int]:
        """The running count and the one to play by. A face-down card is not yet in them."""
        running, unseen = self._running_and_unseen()
        return running, self.system.count(running, unseen)

    def sit_out(self, seat: int) -> None:
        """The seat has chosen to, which counts as a bet of nothing."""
        self.rounds_sat_out += 1
        if spot := self.bet_spot(seat):
            self.bets.append((spot, 0))

    def bet_spot(self, seat: int) -> BetSpot | None:
        """It holds until the round's first card."""
        rules, player = self.view.rules, self.view.player(seat)
        if rules is None or player is None or rules.is_broke(player.chips):
            return None
        return BetSpot(rules, *self._running_and_unseen(), player.chips, self.system)

    def _running_and_unseen(self) -> tuple[int, int]:
        seen, decks = self._seen(), decks_of(self.view.rules)
        running = self.system.running((card.points for card in seen.elements()), decks)
        return running, decks * 52 - seen.total()

    def _hand_in_play(self) -> HandView | None:
        round_ = self.view.round
        return round_.hands[round_.turn] if round_ and round_.turn is not None else None

    def _seen(self) -> Counter[Card]:
        view, decks = self.view, decks_of(self.view.rules)
        live = view.round if view.phase is not Phase.WAITING else None
        on_table = _face_up([*live.hands, live.dealer]) if live else []
        seen = Counter(self._discards + on_table)
        if (
            seen.total() > decks * len(NEW_DECK) - view.cards_left
            or max(seen.values(), default=0) > decks
        ):
            self._discards = []  # There was a shuffle while the connection was down.
            return Counter(on_table)
        return seen

    def _spot(self, seat: int) -> Spot:
        view, hand = self.view, self._hand_in_play()
        assert view.round
        assert hand
        mine, upcard, others = _face_up([hand]), view.round.upcard, self._seen()
        others.subtract([*mine, upcard])
        seen = tuple(card.points for card in others.elements())
        values = tuple(card.points for card in mine)
        moves, hands = view.round.moves, len(view.hands(seat))
        return Spot(view.rules, values, upcard.points, moves, seen, hands, self.system.name)

    def _round_over(self, seat: int) -> None:
        view = self.view
        if view.round and view.rules:
            self._discards += _face_up([*view.round.hands, view.round.dealer])
        player, hands = view.player(seat), view.hands(seat)
        if player and hands and self._first_bet:
            purse, outcome = view.purse(player), hands[0].outcome
            won = (outcome is Outcome.WIN) - (outcome in (Outcome.LOSE, Outcome.BUST))
            self.rounds.append(
                Played(view.rules, self._first_bet, purse.net if purse else won * CHIP)
            )
        self._first_bet = 0


@dataclass(frozen=True, slots=True)
class Graded:
    decision: Decision
    advice: Advice

    @property
    def loss(self) -> float:
        """In hundredths of a chip, on average."""
        return self.advice.cost(self.decision.move) * self.decision.bet


@dataclass(frozen=True, slots=True)
class Review:
    """In hundredths of a chip. Luck is whatever the other two parts leave of the result."""

    result: int
    house_edge: int
    mistakes: int
    costliest_first: list[Graded]

    @property
    def luck(self) -> int:
        return self.result - self.house_edge - self.mistakes


def review(
    rounds: Sequence[Played], graded: Sequence[Graded], edge: Callable[[CasinoRules], float]
) -> Review:
    errors = sorted((move for move in graded if move.loss), key=lambda move: -move.loss)
    return Review(
        sum(played.net for played in rounds),
        round(sum(played.first_bet * edge(played.table) for played in rounds)),
        -round(sum(move.loss for move in errors)),
        errors,
    )
