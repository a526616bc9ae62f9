"""Rounds one after another: the dealer and the shoe, who is dealt in, and the timers."""

from collections import deque
from dataclasses import replace

from cardgames.engine.cards import codes, parse_cards
from cardgames.engine.errors import IllegalMove
from cardgames.engine.money import CHIP
from cardgames.table.clock import Alarm, Clock
from cardgames.table.deals import Deals
from cardgames.table.messages import Command, Notice, NoticeKind, Player, Request, Update
from cardgames.table.table import Table, Unfinished

from .rules.casino import Stake
from .rules.events import Event, Kind, Move, RoundView, Step, Variant
from .rules.house import decks_of
from .rules.record import RoundRecord
from .rules.round import Round, Shoe, pick_stick_point
from .view import (
    BetCommand,
    BlackjackSetup,
    BlackjackUpdate,
    DealerNotice,
    Phase,
    SavedBlackjack,
    SavedShoe,
    TableView,
    going_round,
)

_MOVES = {move.value: move for move in Move}
_WEAK_UPCARDS = range(2, 7)
_SHARE_OF_DELAY = {
    Kind.DEALT: 0.25,
    Kind.TURN: 0.25,
    Kind.DREW: 0.5,
    Kind.PEEKED: 0.5,
    Kind.REVEALED: 1.0,
    Kind.STOPPED: 0.5,
    Kind.RESHUFFLED: 0.5,
    Kind.INSURANCE_SETTLED: 0.5,
    Kind.SETTLED: 0.5,
}


class Dealer:
    """`round` and `record` exist from the first `deal` on."""

    round: Round
    record: RoundRecord

    def __init__(self, setup: BlackjackSetup, deals: Deals, clock: Clock) -> None:
        self.setup = setup
        self._deals = deals
        self._clock = clock
        self._began = 0.0
        self.last: RoundRecord | None = None
        self.shuffle()

    @property
    def must_shuffle(self) -> bool:
        rules = self.setup.rules
        return self.shoe.is_spent(rules.cut if rules else 0)

    def shuffle(self) -> None:
        deal = self._deals.next(decks_of(self.setup.rules))
        self.shoe = Shoe(deal.cards, deal.chance)
        self.deal_number = deal.number
        self._chance = deal.chance
        self._order = codes(deal.cards)
        classic = self.setup.variant is Variant.CLASSIC
        self._stick = pick_stick_point(deal.chance) if classic else 0

    def deal(self, stakes: list[Stake]) -> list[Step]:
        setup = self.setup
        self.record = self.last = RoundRecord(
            setup.variant, stakes, self._order, self.shoe.dealt, "", setup.rules, self._stick
        )
        self.round = self.record.new_round(self.shoe)
        self._began = self._clock.now()
        steps = self.round.deal()
        self.record.note_refill(self.shoe)
        return steps

    def play(self, seat: int, move: Move) -> list[Step]:
        steps = self.round.play(seat, move)
        self.record.moves.append((seat, move, round((self._clock.now() - self._began) * 1000)))
        self.record.note_refill(self.shoe)
        return steps

    def save(self, round_open: bool) -> SavedShoe:
        order = "" if round_open else self._order
        return SavedShoe(order, self.shoe.dealt, self.deal_number, self.last, round_open)

    def restore(self, saved: SavedShoe) -> Step | None:
        """Return the last step of the last round, if there was one."""
        self.deal_number, self.last = saved.number, saved.last
        steps: list[Step] = []
        if saved.last:
            self.record = saved.last
            self.round, steps = saved.last.rebuild(self._chance)
        if saved.open:
            self.shoe, self._order = self.round.shoe, self.record.shoe
            self._began = self._clock.now() - max([0, *(ms for *_, ms in self.record.moves)]) / 1000
        else:
            self.shoe = Shoe(parse_cards(saved.order), self._chance, saved.dealt)
            self._order = saved.order
        return steps[-1] if steps else None


