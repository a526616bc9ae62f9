"""A Blackjack round, as sentences."""

from collections.abc import Mapping

from cardgames.engine.money import chips
from cardgames.table.grammar import Subject, listed, tensed
from cardgames.table.messages import Notice, NoticeKind
from cardgames.table.words import tell_notice

from .rules.events import Event, HandView, Kind, Move, Outcome, Purse, Reason, RoundView, Variant
from .view import BlackjackUpdate, DealerNotice, Phase, TableView

MOVE_KEYS = {
    Move.HIT: "h",
    Move.STAND: "s",
    Move.DOUBLE: "d",
    Move.SPLIT: "p",
    Move.SURRENDER: "r",
    Move.INSURE: "y",
    Move.DECLINE: "n",
}
MOVES_BY_KEY = {key: move for move, key in MOVE_KEYS.items()} | {"t": Move.HIT}
_MOVE_NAMES = {
    (Variant.CLASSIC, Move.HIT): "twist",
    (Variant.CLASSIC, Move.STAND): "stick",
    (Variant.SHOWDOWN, Move.HIT): "draw",
}
STOPPED_BRIEFLY: dict[Reason | None, str] = {
    Reason.REACHED_17: "must stand",
    Reason.NO_LIVE_HAND: "no hand to beat",
    Reason.NATURAL: "blackjack",
}
_DRAWS_BECAUSE = {
    Reason.UNDER_17: "must draw below 17",
    Reason.SOFT_17: "must draw on soft 17",
    Reason.NOT_AHEAD: "is not ahead, so draws",
    Reason.SECOND_CARD: "takes a second card",
    None: "twists",
}


def move_name(variant: Variant, move: Move) -> str:
    """Each table has its own word for some moves."""
    return _MOVE_NAMES.get((variant, move), move.value)


def dealer_name(variant: Variant) -> str:
    return "Computer" if variant is Variant.CLASSIC else "Dealer"


def total(hand: HandView) -> str:
    if hand.total is None:
        return "?"
    return f"soft {hand.total}" if hand.soft and hand.total < 21 else str(hand.total)


def tell_net(net: int) -> str:
    if not net:
        return f"You {tensed('break')} even"
    return f"You {tensed('win' if net > 0 else 'lose')} {chips(abs(net))}"


def insurance_net(view: RoundView, purse: Purse) -> int:
    """Once it is settled, it is the part of a seat's winnings that no hand accounts for."""
    return purse.net - sum(hand.net for hand in view.hands if hand.seat == purse.seat)


def tell_settlement(view: TableView, seat: int) -> str:
    player = view.player(seat)
    purse = view.purse(player) if player and not player.ready else None
    if not (purse and view.round and view.phase is Phase.WAITING):
        return ""
    mine = [n for n, hand in enumerate(view.round.hands) if hand.seat == seat]
    events = [Event(Kind.SETTLED, n) for n in mine]
    if insurance := insurance_net(view.round, purse):
        events.append(Event(Kind.INSURANCE_SETTLED, mine[0], amount=insurance))
    told = map(Narrator(view.variant, view.round, {}, seat).tell, [*events, Event(Kind.OVER)])
    return " ".join(["Your last bet was settled.", *filter(None, told)])


def tell_update(update: BlackjackUpdate, my_seat: int | None) -> str:
    """The sentence for an update, or nothing if it needs none."""
    view = update.view
    if update.notice:
        return _dealers_notice(update.notice, my_seat) or tell_notice(update.notice, my_seat)
    if update.event and view.round:
        names = {player.seat: player.name for player in view.players if player.playing}
        my_seat = my_seat if my_seat in names else None
        names |= {player.seat: player.name for player in view.departed}
        return Narrator(view.variant, view.round, names, my_seat).tell(update.event)
    return ""


def _dealers_notice(notice: Notice, my_seat: int | None) -> str:
    who, amount = Subject(notice.name, notice.seat == my_seat), chips(notice.amount or 0)
    sentences: dict[str, str] = {
        DealerNotice.BET: f"{who.does('bet')} {amount}.",
        DealerNotice.REBOUGHT: f"{who.does('get')} a fresh bankroll of {amount}.",
        NoticeKind.SAT_OUT: f"{who.does('sit')} this round out.",
        DealerNotice.CUT_CARD: "The cut card is out: this is the last round of the shoe.",
        DealerNotice.SHUFFLED: "Dealer shuffles the shoe.",
    }
    return sentences.get(notice.kind, "")


