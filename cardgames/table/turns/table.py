"""A game of turns in time: who is waited for, the turn timer, and the computer's seats."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cardgames.engine.errors import IllegalMove
from cardgames.table.clock import Alarm, Clock
from cardgames.table.deals import Deals
from cardgames.table.messages import AnyUpdate, Command, Notice, NoticeKind, Player, Request, Update
from cardgames.table.table import Table, Unfinished
from cardgames.table.turns.position import (
    SHUFFLE,
    Event,
    GameInPlay,
    Position,
    Start,
    Step,
    TurnRecord,
    is_between_hands,
)
from cardgames.table.turns.view import SavedTurns, TurnSetup, TurnView


class Turns(NamedTuple):
    """What the table needs of a game. The moves are chosen from the seat's own view alone."""

    name: str
    start: Start
    computer_move: Callable[[Any], str]
    timed_out_move: Callable[[Any], str]


def view_of(
    position: Position | None,
    seat: int | None,
    rules: Any,
    seats: int,
    players: tuple[Player, ...],
    state: int = 0,
) -> TurnView[Any, Any]:
    if position is None:
        return TurnView(state, rules, seats, players, None, None, None, True)
    game, turn, winner = position.view(seat), position.turn, position.winner
    return TurnView(state, rules, seats, players, game, turn, winner, _is_waiting(position))


def _is_waiting(position: Position | None) -> bool:
    return position is None or position.winner is not None or is_between_hands(position)


class TurnTable(Table):
    """The computer takes the seats that are empty at the deal, and those that people leave."""

    passes_hands_on = True

    def __init__(self, turns: Turns, setup: TurnSetup[Any], deals: Deals, clock: Clock) -> None:
        super().__init__(setup.seats, clock, setup.turn_seconds)
        self.game, self.setup = turns.name, setup
        self._turns, self._deals = turns, deals
        self._play: GameInPlay | None = None
        self._shown: Position | None = None
        self._pace = Alarm(clock)
        if not setup.turn_seconds:
            self._seat_computers(range(2, self.seats + 1))

    def update(
        self, seat: int | None = None, notice: Notice | None = None, event: Event | None = None
    ) -> AnyUpdate:
        if not (seat in self.players and self.players[seat].playing):
            seat = None  # The last game's cards in that seat were someone else's.
        view = view_of(self._shown, seat, self.setup.rules, self.seats, self._seated, self._state)
        view.seconds = self._timer.seconds_left
        view.departed, view.awaited = self.departed, self._awaited
        if self._play and view.waiting:
            view.deal = self._play.deal_number
        return Update(view, event and event.seen_by(seat), notice)

    def close(self) -> None:
        super().close()
        self._pace.cancel()

    # Saving.

    def save(self) -> SavedTurns[Any]:
        play = self._play
        record, deal = (play.record, play.deal_number) if play else (None, None)
        return SavedTurns(self.setup, self.people, self._computer_players, (), record, deal)

    def unfinished(self) -> Unfinished | None:
        begun = self._play and any(seat != SHUFFLE for seat, _ in self._play.record.actions)
        return Unfinished(self.save()) if begun and self.in_play else None

    def takes_up(self, saved: SavedTurns[Any], afresh: bool) -> bool:
        return super().takes_up(saved, afresh) and saved.setup.seats == self.seats

    def restore(self, saved: SavedTurns[Any]) -> None:
        if saved.record:
            self._play = GameInPlay(self._turns.start, saved.record, self._deals)
            self._play.deal_number, self._shown = saved.deal, self._play.position
        self._expect(saved.players, saved.computers)
        self._leaving.update(saved.gone)
        self._plan()

    # Games and hands.

    @property
    def in_play(self) -> bool:
        return self._shown is not None and self._shown.winner is None

    @property
    def _is_waiting(self) -> bool:
        return _is_waiting(self._shown)

    def _deal(self, willing: list[Player]) -> None:
        if self._play is None or not self.in_play:
            self._seat_computers(self._empty_seats())
            record = TurnRecord(self.setup.rules, self.seats)
            self._play = GameInPlay(self._turns.start, record, self._deals)
        self._deal_in(self.players)
        self._show(self._play.deal())

    def _play_on(self) -> None:
        was_timed = self._timer.is_set
        self._plan()
        if self._timer.is_set != was_timed:
            self._emit()

    def _clear_cards(self) -> None:
        self._play = self._shown = None
        self._pace.cancel()

    # Moves.

    def _handle(self, seat: int, request: Request) -> None:
        if request.move == Command.READY:
            if not self._is_waiting:
                raise IllegalMove("Wait for this hand to end.")
            self._ready(seat)
        elif self._play is None:
            raise IllegalMove("The cards are not dealt.")
        else:
            self._check_state(request)
            self._show(self._play.play(seat, request.move))

    def _show(self, steps: list[Step]) -> None:
        self._timer.cancel()
        self._pace.cancel()
        for number, (event, position) in enumerate(steps, 1):
            self._shown = position
            self._state += 1
            if number == len(steps):
                self._keep_score(position)
                self._plan()
            self._emit(event=event)

    def _keep_score(self, position: Position) -> None:
        if position.winner and self._play:
            for seat, player in self.players.items():
                if seat == position.winner:
                    self._change(seat, wins=player.wins + 1)
                else:
                    self._change(seat, losses=player.losses + 1)
            self._score({position.winner: 1})
            self.saver.finished(self._play.record, 1 if position.winner == 1 else -1)

    # What happens by itself.

    def _plan(self) -> None:
        """Set the one timer that should be running, and leave it alone if it is."""
        seat = self._shown.turn if self._shown else None
        if seat in self.computers:
            self._timer.cancel()
            if not self._pace.is_set:
                self._later(self._pace, self.setup.delay_ms / 1000, self._computer_plays)
        elif seat:
            self._pace.cancel()
            if not self._timer.is_set:
                self._start_timer(lambda: self._time_up(seat))

    def _computer_plays(self) -> None:
        self._move_for_seat(self._turns.computer_move)

    def _time_up(self, seat: int) -> None:
        self._announce(NoticeKind.TIMED_OUT, seat)
        self._move_for_seat(self._turns.timed_out_move)

    def _move_for_seat(self, choose: Callable[[Any], str]) -> None:
        if self._play and (seat := self._play.position.turn):
            self._show(self._play.play(seat, choose(self._play.position.view(seat))))