class BlackjackTable(Table[BlackjackSetup, SavedBlackjack, TableView, Event]):
    """The engine runs ahead to the next decision; the table shows its steps one at a time."""

    game = "blackjack"
    setup: BlackjackSetup
    has_secrets = False
    plays_rounds = True

    def __init__(self, setup: BlackjackSetup, deals: Deals, clock: Clock) -> None:
        super().__init__(setup.seats, clock, setup.turn_seconds)
        self.takes_bets = setup.rules is not None
        self.setup = self._wanted = setup
        self._dealer = Dealer(setup, deals, clock)
        self._phase = Phase.WAITING
        self._shown: RoundView | None = None
        self._unshown: deque[Step] = deque()
        self._cards_left = self._dealer.shoe.left
        self._finished_deal: int | None = None
        self._dealer_wins = 0
        self._leader = 0
        self._first_seat = self._speed = 1
        self._pace = Alarm(clock)

    def update(
        self, seat: int | None = None, notice: Notice | None = None, event: Event | None = None
    ) -> BlackjackUpdate:
        setup, phase = self.setup, self._phase
        is_dealing = phase is Phase.DEALING  # As in most updates. Nobody is timed or awaited.
        view = TableView(
            self._state,
            phase,
            setup.variant,
            setup.rules,
            self.seats,
            self.seated,
            self._shown,
            self._cards_left,
            self._dealer_wins,
            None if is_dealing else self._timer.seconds_left,
            self._finished_deal,
            setup.coach,
            self._first_seat,
            self.departed,
            () if is_dealing or phase is Phase.DECIDING else self._awaited,
        )
        return Update(view, event, notice)

    def known_to(self, seat: int | None) -> object:
        return self._shown and self._dealer.round.face_up()

    def close(self) -> None:
        super().close()
        self._pace.cancel()

    @property
    def in_play(self) -> bool:
        return self._phase is not Phase.WAITING

    @property
    def staked(self) -> int:
        """People's chips that ride on a round whose result is not yet known."""
        if self._phase is Phase.WAITING or (view := self._dealer.round.view()).over:
            return 0
        in_hand = {purse.seat: purse.chips for purse in view.purses}
        stakes = [stake for stake in self._dealer.record.stakes if stake.seat not in self.computers]
        return sum(stake.bankroll - in_hand.get(stake.seat, 0) for stake in stakes)

    def save(self) -> SavedBlackjack:
        shoe = self._dealer.save(self.in_play)
        computers = self._computer_players
        return SavedBlackjack(
            self.setup, self.people, shoe, self._dealer_wins, self._leader, computers
        )

    def unfinished(self) -> Unfinished[SavedBlackjack] | None:
        """Between Casino rounds, the shoe alone is kept."""
        saved = self.save()
        if saved.shoe.open:
            return Unfinished(saved, staked=self.staked)
        if not saved.setup.rules:
            return None
        shoe = replace(saved.shoe, last=None)
        return Unfinished(replace(saved, players=(), computers=(), shoe=shoe), in_play=False)

    def takes_up(self, saved: SavedBlackjack, afresh: bool) -> bool:
        """A round left open is played out first, so quitting is no way out of a bad bet."""
        return True

    def restore(self, saved: SavedBlackjack) -> None:
        """An open round keeps the rules that it began under; this table's own follow it."""
        if saved.setup.rules != self.setup.rules:
            if not saved.shoe.open:
                return
            self.setup = self._dealer.setup = replace(
                self.setup, rules=saved.setup.rules, seats=self.seats, bankroll=None
            )
        self._dealer_wins, self._leader = saved.dealer_wins, saved.leader
        self._expect(saved.players, saved.computers)
        last = self._dealer.restore(saved.shoe)
        self._cards_left = self._dealer.shoe.left
        if last and saved.shoe.open:
            self._show_step(*last)
            self._outbox.clear()
        else:
            self._shown = last[1] if last else None

    def _handle(self, seat: int, request: Request) -> None:
        self._count_chips(seat)
        if request.move == Command.HURRY:
            self._hurry()
            return
        if self._phase is Phase.DEALING:
            raise IllegalMove("Wait for the cards.")
        self._check_state(request)
        if move := _MOVES.get(request.move):
            if self._phase is Phase.WAITING:
                raise IllegalMove("No round is being played.")
            self._check_chips_elsewhere(seat, move)
            self._show(self._dealer.play(seat, move))
        elif request.move not in (Command.READY, BetCommand.BET, BetCommand.REBUY):
            raise self._unknown(request)
        elif self.in_play:
            raise IllegalMove("Wait for this round to end.")
        elif request.move == BetCommand.REBUY:
            self._rebuy(self.players[seat])
        elif rules := self.setup.rules:
            if not self.players[seat].ready:
                rules.check_bet(request.amount, self.players[seat].chips)
            self._ready(seat, DealerNotice.BET, request.amount)
        else:
            self._ready(seat)

    # Between rounds.

    def _new_player(self, seat: int, name: str) -> Player:
        return Player(seat, name, chips=self.saver.chips(self.setup.fresh_bankroll))

    def _must_stay(self, seat: int) -> bool:
        return self.in_play and self.players[seat].playing

    def _count_chips(self, seat: int) -> None:
        """Another window may have won or lost some of them."""
        if self.setup.rules and self._phase is Phase.WAITING:
            chips = self.saver.chips(self.players[seat].chips)
            if chips != self.players[seat].chips:
                self._change(seat, chips=chips)
                self._emit()
                self._publish()

    def _check_chips_elsewhere(self, seat: int, move: Move) -> None:
        """Since the round began, another window may have bet some of its bankroll."""
        cost, began_with = self._dealer.round.cost(seat, move), self.players[seat].chips
        if cost and self.saver.chips(began_with) < self.staked + cost <= began_with:
            raise IllegalMove(f"You cannot {move}: those chips were bet in another window.")

    def _rebuy(self, player: Player) -> None:
        if not (self.setup.rules and self.setup.rules.is_broke(player.chips)):
            raise IllegalMove("A fresh bankroll is only for a player who cannot bet.")
        self.saver.given(self.setup.fresh_bankroll - player.chips)
        self._change(player.seat, chips=self.setup.fresh_bankroll)
        self._announce(DealerNotice.REBOUGHT, player.seat, self.setup.fresh_bankroll)

    def _bet_for_computers(self) -> None:
        if rules := self.setup.rules:
            for seat in self.computers:
                chips = self.players[seat].chips
                chips = self.setup.fresh_bankroll if rules.is_broke(chips) else chips
                self._change(seat, chips=chips, bet=rules.min_bet * CHIP)

    def _deal(self, willing: list[Player]) -> None:
        for player in self.people:
            if player not in willing:
                self._announce(NoticeKind.SAT_OUT, player.seat)
        self._bet_for_computers()
        seats = going_round([*(p.seat for p in willing), *self.computers], self._first_seat)
        if self.setup.variant is Variant.SHOWDOWN:
            seats = going_round(seats, self._leader + 1)  # The first turn moves on each round.
            self._leader = seats[0]
        stakes = [Stake(seat, self.players[seat].bet, self.players[seat].chips) for seat in seats]
        self._deal_in(seats)
        if not self.setup.rules:
            self._finished_deal = None
        self._show(self._dealer.deal(stakes))

    def _clear_cards(self) -> None:
        self._shown, self._dealer_wins = None, 0
        self._dealer.last = None

    # During a round.

    def _play_on(self) -> None:
        """Once every person has left, their hands stand: leaving is no way out of a bad bet."""
        while self.in_play and all(self.has_left(player.seat) for player in self.people):
            self._pace.cancel()
            if self._unshown:
                self._release(in_a_hurry=True)
            elif self._shown and (seat := self._shown.seat_to_move):
                self._move_for(seat, self._shown)
        if self._phase is Phase.DECIDING and self._shown:
            was_timed = self._timer.seconds_left is not None
            self._await_move(self._shown)
            if was_timed != (self._timer.seconds_left is not None):
                self._emit()

    def _seats_to_move(self) -> tuple[int, ...]:
        seat = self._shown and self._shown.seat_to_move
        return (seat,) if seat else ()

    def _show(self, steps: list[Step]) -> None:
        self._timer.end()
        self._phase = Phase.DEALING
        self._unshown.extend(steps)
        if self._dealer.round.over:
            self._save_result()
        self._release()

    def _save_result(self) -> None:
        record = self._dealer.record
        seat = min(stake.seat for stake in record.stakes)
        self.saver.finished(record, self._dealer.round.gain(seat))

    def _release(self, in_a_hurry: bool = False) -> None:
        """Show the next step, and each after it that has no wait."""
        delay_ms = 0 if in_a_hurry else self.setup.delay_ms / self._speed
        while True:
            self._show_step(*self._unshown.popleft())
            if not self._unshown:
                return
            if delay_ms and (wait := _wait_before(self._unshown[0][0], delay_ms)):
                self._later(self._pace, wait, self._release)
                return

    def _hurry(self) -> None:
        if self.setup.turn_seconds:
            raise IllegalMove("A shared table keeps its own pace.")
        if self._unshown:
            self._pace.cancel()
            self._release(in_a_hurry=True)

    def _show_step(self, event: Event, view: RoundView) -> None:
        left_before, self._cards_left = self._cards_left, view.cards_left
        self._shown = view
        self._state += 1
        if view.moves:
            self._phase = Phase.DECIDING
            self._await_move(view)
        elif view.over:
            self._end_round(event, view)
            return
        self._emit(event=event)
        rules = self.setup.rules
        if rules and rules.cut and view.cards_left <= rules.decks * 52 - rules.cut < left_before:
            self._announce(DealerNotice.CUT_CARD)

    def _await_move(self, view: RoundView) -> None:
        if not self._is_played_for(view.seat_to_move):
            self._pace.silence()
            if not self._timer.is_begun:
                self._begin_turn(self._time_up)
            self._run_timer()
            return
        self._timer.end()
        if not self._is_attended:
            self._pace.cancel()
        elif not self._pace.is_set:
            self._later(self._pace, self.setup.delay_ms / 1000, lambda: self._play_for(view))

    def _play_for(self, view: RoundView) -> None:
        seat = view.seat_to_move or 0
        if seat not in self.computers:
            self._announce(NoticeKind.PLAYED_FOR, seat)
        self._move_for(seat, view)

    def _move_for(self, seat: int, view: RoundView) -> None:
        """Nobody is insured or given a card in their absence."""
        move = _computer_move(view) if seat in self.computers else Move.STAND
        self._show(self._dealer.play(seat, Move.DECLINE if Move.DECLINE in view.moves else move))

    def _end_round(self, event: Event, view: RoundView) -> None:
        self._phase = Phase.WAITING
        self._keep_score(view)
        shuffle = self._dealer.must_shuffle or self.setup is not self._wanted
        if shuffle:
            self._finished_deal = self._dealer.deal_number
        self._emit(event=event)
        if shuffle:
            self.setup = self._dealer.setup = self._wanted
            self._dealer.shuffle()
            self._cards_left = self._dealer.shoe.left
            if self.setup.rules:
                self._announce(DealerNotice.SHUFFLED)
        self._let_leavers_go()

    def _keep_score(self, view: RoundView) -> None:
        purses = {purse.seat: purse.chips for purse in view.purses}
        gains = {}
        for stake in self._dealer.record.stakes:
            player = self.players[stake.seat]
            gain = self._dealer.round.gain(stake.seat)
            gains[stake.seat] = gain if self.setup.rules else max(gain, 0)
            self._change(
                stake.seat,
                chips=purses.get(stake.seat, 0),
                wins=player.wins + (gain > 0 and not self.has_left(stake.seat)),
                losses=player.losses + (gain < 0),
                ties=player.ties + (gain == 0),
            )
        self._dealer_wins += self._dealer.round.dealer_won
        self._score(gains)

    def _time_up(self) -> None:
        if self._shown and (seat := self._shown.seat_to_move):
            self._note_time_up(seat)
            self._announce(NoticeKind.TIMED_OUT, seat)
            self._move_for(seat, self._shown)


def _computer_move(view: RoundView) -> Move:
    hand, upcard = view.hands[view.turn or 0], view.upcard.points
    total = hand.total or 0
    if Move.DOUBLE in view.moves and not hand.soft and total in (10, 11) and 1 < upcard < total:
        return Move.DOUBLE
    stands_on = 18 if hand.soft else 13 if upcard in _WEAK_UPCARDS else 17
    return Move.HIT if total < stands_on and Move.HIT in view.moves else Move.STAND


def _wait_before(event: Event, delay_ms: float) -> float:
    """The dealer's own cards take the whole placement delay; lesser steps take a share."""
    dealer_draws = event.kind is Kind.DREW and event.hand is None
    return delay_ms / 1000 * (1.0 if dealer_draws else _SHARE_OF_DELAY.get(event.kind, 0.0))
