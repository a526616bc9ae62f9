"""Casino: bets, insurance, doubles, splits and surrender."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardgames.engine.money import chips

from .events import Kind, Move, Outcome, Purse, Reason
from .house import HouseRules
from .round import Hand, Round, Shoe

_INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)
_PLAIN_MOVES = (Move.HIT, Move.STAND)


@dataclass(slots=True)
class Stake:
    """A seat in a round: its bet, and the bankroll that the bet comes out of."""

    seat: int
    bet: int = 0
    bankroll: int = 0


class CasinoRound(Round):
    MOVES = tuple(Move)

    def __init__(
        self, shoe: Shoe, rules: HouseRules, stakes: Sequence[Stake], narrate: bool = True
    ) -> None:
        super().__init__(shoe, [], narrate)
        self.purses: dict[int | None, Purse] = {}
        for stake in stakes:
            rules.check_bet(stake.bet, stake.bankroll)
            self.hands.append(Hand(stake.seat, stake.bet))
            self.purses[stake.seat] = Purse(stake.seat, stake.bankroll - stake.bet)
        self._rules = rules
        self._hole_card = rules.hole_card
        self._insuring = False

    def cost(self, seat: int, move: Move) -> int:
        if self.turn is None or self.hands[self.turn].seat != seat or not self.allows(move):
            return 0
        return cost_of(self.hands[self.turn].bet, move)

    def gain(self, seat: int) -> int:
        return self.purses[seat].net

    def _purses(self) -> tuple[Purse, ...]:
        return tuple([Purse(p.seat, p.chips, p.insurance, p.net) for p in self.purses.values()])

    # What a seat may do.

    def _refusal(self, hand: Hand, move: Move) -> str | None:
        if self._insuring:
            if move is Move.INSURE:
                return self._shortfall(hand, move)
            return None if move is Move.DECLINE else "First take or decline insurance."
        if move in _PLAIN_MOVES:
            one_card = move is Move.HIT and _is_split_ace(hand)
            return "A split ace gets one card only." if one_card else None
        if move in _INSURANCE_MOVES:
            return "Insurance is offered only at the start, against an ace."
        if len(hand.cards) > 2:
            return f"You can {move} only on your first two cards."
        if move is Move.SURRENDER:
            return self._surrender_refusal(hand)
        refusal = self._double_refusal(hand) if move is Move.DOUBLE else self._split_refusal(hand)
        return refusal or self._shortfall(hand, move)

    def _surrender_refusal(self, hand: Hand) -> str | None:
        if not self._rules.surrender:
            return "This table has no surrender."
        return "You cannot surrender after a split." if hand.split else None

    def _double_refusal(self, hand: Hand) -> str | None:
        if hand.split and not self._rules.das:
            return "This table has no double after a split."
        if _is_split_ace(hand):
            return "A split ace gets one card only."
        if not self._rules.may_double_on(hand.total):
            return f"This table allows a double only on {self._rules.double}."
        return None

    def _split_refusal(self, hand: Hand) -> str | None:
        if hand.cards[0].points != hand.cards[1].points:
            return "You can split only two cards of equal value."
        if _is_split_ace(hand) and not self._rules.resplit_aces:
            return "This table does not let you split aces again."
        if sum(other.seat == hand.seat for other in self.hands) >= self._rules.max_hands:
            return f"This table allows at most {self._rules.max_hands} hands."
        return None

    def _shortfall(self, hand: Hand, move: Move) -> str | None:
        cost, held = cost_of(hand.bet, move), self.purses[hand.seat].chips
        if cost <= held:
            return None
        return f"You cannot {move}: it costs {chips(cost)} and you have {chips(held)} left."

    # The seats' play.

    def _after_deal(self) -> None:
        self._insuring = self.dealer.cards[-1].points == 11
        self._offer_insurance(0)

    def _offer_insurance(self, position: int) -> None:
        if self._insuring and position < len(self.hands):
            self.turn = position
            self._tell(Kind.TURN, position)
            return
        self._insuring, self.turn = False, None
        if self._hole_card and self.dealer.cards[-1].points >= 10:
            if self.dealer.natural:
                self._finish()
                return
            self._tell(Kind.PEEKED)
            self._settle_insurance()
        self._next_decision(0)

    def _apply(self, position: int, move: Move) -> None:
        if self._insuring:
            self._insure(position, move)
            return
        if move in _PLAIN_MOVES:
            super()._apply(position, move)
            return
        if move is Move.DOUBLE:
            self._double(position)
        elif move is Move.SPLIT:
            self._split(position)
        else:
            hand = self.hands[position]
            hand.done, hand.outcome = True, Outcome.SURRENDER
            self._tell(Kind.SURRENDERED, position)
        self._next_decision(position)

    def _insure(self, position: int, move: Move) -> None:
        if move is Move.INSURE:
            hand = self.hands[position]
            purse = self.purses[hand.seat]
            purse.insurance = cost_of(hand.bet, move)
            purse.chips -= purse.insurance
            self._tell(Kind.INSURED, position, amount=purse.insurance)
        else:
            self._tell(Kind.DECLINED, position)
        self._offer_insurance(position + 1)

    def _double(self, position: int) -> None:
        hand = self.hands[position]
        self.purses[hand.seat].chips -= hand.bet
        hand.bet *= 2
        self._tell(Kind.DOUBLED, position)
        self._tell(Kind.DREW, position, self._give(hand))
        if hand.total < 21:
            self._stand_by_itself(position, Reason.ONE_CARD)

    def _split(self, position: int) -> None:
        pair = self.hands[position]
        self.purses[pair.seat].chips -= pair.bet
        halves = [Hand(pair.seat, pair.bet, split=True) for _ in pair.cards]
        for half, card in zip(halves, pair.cards, strict=True):
            half.take(card)
        self.hands[position : position + 1] = halves
        self._tell(Kind.SPLIT, position)

    def _must_decide(self, position: int) -> bool:
        hand = self.hands[position]
        if len(hand.cards) == 1:
            self._tell(Kind.DREW, position, self._give(hand))
        if hand.total < 21:
            if hand.split and _is_split_ace(hand) and self._split_refusal(hand):
                self._stand_by_itself(position, Reason.ONE_CARD)
            return not hand.done
        if hand.natural:
            self._stand_by_itself(position, Reason.NATURAL)
            return False
        return super()._must_decide(position)

    # The dealer's play, and the payouts.

    def _has_live_hand(self) -> bool:
        return any(hand.outcome is None and not hand.natural for hand in self.hands)

    def _finish(self) -> None:
        self._reveal()
        if not self._hole_card and self._second_card_matters():
            self._dealer_draws(Reason.SECOND_CARD)
        if self.dealer.natural:
            self._dealer_stops(Reason.NATURAL)
            self._close()
        else:
            super()._finish()

    def _second_card_matters(self) -> bool:
        return (
            self._has_live_hand()
            or any(purse.insurance for purse in self.purses.values())
            or (self.dealer.total >= 10 and any(hand.natural for hand in self.hands))
        )

    def _dealer_plays(self) -> None:
        dealer = self.dealer
        while self._rules.dealer_draws(dealer.total, dealer.soft):
            self._dealer_draws(Reason.UNDER_17 if dealer.total < 17 else Reason.SOFT_17)
        self._dealer_stops(Reason.REACHED_17)

    def _settle_insurance(self) -> None:
        for position, hand in enumerate(self.hands):
            purse = self.purses[hand.seat]
            if purse.insurance:
                net = 2 * purse.insurance if self.dealer.natural else -purse.insurance
                purse.chips += purse.insurance + net
                purse.net += net
                purse.insurance = 0
                self._tell(Kind.INSURANCE_SETTLED, position, amount=net)

    def _settle(self) -> None:
        self._settle_insurance()
        for position, hand in enumerate(self.hands):
            hand.outcome = hand.outcome or self._outcome(hand)
            hand.net = self._net(hand)
            purse = self.purses[hand.seat]
            purse.chips += hand.bet + hand.net
            purse.net += hand.net
            self._tell(Kind.SETTLED, position, None, None, hand.net)

    def _outcome(self, hand: Hand) -> Outcome:
        if self.dealer.natural:
            return Outcome.TIE if hand.natural else Outcome.LOSE
        return Outcome.BLACKJACK if hand.natural else hand.against(self.dealer)

    def _net(self, hand: Hand) -> int:
        match hand.outcome:
            case Outcome.WIN:
                return hand.bet
            case Outcome.TIE:
                return 0
            case Outcome.BLACKJACK:
                return self._rules.natural_wins(hand.bet)
            case Outcome.SURRENDER:
                return -hand.bet // 2
        return -hand.bet


def _is_split_ace(hand: Hand) -> bool:
    return hand.split and hand.cards[0].points == 11


def cost_of(bet: int, move: Move) -> int:
    if move is Move.INSURE:
        return bet // 2
    return bet if move in (Move.DOUBLE, Move.SPLIT) else 0
