"""Snap, a line at a time. A card is on show from the moment that its line is printed."""

from collections.abc import Sequence
from functools import cached_property

from cardgames.engine.errors import BadValue, quoted
from cardgames.engine.snap import Kind
from cardgames.plain.console import Line
from cardgames.plain.sitter import PlainSitter
from cardgames.tables.messages import News, Request, Verb
from cardgames.tables.snap.stopwatch import Stopwatch
from cardgames.tables.snap.view import TableView, Update
from cardgames.text.grammar import count
from cardgames.text.rules import Page, snap_page
from cardgames.text.snap_status import headline, lag_warning, title

_HOW = "Press Enter to place a card. Type s and Enter to snap a match, or p to pause."
_RIGHT_PLAYER = "The right-hand player snaps with l and Enter."


class PlainSnap(PlainSitter):
    view: TableView
    _lag_told = False

    @cached_property
    def _stopwatch(self) -> Stopwatch:
        self.console.say(_HOW, _RIGHT_PLAYER * (len(self.chair.seats) > 1))
        return Stopwatch()

    def show(self, updates: Sequence[Update]) -> None:
        self._stopwatch.follow(updates)
        super().show(updates)
        game = self.view.game
        if game and game.top and self._stopwatch.saw(game, self.console.clock.now()):
            self.console.clock.call_later(0, lambda: self._shown(game.placed))

    def _shown(self, card: int) -> None:
        if not self.chair.place:
            self.send(Request(Verb.SHOWN, self.view.state, card=card))

    def sentences(self, updates: Sequence[Update]) -> list[str]:
        sentences, game = super().sentences(updates), self.view.game
        if (
            game
            and self.reader
            and not self.view.drill
            and any(u.event and u.event.taken for u in updates)
        ):
            sentences.append(f"You have {count(game.stocks[self.reader - 1], 'card')}.")
        if any(update.event and update.event.kind is Kind.WON for update in updates):
            sentences.append(title(self.view).replace(" ·", ",") + ".")
        if game and game.top and any(u.notice and u.notice.kind == News.RESUMED for u in updates):
            sentences.append(
                f"The top card is the {game.top[-1]}. {headline(self.view, self.reader)[0]}."
            )
        if not self._lag_told and (warning := lag_warning(self.view)):
            self._lag_told = True
            sentences.append(warning)
        return sentences

    def page(self) -> Page:
        return snap_page(self.view.rules, drill=self.view.drill is not None)

    def prompt(self) -> str:
        """There is none in play, where it would only come between the cards."""
        if self.view.game is None:
            return "Waiting for a second player."
        return "" if self.view.in_play or not self.chair.seats else "Press Enter to play again."

    def wants_a_line(self) -> bool:
        return True

    def act(self, line: Line) -> None:
        view, shared = self.view, len(self.chair.seats) > 1
        if line.word in ("s", "snap") or (shared and line.word == "l"):
            seat = self.reader or (2 if line.word == "l" else 1)
            self.send(
                Request(Verb.SNAP, view.state, 0, *self._stopwatch.press(seat, line.at)), seat
            )
        elif line.word in ("p", "pause"):
            self.send(Request(Verb.RESUME if view.paused else Verb.PAUSE, view.state))
        elif line.word not in ("", "place"):
            raise BadValue(f"{quoted(line.text)} is not a move. {_HOW}")
        elif view.game and view.in_play:
            self.send(Request(Verb.PLACE, view.state), view.game.turn if shared else None)
        else:
            for seat in self.chair.seats:
                self.send(Request(Verb.READY, view.state), seat)
