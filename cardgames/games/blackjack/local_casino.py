"""The Casino table on this computer, where others may sit before the player and play the chart."""

from dataclasses import replace

from cardgames.engine.errors import IllegalMove
from cardgames.table.clock import Clock
from cardgames.table.deals import Deals
from cardgames.table.messages import Player, Request
from cardgames.table.options import Choices

from .coach.advisor import chart_for, chart_move
from .entry import COACH, COUNT, SYSTEM, YARDSTICK
from .rules.events import Move, RoundView, Step
from .rules.house import DEFAULT_BET, HouseRules
from .table import BlackjackTable
from .view import (
    AID,
    DISCARDS,
    MOST_BETS,
    MY_SEAT,
    NAMES,
    PACE,
    SIT_OUT,
    SPEEDS,
    BlackjackSetup,
    SavedBlackjack,
    seats_of,
)

_AIDS = {aid.name: aid for aid in (COACH, COUNT, SYSTEM, YARDSTICK)}
_BETS_IN_A_BANKROLL = 100
_LOOK_AGAIN_SECONDS = 0.05


class LocalCasinoTable(BlackjackTable):
    """The player keeps seat 1, whose results are the ones saved, but plays last.

    The engine runs ahead through the others' moves, as it does through the dealer's.
    """

    def __init__(self, setup: BlackjackSetup, deals: Deals, clock: Clock, choices: Choices) -> None:
        super().__init__(setup, deals, clock)
        self._aids = {name: choices[aid] for name, aid in _AIDS.items()}
        self._seat_others(setup.seats - 1)

    @property
    def _rules(self) -> HouseRules:
        assert self.setup.rules
        return self.setup.rules

    def _seat_others(self, others: int) -> None:
        wanted = seats_of(others)
        for seat in self.computers.difference(wanted):
            self._remove(seat)
        for seat in set(wanted) - self.computers:
            self._put_computer(Player(seat, NAMES[seat], chips=self._their_bankroll))
        self.seats = others + 1
        self._first_seat = min(wanted, default=MY_SEAT)
        if others:
            chart_for(self._rules)

    @property
    def _their_bankroll(self) -> int:
        return _BETS_IN_A_BANKROLL * self._rules.bet_nearest(DEFAULT_BET)

    def save(self) -> SavedBlackjack:
        return replace(super().save(), aids=self._aids)

    def carry_on_practice(self, saved: SavedBlackjack) -> Choices:
        """Every card in the tray was face up before this player, so the count can go on."""
        self._aids |= {
            n: word for n, word in saved.aids.items() if n in _AIDS and word in _AIDS[n].offered
        }
        record, shoe = self._dealer.record, self._dealer.shoe
        seen = () if shoe.refilled else shoe.order[: record.dealt]
        return Choices({**self._aids, DISCARDS.name: seen})

    def restore(self, saved: SavedBlackjack) -> None:
        """An open round keeps the other players that it began with; the next has this table's."""
        if saved.shoe.open:
            self._seat_others(len(saved.computers))
        super().restore(saved)

    def _handle(self, seat: int, request: Request) -> None:
        if request.move == SIT_OUT:
            self._sit_out(request)
        elif request.move.startswith(AID):
            name, _, word = request.move.removeprefix(AID).partition("=")
            self._aids = {**self._aids, name: word}
            self.saver.save_then(lambda: None)
        elif request.move != PACE:
            super()._handle(seat, request)
        elif request.amount in SPEEDS:
            self._speed = request.amount
        else:
            raise IllegalMove("The table has no such pace.")

    def _sit_out(self, request: Request) -> None:
        if self.in_play:
            raise IllegalMove("Wait for this round to end.")
        self._check_state(request)
        self._begin([])

    def _deal(self, willing: list[Player]) -> None:
        """When a lone player sits out, someone steps in for the round, so that the cards go on."""
        self._seat_others(max(self.setup.seats - 1, 0 if willing else 1))
        super()._deal(willing)

    def _must_stay(self, seat: int) -> bool:
        return self.in_play

    def _save_result(self) -> None:
        if self.players[MY_SEAT].playing:
            super()._save_result()

    def _bet_for_computers(self) -> None:
        """They never lack the chips for what the chart says."""
        bet = self._rules.bet_nearest(DEFAULT_BET)
        for seat in self.computers:
            chips = self.players[seat].chips
            chips = chips if chips >= MOST_BETS * bet else self._their_bankroll
            self._change(seat, chips=chips, bet=bet)

    def _show(self, steps: list[Step]) -> None:
        while move := self._their_move(view := self._dealer.round.view()):
            if steps:
                steps[-1][1].moves = ()  # The table does not stop here.
            steps += self._dealer.play(view.seat_to_move or 0, move)
        if steps:
            super()._show(steps)
        else:
            self._await_move(view)

    def _their_move(self, view: RoundView) -> Move | None:
        if view.seat_to_move not in self.computers or not (chart := chart_for(self._rules)).done():
            return None
        return chart_move(chart.result(), view)

    def _await_move(self, view: RoundView) -> None:
        if view.seat_to_move in self.computers:  # The chart was not ready.
            self._later(self._pace, _LOOK_AGAIN_SECONDS, lambda: self._show([]))
