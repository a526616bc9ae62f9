"""A game of turns in time: the pace of its steps, the turn timer, and the computer's seats."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import asdict

from cardgames.engine.errors import IllegalMove
from cardgames.table.clock import Alarm, Clock, Timer
from cardgames.table.deals import Deals
from cardgames.table.messages import Command, Notice, NoticeKind, Player, Request, Update
from cardgames.table.table import Table, Unfinished

from . import coach
from .entry import STRONG
from .position import (
    SHUFFLE,
    AnEvent,
    GameInPlay,
    Position,
    Rules,
    Seen,
    Step,
    TurnRecord,
    Turns,
    View,
    chance_for,
)
from .view import (
    HINT,
    REVIEW,
    UNCOVER,
    Advice,
    SavedTurns,
    SharedView,
    TurnSetup,
    TurnUpdate,
    TurnView,
)

T = TypeVar("T")
_HURRY = 4
"""How many times as fast a hand goes once no choice matters."""


def view_of(
    position: Position[View, AnEvent] | None,
    seat: int | None,
    rules: Rules,
    seats: int,
    players: tuple[Player, ...],
    state: int = 0,
) -> TurnView[Rules, View]:
    if position is None:
        return TurnView(state, rules, seats, players)
    return TurnView(
        state,
        rules,
        seats,
        players,
        position.view(seat),
        waiting=_is_waiting(position),
        to_move=position.to_move,
        winners=position.winners,
        scores=position.scores,
    )


def _is_waiting(position: Position[View, AnEvent] | None) -> bool:
    return position is None or bool(position.winners) or position.is_between_hands


class TurnTable(Table[TurnSetup[Rules], SavedTurns[Rules], TurnView[Rules, View], AnEvent]):
    """The computer takes the seats that are empty at the deal, and those that people leave.

    The rules run ahead to the next choice, and the table shows their steps one at a time.
    """

    passes_hands_on = True

    def __init__(
        self,
        turns: Turns[Rules, View, AnEvent],
        setup: TurnSetup[Rules],
        deals: Deals,
        clock: Clock,
    ) -> None:
        super().__init__(setup.seats, clock, setup.turn_seconds)
        self.game, self.setup, self.names = turns.name, setup, setup.names
        self._turns, self._deals = turns, deals
        self._play: GameInPlay[Rules, View, AnEvent] | None = None
        self._shown: Position[View, AnEvent] | None = None
        self._unshown: deque[Step[AnEvent, View]] = deque()
        self._pace = Alarm(clock)
        self._asked_at: dict[int, int] = {}
        """The seats that must choose, each with the state at which it was first asked."""
        self._thoughts: dict[int, Timer] = {}
        self._played_for: list[int] = []
        """The places in the record of this hand's moves that the computer made."""
        self._advice: dict[int | None, list[Advice[View]]] = {}
        """By seat: the advice on show, and then any other pages of a review."""
        self._hinted: dict[int, list[Seen[Rules, View, AnEvent]]] = {}
        """By seat: the sight of its last hint in this hand, and of the one before."""
        self._foregone: int | None = None
        if not setup.turn_seconds:
            self._seat_computers(range(max(1, len(setup.names)) + 1, self.seats + 1))

    def update(
        self, seat: int | None = None, notice: Notice | None = None, event: AnEvent | None = None
    ) -> TurnUpdate[Rules, View, AnEvent]:
        if not (seat in self.players and self.players[seat].playing):
            seat = None  # The last game's cards in that seat were someone else's.
        view = view_of(self._shown, seat, self.setup.rules, self.seats, self.seated, self._state)
        view.seconds, view.hints = self._timer.seconds_left, self.setup.hints
        view.departed, view.awaited = self.departed, self._awaited
        view.advice = next(iter(self._advice.get(seat, ())), None)
        if self._play and view.waiting:
            view.deal = self._play.deal_number
        elif self._foregone is not None:
            view.foregone, view.to_move, view.turn = self._foregone, (), None
        return Update(view, event and event.seen_by(seat), notice)

    def known_to(self, seat: int | None) -> object:
        return self._shown and self._shown.known_to(seat)

    def close(self) -> None:
        super().close()
        self._stop()

    # Saving.

    def save(self) -> SavedTurns[Rules]:
        play = self._play
        record, deal = (play.record, play.deal_number) if play else (None, None)
        computers, played_for = self._computer_players, tuple(self._played_for)
        gone = tuple(sorted(self._leaving))
        return SavedTurns(self.setup, self.people, computers, gone, record, deal, played_for)

    def unfinished(self) -> Unfinished[SavedTurns[Rules]] | None:
        begun = self._play and any(seat != SHUFFLE for seat, _ in self._play.record.actions)
        return Unfinished(self.save()) if begun and self.in_play else None

    def takes_up(self, saved: SavedTurns[Rules], afresh: bool) -> bool:
        is_alike = (saved.setup.seats, saved.setup.names) == (self.seats, self.names)
        return super().takes_up(saved, afresh) and is_alike

    def restore(self, saved: SavedTurns[Rules]) -> None:
        if saved.record:
            self._play = GameInPlay(self._turns.start, saved.record, self._deals)
            self._play.deal_number, self._shown = saved.deal, self._play.steps[-1][1]
        self._expect(saved.players, saved.computers)
        self._leaving.update(saved.gone)
        self._played_for = list(saved.played_for)
        self._plan()

    # Games and hands.

    @property
    def in_play(self) -> bool:
        return self._shown is not None and not self._shown.winners

    @property
    def _is_waiting(self) -> bool:
        return _is_waiting(self._shown)

    def _deal(self, willing: list[Player]) -> None:
        self._stop()
        if self._play is None or not self.in_play:
            self._play = self._new_game()
        self._deal_in(self.players)
        self._show(self._play.deal())

    def _new_game(self) -> GameInPlay[Rules, View, AnEvent]:
        self._seat_computers(self._empty_seats())
        return GameInPlay(self._turns.start, TurnRecord(self.setup.rules, self.seats), self._deals)

    def _play_on(self) -> None:
        was_timed = self._timer.seconds_left is not None
        self._plan()
        if was_timed != (self._timer.seconds_left is not None):
            self._emit()

    def _came_back(self, seat: int) -> None:
        self._stop_thinking(seat)

    def _seats_to_move(self) -> list[int]:
        return [seat for seat in self._asked_at if not self._is_played_for(seat)]

    def _clear_cards(self) -> None:
        self._play = self._shown = None
        self._stop()

    def _stop(self) -> None:
        self._pace.cancel()
        self._foregone, self._hinted = None, {}
        for seat in list(self._thoughts):
            self._stop_thinking(seat)
        for pending in (self._unshown, self._asked_at, self._advice, self._played_for):
            pending.clear()

    def _remove(self, seat: int) -> Player:
        self._forget_thoughts(seat)
        return super()._remove(seat)

    # Moves.

    def _handle(self, seat: int, request: Request) -> None:
        if request.move == Command.READY:
            if not self._is_waiting:
                raise IllegalMove("Wait for this hand to end.")
            self._ready(seat)
        elif self._play is None:
            raise IllegalMove("The cards are not dealt.")
        elif request.move == HINT:
            self._hint(seat, self._play)
        elif request.move.partition(":")[0] == REVIEW:
            self._review(seat, self._play, request.move.partition(":")[2])
        elif self._unshown and seat not in self._asked_at:
            raise IllegalMove("Wait for the cards.")
        else:
            # While several seats choose, one's move does not make another's too late.
            asked_at = max(self._first_state, self._asked_at.get(seat, self._state))
            if not asked_at <= request.state <= self._state:
                self._check_state(request)
            self._move(seat, request.move)

    def _move(self, seat: int, move: str) -> None:
        assert self._play
        steps = self._play.play(seat, move)
        self._forget_thoughts(seat)
        self._asked_at.pop(seat, None)
        if not self._seats_to_move():
            self._timer.end()
        self._show(steps)

    def _show(self, steps: list[Step[AnEvent, View]]) -> None:
        self._unshown.extend(steps)
        self._release()

    @property
    def _beat(self) -> float:
        return self.setup.delay_ms / 1000 / (1 if self._foregone is None else _HURRY)

    def _release(self) -> None:
        """Show steps up to the next pause.

        The move that ends a game has no pauses, so that its result is saved along with it.
        """
        self._pace.cancel()
        beat = 0 if self._unshown[-1][1].winners else self._beat
        while self._unshown:
            event, self._shown = self._unshown.popleft()
            self._state += 1
            if not self._unshown:
                self._keep_score(self._shown.winners)
                self._plan()
            self._emit(event=event)
            if self._unshown and (pause := beat * self._turns.pause_after(event)):
                self._later(self._pace, pause, self._release)
                return

    def _keep_score(self, winners: tuple[int, ...]) -> None:
        if winners and self._play:
            self._count_result(winners)
            self.saver.finished(self._play.record, 1 if 1 in winners else -1)

    # What happens by itself.

    def _plan(self) -> None:
        """Set the timers that should be running, and leave alone those that are."""
        if self._unshown or self._shown is None or self._is_waiting:
            return
        self._foregone = self._foregone or self._turns.foregone(self._shown)
        to_ask = self._shown.to_move if self._foregone is None else ()
        self._asked_at = {s: self._asked_at.get(s, self._state) for s in to_ask}
        if not self._seats_to_move():
            self._timer.end()
        elif not self._timer.is_begun:
            self._begin_turn(self._time_up)
        self._run_timer()
        if not (self._is_attended and (self._to_think_for() or self._foregone is not None)):
            self._pace.cancel()
        elif not self._pace.is_set:
            act = self._computers_think if self._foregone is None else self._play_out
            self._later(self._pace, self._beat, act)

    def _play_out(self) -> None:
        assert self._play
        seat = self._play.position.to_move[0]
        self._move(seat, self._play.position.view(seat).moves[0])

    def _to_think_for(self) -> list[int]:
        return [s for s in self._asked_at if self._is_played_for(s) and s not in self._thoughts]

    def _computers_think(self) -> None:
        for seat in self._to_think_for():
            self._choose_for(seat, NoticeKind.PLAYED_FOR)

    def _time_up(self) -> None:
        for seat in self._seats_to_move():
            self._note_time_up(seat)
            self._forget_thoughts(seat)
            self._choose_for(seat, NoticeKind.TIMED_OUT)

    def _choose_for(self, seat: int, why: NoticeKind) -> None:
        """A person's cards are played as well as the computer can, whatever the table's level."""

        def move(chosen: str) -> None:
            if seat not in self.computers:
                self._announce(why, seat)
            self._played_for.append(len(play.record.actions))
            self._move(seat, chosen)

        assert self._play
        play, level = self._play, self.setup.level if seat in self.computers else STRONG
        seen = play.seen_by(seat)
        self._think(seat, partial(self._turns.choose, seen, level, chance_for(seen)), move)

    def _think(self, seat: int, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """A seat has one thought at a time, which is dropped if it moves or changes hands."""

        def finish(result: T) -> None:
            if self._thoughts.get(seat) is thought:
                del self._thoughts[seat]
                then(result)
                self._publish()

        if seat not in self._thoughts:
            thought = self._thoughts[seat] = self._clock.think(work, finish)

    def _stop_thinking(self, seat: int) -> None:
        if thought := self._thoughts.pop(seat, None):
            thought.cancel()

    def _forget_thoughts(self, seat: int) -> None:
        self._stop_thinking(seat)
        self._advice.pop(seat, None)

    # The coach.

    def _hint(self, seat: int, play: GameInPlay[Rules, View, AnEvent]) -> None:
        if not self.setup.hints:
            raise IllegalMove("There are no hints at this table.")
        if seat not in self._asked_at:
            raise IllegalMove("A hint is for your own turn.")
        if seat in self._advice:
            self._emit()
        elif seat not in self._thoughts:
            self._hinted[seat] = [play.seen_by(seat), *self._hinted.get(seat, [])[:1]]
            work = partial(coach.hint, self._turns, *self._hinted[seat])
            self._think(seat, work, partial(self._advise, seat))

    def _review(self, seat: int, play: GameInPlay[Rules, View, AnEvent], page: str) -> None:
        """Begin one, or turn to a `page`: by default the next. Any that it lacks ends it."""
        if not (self._turns.has_coach and self._is_waiting and self.players[seat].playing):
            raise IllegalMove("There is no finished hand of yours to review.")
        if pages := self._advice.get(seat):
            self._turn_to(seat, page or str(pages[0].page + 1), pages)
        else:
            work = coach.reviewer(self._turns, play, seat, self._played_for)
            self._think(seat, work, partial(self._turn_to, seat, page or "1"))

    def _turn_to(self, seat: int, page: str, pages: list[Advice[View]]) -> None:
        first, *others = sorted(pages, key=lambda each: str(each.page) != page)
        self._advise(seat, [first, *others] if str(first.page) == page else [])

    def _advise(self, seat: int, pages: list[Advice[View]]) -> None:
        self._advice[seat] = pages
        self._emit()


class SharedKeyboardTable(TurnTable[Rules, View, AnEvent]):
    """Its one screen shows a hand only from when its player uncovers it until they have moved."""

    has_secrets = False
    _holder, _covered = 1, True

    def update(
        self, seat: int | None = None, notice: Notice | None = None, event: AnEvent | None = None
    ) -> TurnUpdate[Rules, View, AnEvent]:
        view = super().update(None if self._covered else self._holder).view
        shared = SharedView[Rules, View](**asdict(view), holder=self._holder, covered=self._covered)
        # An event's sentence stays for the next to read.
        return Update(shared, event and event.seen_by(None), notice)

    def _handle(self, seat: int, request: Request) -> None:
        if request.move != UNCOVER:
            super()._handle(seat, request)
        elif self._holder in self._asked_at:
            self._covered = False
            self._emit()
        else:
            raise IllegalMove("Wait for your turn.")

    def _show(self, steps: list[Step[AnEvent, View]]) -> None:
        self._covered |= self._holder not in steps[-1][1].to_move
        super()._show(steps)

    def _plan(self) -> None:
        super()._plan()
        if (asked := self._asked_at.keys() - self.computers) and self._holder not in asked:
            self._holder, self._covered = min(asked), True
