"""A solitaire in time: its clock, the cards that move by themselves, and the solver's answers."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from threading import Event as Flag

from msgspec.structs import asdict

from cardgames.engine.errors import IllegalMove
from cardgames.table.clock import Clock
from cardgames.table.deals import Deals
from cardgames.table.messages import Command, Notice, Request, Update
from cardgames.table.table import Unfinished
from cardgames.table.turns.position import GameInPlay, Turns
from cardgames.table.turns.table import TurnTable
from cardgames.table.turns.view import HINT, SavedTurns, TurnSetup, TurnUpdate, TurnView

from .adviser import Adviser, Answer
from .entry import DAY, HELPED, MOVES, SECONDS
from .position import GIVE_UP, PLAYER, REDO, RESTART, TABLE, UNDO, Event, Position, Rules, View
from .rules import Layout
from .shortcuts import finishing_moves, is_stuck, safe_move
from .solver import Verdict

ASK, GO_BACK, LOOK = "winnable", "go-back", "look"

Play = GameInPlay[Rules, View, Event]


def position_in(play: Play) -> Position:
    assert isinstance(play.position, Position)
    return play.position


class SolitaireView(TurnView[Rules, View]):
    """What the solver was `asked`, and its `answer` once there is one. It is never sent."""

    elapsed: int = 0
    is_timed: bool = False
    day: int = 0
    may_deal: bool = True
    is_stuck: bool = False
    asked: str = ""
    answer: Answer | None = None


class SolitaireTable(TurnTable[Rules, View, Event]):
    """A table for the daily deal has `deals_of_day` in place of its `deals`."""

    def __init__(
        self,
        turns: Turns[Rules, View, Event],
        setup: TurnSetup[Rules],
        deals: Deals,
        clock: Clock,
        auto_home: bool = True,
        deals_of_day: Callable[[int], Deals] | None = None,
    ) -> None:
        super().__init__(turns, setup, deals, clock)
        self._auto_home, self._deals_of_day = auto_home, deals_of_day
        self._adviser, self._dropped, self._asked = Adviser(), Flag(), ""
        self._answer: Answer | None = None
        self._began: float | None = None
        """When the game would have begun, had it never been put away."""
        self._paused_at: float | None = None
        self._judged: tuple[Layout | None, bool] = None, False
        """The last layout that was searched for a useful move, and whether it has none."""

    @property
    def _figures(self) -> dict[str, int]:
        return self._play.record.figures if self._play else {}

    def _today(self) -> int:
        return date.today().toordinal() if self._deals_of_day else 0

    @property
    def _may_deal(self) -> bool:
        return self._figures.get(DAY) != self._today()

    def _note_the_time(self) -> None:
        if self._began is not None and self._paused_at is None:
            self._figures[SECONDS] = int(self._clock.now() - self._began)

    def update(
        self, seat: int | None = None, notice: Notice | None = None, event: Event | None = None
    ) -> TurnUpdate[Rules, View, Event]:
        view = SolitaireView(**asdict(super().update(seat).view))
        self._note_the_time()
        view.elapsed, view.day = self._figures.get(SECONDS, 0), self._figures.get(DAY, 0)
        view.is_timed, view.may_deal = self._began is not None, self._may_deal
        view.asked, view.answer = self._asked, self._answer
        if self._play and not self._unshown:
            view.deal = self._play.deal_number
            view.is_stuck = self._judged == (position_in(self._play).layout, True)
        return Update(view, event, notice)

    def _publish(self) -> None:
        """The search for a useful move comes after the cards, which it would hold up."""
        super()._publish()
        layout = position_in(self._play).layout if self._play and not self._unshown else None
        if layout and layout is not self._judged[0]:
            self._judged = layout, is_stuck(layout)
            if self._judged[1]:
                self._emit()
                super()._publish()

    def close(self) -> None:
        self._note_the_time()
        self.saver.note_change()
        super().close()

    def unfinished(self) -> Unfinished[SavedTurns[Rules]] | None:
        """Help is remembered even before a move, since today's deal would be dealt again."""
        is_helped = self.in_play and {DAY, HELPED} <= self._figures.keys()
        return Unfinished(self.save()) if is_helped else super().unfinished()

    def takes_up(self, saved: SavedTurns[Rules], afresh: bool) -> bool:
        """Only a new deal gives a game up. Another day's deal waits to be carried on."""
        day = saved.record.figures.get(DAY, 0) if saved.record else 0
        return super().takes_up(saved, afresh=False) and day == self._today()

    def restore(self, saved: SavedTurns[Rules]) -> None:
        super().restore(saved)
        date.fromordinal(self._figures.get(DAY, 1))  # It refuses a day that is damaged.
        if SECONDS in self._figures:
            self._began = self._clock.now() - self._figures[SECONDS]

    def _new_game(self) -> Play:
        self._stop_thinking(PLAYER)
        self._adviser, self._began, today = Adviser(), None, self._today()
        self._deals = self._deals_of_day(today) if self._deals_of_day else self._deals
        play = super()._new_game()
        play.record.figures = {DAY: today} if today else {}
        return play

    def _pause(self, pausing: bool) -> bool:
        """Stop the clock or start it, and say whether it was stopped."""
        self._note_the_time()
        now, since = self._clock.now(), self._paused_at
        if self._began is not None and since is not None:
            self._began += now - since
        self._paused_at = now if pausing else None
        return since is not None

    def _handle(self, seat: int, request: Request) -> None:
        play, move = self._play, request.move
        if self._pause(move == Command.PAUSE) and move == Command.RESUME:
            self._emit()
        if move in (Command.PAUSE, Command.RESUME):
            return
        if (move == GIVE_UP or self._is_waiting) and not self._may_deal:
            raise IllegalMove("The next daily deal comes at midnight.")
        if play and move == GIVE_UP:
            self._give_up(play)
        elif play is None or self._is_waiting or move not in (HINT, ASK, GO_BACK, LOOK):
            super()._handle(seat, request)
        elif move == GO_BACK:
            self._go_back(play)
        elif move == LOOK:
            self._stop_thinking(seat)
            self._emit()
        else:
            self._ask(play, move)

    def _move(self, seat: int, move: str) -> None:
        assert self._play
        play, is_in_rules = self._play, move not in (UNDO, REDO, RESTART)
        was = position_in(play).layout
        steps = play.play(PLAYER if is_in_rules else TABLE, move)
        # A card that has just been brought back from its foundation is wanted where it is.
        if is_in_rules and position_in(play).layout.cards_home >= was.cards_home:
            for by_itself in self._by_themselves(position_in(play).layout):
                steps += play.play(TABLE, by_itself)
        self._began = self._clock.now() if self._began is None else self._began
        self._note_the_time()
        if play.position.winners:
            self._began, self._figures[MOVES] = None, position_in(play).made
        self._stop_thinking(seat)
        self._show(steps)

    def _by_themselves(self, layout: Layout) -> Iterator[str]:
        while self._auto_home and (move := safe_move(layout)):
            yield move
            layout = layout.play(move)
        yield from finishing_moves(layout)

    def _give_up(self, play: Play) -> None:
        """A game counts from its first move."""
        if super().unfinished():
            self._show(play.play(TABLE, GIVE_UP))
            self.saver.finished(play.record, -1)
        self._clear_cards()
        self._begin(list(self.people))

    # The solver.

    def _ask(self, play: Play, question: str) -> None:
        if self._answer is None or self._asked == GO_BACK:  # That answer is the move that lost.
            work = partial(self._adviser.answer, position_in(play), self._dropped.is_set)
            self._answer = None
            self._think(PLAYER, work, self._take_answer)
        self._asked, self._figures[HELPED] = question, 1
        self._emit()

    def _take_answer(self, answer: Answer) -> None:
        self._answer = answer
        self._emit()

    def _stop_thinking(self, seat: int) -> None:
        super()._stop_thinking(seat)
        self._dropped.set()
        self._dropped, self._asked, self._answer = Flag(), "", None

    def _go_back(self, play: Play) -> None:
        if not (answer := self._answer) or not answer.back:
            raise IllegalMove("There is nowhere to go back to. Ask whether you can still win.")
        steps = [step for _ in range(answer.back) for step in play.play(TABLE, UNDO)]
        self._stop_thinking(PLAYER)
        self._asked, self._answer = GO_BACK, Answer(Verdict.WINNABLE, answer.move)
        self._show(steps[-1:])
