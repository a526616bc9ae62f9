"""The Snap table screen."""

from collections.abc import Sequence

from textual import events

from cardgames.engine.errors import IllegalMove
from cardgames.engine.snap import Kind, SnapView
from cardgames.tables.chair import WATCHING, Chair
from cardgames.tables.messages import Request, Verb
from cardgames.tables.snap.stopwatch import Stopwatch
from cardgames.tables.snap.view import TableView, Update
from cardgames.text.rules import Page, snap_page
from cardgames.text.snap_status import headline, how_to_play, lag_warning, scoreline, title
from cardgames.text.story import tell
from cardgames.ui.screens.base import Action, key
from cardgames.ui.screens.table import TableScreen
from cardgames.ui.widgets.bars import Hint
from cardgames.ui.widgets.snap_felt import SnapFelt
from cardgames.ui.widgets.too_small import is_too_small

SHARED_KEYS = {1: ("a", "s"), 2: ("k", "l")}
"""Each seat's keys to place and to snap, when two share the keyboard."""


class SnapScreen(TableScreen[Update]):
    BINDINGS = [
        key("space", "place"),
        key("p", "pause"),
        key("enter", "again"),
        *(key(place, f"place({seat})") for seat, (place, _) in SHARED_KEYS.items()),
        *(key(snap, f"snap({seat})") for seat, (_, snap) in SHARED_KEYS.items()),
    ]
    felt: SnapFelt
    view: TableView

    def __init__(self, chair: Chair[Update]) -> None:
        super().__init__(chair)
        self.felt = SnapFelt()
        self._shared = len(chair.seats) > 1
        if self._shared:
            self.felt.seat_keys = {n: f"{p} place · {s} snap" for n, (p, s) in SHARED_KEYS.items()}
        self._stopwatch = Stopwatch()
        self._first_game = True
        self._away = self._paused_by_key = False
        self._after_race: Action | None = None

    def take(self, updates: Sequence[Update]) -> None:
        self.view = updates[-1].view
        self._stopwatch.follow(updates)
        sentences, settings = tell(updates, self.reader), self.games.home.settings
        for event in filter(None, (update.event for update in updates)):
            if event.kind is Kind.DEALT and self._first_game and self.chair.seats:
                self._first_game = False
                sentences.append(how_to_play(self.view, self._shared))
            if event.claims and event.kind is not Kind.TOO_LATE and settings.bell:
                self.app.bell()
            if event.taken and event.seat and settings.motion and not self.view.drill:
                self.felt.pile_to(event.seat, self.games.clock)
        self.messages.say(*sentences)
        if self._after_race and (self.view.paused or not self.view.in_play):
            action, self._after_race = self._after_race, None
            self.app.call_later(action)

    def draw(self) -> None:
        view = self.view
        self.heading = title(view, self.chair.place)
        banner = (self.trouble, "lose") if self.trouble else headline(view, self.reader)
        self.felt.show(view, self.reader, banner)
        self.messages.cover(view.paused)
        self.buttons.show([hint for hint in self.hints() if hint.key not in ("p", "enter")])
        self.show_bars()
        if view.game and view.game.top:
            self.felt.call_after_refresh(self._card_shown, view.game)

    def _card_shown(self, game: SnapView) -> None:
        if (
            self._stopwatch.saw(game, self.games.clock.now())
            and self.chair.seats
            and not self.chair.place
        ):
            self._send(Verb.SHOWN, card=game.placed)

    def status(self) -> str:
        return scoreline(self.view, self.reader)

    def page(self) -> Page:
        return snap_page(self.view.rules, drill=self.view.drill is not None)

    def warning(self) -> str:
        return lag_warning(self.view) or super().warning()

    def game_at_stake(self) -> str:
        if self.view.drill:
            return "This drill will be lost." if self.view.in_play and self.view.drill.times else ""
        begun = self.view.in_play and self.view.game and self.view.game.placed
        if not (begun and self.chair.seats):
            return ""
        return "The game waits a while for you." if self.chair.place else self.kept_or_lost("game")

    def hints(self) -> list[Hint]:
        view, game = self.view, self.view.game
        if game is None or not self.chair.seats:
            return []
        live = view.in_play and not view.paused and not self.trouble
        if self._shared:
            plays = [
                hint
                for seat, (place, snap) in SHARED_KEYS.items()
                for hint in (
                    Hint(place, "Place", live and game.turn == seat),
                    Hint(snap, "Snap", live),
                )
            ]
        else:
            place_hint = Hint("space", "Place", live and game.turn in self.chair.seats)
            plays = [*[place_hint] * (not view.drill), Hint("s", "Snap", live)]
        return [
            *plays,
            Hint("p", "Play on" if view.paused else "Pause", view.in_play),
            Hint("enter", "Play again", not view.in_play),
        ]

    def action_place(self, side: int | None = None) -> None:
        """Space places for whoever's turn it is."""
        if self._shared:
            self._send(Verb.PLACE, seat=side or (self.view.game.turn if self.view.game else None))
        elif side is None:
            self._send(Verb.PLACE)

    def action_snap(self, side: int) -> None:
        if side != 1 and not self._shared:
            return
        seat = self.reader or side
        try:
            claim = self._stopwatch.press(seat, self.games.key_time)
        except IllegalMove as refusal:
            self.refused(str(refusal))
        else:
            self.messages.hint("Snap!")  # Until the rival has had their chance.
            self._send(Verb.SNAP, *claim, seat=seat)

    def action_again(self) -> None:
        for seat in self.chair.seats or (0,):
            self._send(Verb.READY, seat=seat)

    def action_pause(self) -> None:
        self._away, self._paused_by_key = False, self.view.in_play and not self.view.paused
        if self.view.paused:
            self._send(Verb.RESUME)
        else:
            self._pause()

    def _pause(self) -> None:
        if self.view.in_play and not self.view.paused:
            self.messages.hint("Pausing, once any race is over.")
        self._send(Verb.PAUSE)

    def _send(self, verb: Verb, card: int = 0, ms: int = 0, seat: int | None = None) -> None:
        if self.chair.seats:
            self.chair.send(
                seat or self.chair.seats[0], Request(verb, self.view.state, card=card, ms=ms)
            )
        else:
            self.refused(WATCHING)

    # The game pauses while the player cannot see it, once any race is over.

    async def interrupt(self, action: Action, urgent: bool = False) -> None:
        insisting = urgent and self._after_race is not None
        self._after_race = None
        self._look_away()
        if insisting or self.view.paused or not self._can_pause:
            await action()
        else:
            self._after_race = action

    @property
    def _can_pause(self) -> bool:
        return self.view.in_play and bool(self.chair.seats) and not self.trouble

    def _look_away(self) -> None:
        if self._can_pause and not (self._paused_by_key and self.view.paused):
            self._away = True
            self._pause()

    def _look_back(self) -> None:
        if self._away and self.app.screen is self and not is_too_small(self.app.size):
            self._away = False
            self._send(Verb.RESUME)

    def on_mount(self) -> None:
        self.app.app_suspend_signal.subscribe(self, self._stay_paused, immediate=True)

    def _stay_paused(self, _app: object) -> None:
        """Someone back from the shell needs a moment, and plays on with `p`."""
        if self.view.paused:
            self._away, self._paused_by_key = False, True

    def on_screen_resume(self) -> None:
        self._look_back()

    def on_resize(self, event: events.Resize) -> None:
        if is_too_small(event.size):
            self._look_away()
        elif not self._after_race:
            self._look_back()