class Narrator:
    """Words for one event, given the view that came with it."""

    def __init__(
        self, variant: Variant, view: RoundView, names: Mapping[int, str], my_seat: int | None
    ) -> None:
        self._variant = variant
        self._view = view
        self._names = names
        self._my_seat = my_seat
        self._dealer = dealer_name(variant)

    def tell(self, event: Event) -> str:
        if event.hand is None:
            return self._of_dealer(event)
        hand = self._view.hands[event.hand]
        mine = [i for i, other in enumerate(self._view.hands) if other.seat == hand.seat]
        several = len(mine) > 1 and event.kind not in (Kind.SPLIT, Kind.INSURANCE_SETTLED)
        which = f"Hand {mine.index(event.hand) + 1}: " if several else ""
        return which + self._of_hand(event, hand, self._who(hand))

    def _who(self, hand: HandView) -> Subject:
        if hand.seat is None:
            return Subject(self._dealer)
        return Subject(self._names.get(hand.seat, f"Seat {hand.seat}"), hand.seat == self._my_seat)

    def _of_hand(self, event: Event, hand: HandView, who: Subject) -> str:
        amount = event.amount or 0
        match event.kind:
            case Kind.TURN if Move.DECLINE in self._view.moves:
                return f"{who.owns} turn: insurance for {chips(hand.bet // 2)}?"
            case Kind.STOOD:
                return self._stood(event.reason, hand, who)
            case Kind.SETTLED:
                return self._paid(hand, who)
            case Kind.INSURANCE_SETTLED:
                result = Subject(f"{who.owns} insurance").does("win" if amount > 0 else "lose")
                return f"{result} {chips(abs(amount))}."
        return {
            Kind.DEALT: f"{who.does('get')} the {event.card}.",
            Kind.TURN: f"{who.owns} turn, on {total(hand)}.",
            Kind.DREW: f"{who.does('draw')} the {event.card}, for {total(hand)}.",
            Kind.BUSTED: f"{who.does('are', 'is')} bust.",
            Kind.DOUBLED: f"{who.does('double')} the bet to {chips(hand.bet)}.",
            Kind.SPLIT: f"{who.does('split')} the pair.",
            Kind.SURRENDERED: f"{who.does('surrender')}.",
            Kind.INSURED: f"{who.does('take')} insurance for {chips(amount)}.",
            Kind.DECLINED: f"{who.does('decline')} insurance.",
        }.get(event.kind, "")

    def _stood(self, reason: Reason | None, hand: HandView, who: Subject) -> str:
        if reason is Reason.NATURAL:
            return f"{who.does('have', 'has')} blackjack!"
        stands = f"{who.does(move_name(self._variant, Move.STAND))} on {total(hand)}"
        return f"{stands}: one card only." if reason is Reason.ONE_CARD else f"{stands}."

    def _paid(self, hand: HandView, who: Subject) -> str:
        amount, dealer = chips(abs(hand.net)), self._view.dealer
        against = f"{hand.total} against {dealer.total}"
        match hand.outcome:
            case Outcome.BLACKJACK:
                return f"{who.does('win')} {amount} for blackjack."
            case Outcome.WIN:
                why = "dealer bust" if (dealer.total or 0) > 21 else against
                return f"{who.does('win')} {amount}: {why}."
            case Outcome.TIE:
                comes = tensed("come", "comes")
                return f"{who.does('push', 'pushes')}: {against}. The bet {comes} back."
            case Outcome.BUST:
                return f"{who.does('lose')} {amount}: bust."
            case Outcome.SURRENDER:
                return f"{who.does('lose')} {amount}: half the bet."
        natural = dealer.total == 21 and len(dealer.cards) == 2
        return f"{who.does('lose')} {amount}: {'dealer blackjack' if natural else against}."

    def _of_dealer(self, event: Event) -> str:
        dealer, has = self._dealer, total(self._view.dealer)
        if event.kind is Kind.STOPPED:
            return self._stopped(event)
        if event.kind is Kind.OVER:
            return self._result()
        card = f"the {event.card}" if event.card else "a card face down"
        draws = _DRAWS_BECAUSE.get(event.reason)
        return {
            Kind.DEALT: f"{dealer} gets {card}.",
            Kind.PEEKED: "Dealer peeks, and has no blackjack.",
            Kind.REVEALED: f"{dealer} turns over the {event.card}, for {has}.",
            Kind.DREW: f"{dealer} {draws}: the {event.card}, for {has}.",
            Kind.RESHUFFLED: "The shoe is empty: the discards are shuffled, and play goes on.",
        }.get(event.kind, "")

    def _stopped(self, event: Event) -> str:
        dealer, has = self._dealer, total(self._view.dealer)
        return {
            Reason.BUST: f"{dealer} is bust with {has}.",
            Reason.STICK_POINT: f"Computer sticks on {has}: its stick point was {event.amount}.",
            Reason.REACHED_17: f"Dealer must stand on {has}.",
            Reason.AHEAD: f"Dealer stops on {has}, ahead of every hand.",
            Reason.NO_LIVE_HAND: f"{dealer} has no hand left to beat, so draws no more.",
            Reason.TWENTY_ONE: "21 is on the table, which ends the round.",
            Reason.NATURAL: "Dealer has blackjack.",
        }.get(event.reason or Reason.BUST, "")

    def _in_all(self) -> str:
        """Only when splits or insurance make a sum worth telling."""
        nets = [hand.net for hand in self._view.hands if hand.seat == self._my_seat]
        for purse in self._view.purses:
            if purse.seat == self._my_seat and nets != [purse.net]:
                return f"{tell_net(purse.net)} in all."
        return ""

    def _result(self) -> str:
        hands, dealer = self._view.hands, self._view.dealer
        if self._variant is Variant.CASINO:
            return self._in_all()
        if self._variant is Variant.CLASSIC:
            outcome = hands[0].outcome
            if outcome is Outcome.TIE:
                return "Tie."
            return "You win!" if outcome is Outcome.WIN else "Computer wins."
        winners = [hand for hand in (*hands, dealer) if hand.outcome is Outcome.WIN]
        if not winners:
            return ""
        if len(winners) == 1:
            return f"{self._who(winners[0]).does('win')} with {winners[0].total}."
        names = listed([str(self._who(hand)) for hand in winners])
        return f"{names} {tensed('share')} the win with {winners[0].total}."
