"""The Snap table screen."""

from collections.abc import Sequence
from typing import Any

from textual import events

from cardgames.engine.errors import IllegalMove
from cardgames.games.slap.options import BELL
from cardgames.games.slap.rules.events import Kind
from cardgames.games.slap.scene import race_of
from cardgames.games.slap.screens.felt import SlapFelt
from cardgames.games.slap.table.view import SlapCommand, SlapUpdate, TableView
from cardgames.games.slap.words.status import (
    SHARED_KEYS,
    headline,
    how_to_play,
    lag_warning,
    scoreline,
    title,
)
from cardgames.storage.settings import MOTION
from cardgames.table.client import TableClient
from cardgames.table.contract import Game
from cardgames.table.messages import Command
from cardgames.table.options import Choices
from cardgames.table.scene import Race
from cardgames.table.stopwatch import Stopwatch
from cardgames.ui.bindings import key
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.table import TableScreen
from cardgames.ui.shell import Action
from cardgames.ui.widgets.bars import Hint
from cardgames.ui.widgets.too_small import is_too_small


class SlapScreen(TableScreen[TableView]):
    CSS_PATH = [stylesheet("table"), stylesheet("slap")]
    BINDINGS = [
        key("space", "place"),
        key("p", "pause"),
        key("enter", "again"),
        *(key(place, f"place({seat})") for seat, (place, _) in SHARED_KEYS.items()),
        *(key(snap, f"snap({seat})") for seat, (_, snap) in SHARED_KEYS.items()),
    ]
    FELT = SlapFelt

    felt: SlapFelt

    def __init__(self, game: Game[Any], client: TableClient, choices: Choices) -> None:
        super().__init__(game, client, choices)
        self._shared = len(client.seats) > 1
        if self._shared:
            self.felt.seat_keys = {n: f"{p} place · {s} snap" for n, (p, s) in SHARED_KEYS.items()}
        self._stopwatch = Stopwatch()
        self._first_game = True
        self._away = self._paused_by_key = False
        self._after_race: Action | None = None

    def take(self, updates: Sequence[SlapUpdate]) -> None:
        self._race = race_of(updates)
        self._stopwatch.follow(self._race)
        sentences, settings = self.game.tell_all(updates, self.my_seat), self.app.user.settings
        for event in filter(None, (update.event for update in updates)):
            if event.kind is Kind.DEALT and self._first_game and self.client.seats:
                self._first_game = False
                sentences.append(how_to_play(self.view, self._shared))
            if event.claims and event.kind is not Kind.TOO_LATE and settings[BELL]:
                self.app.bell()
            if event.taken and event.seat and settings[MOTION] and not self.view.drill:
                self.felt.pile_to(event.seat, self.app.clock)
        self.messages.say(*sentences)
        if self._after_race and (self.view.paused or not self.view.in_play):
            action, self._after_race = self._after_race, None
            self.app.call_later(action)

    def draw(self) -> None:
        view = self.view
        self.heading = title(view, self.client.address)
        banner = self.banner(headline(view, self.my_seat))
        self.felt.show(view, self.my_seat, banner)
        self.messages.cover(view.paused)
        self.buttons.show([hint for hint in self.hints() if hint.key not in ("p", "enter")])
        self.show_bars()
        if self._race.card:
            self.felt.call_after_refresh(self._card_shown, self._race)

    def _card_shown(self, race: Race) -> None:
        if self._stopwatch.saw(race, self.app.clock.now()) and not self.client.is_remote:
            self.send(Command.SHOWN, card=race.card)

    def status(self) -> str:
        return scoreline(self.view, self.my_seat)

    def warning(self) -> str:
        return lag_warning(self.view) or super().warning()

    def game_at_stake(self) -> str:
        if self.view.drill:
            return "This drill will be lost." if self.view.in_play and self.view.drill.times else ""
        begun = self.view.in_play and self.view.game and self.view.game.placed
        if not (begun and self.client.seats):
            return ""
        return (
            "The game waits a while for you."
            if self.client.is_remote
            else self.kept_or_lost("game")
        )

    def hints(self) -> list[Hint]:
        view, game = self.view, self.view.game
        if game is None or not self.client.seats:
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
            place_hint = Hint("space", "Place", live and game.turn in self.client.seats)
            snap_hint = Hint("s", "Snap", live)
            plays = [snap_hint] if view.drill else [place_hint, snap_hint]
        return [
            *plays,
            Hint("p", "Play on" if view.paused else "Pause", view.in_play),
            Hint("enter", "Play again", not view.in_play),
        ]

    def action_place(self, side: int | None = None) -> None:
        """Space places for whoever's turn it is."""
        if self._shared:
            self.send(
                SlapCommand.PLACE, seat=side or (self.view.game.turn if self.view.game else None)
            )
        elif side is None:
            self.send(SlapCommand.PLACE)

    def action_snap(self, side: int) -> None:
        if side != 1 and not self._shared:
            return
        seat = self.my_seat or side
        try:
            card, ms = self._stopwatch.press(seat, self.app.key_time)
        except IllegalMove as refusal:
            self.refused(str(refusal))
        else:
            self.messages.hint("Snap!")  # Until the rival has had their chance.
            self.send(SlapCommand.SNAP, seat, card=card, ms=ms)

    def action_again(self) -> None:
        for seat in self.client.seats or (0,):
            self.send(Command.READY, seat=seat)

    def action_pause(self) -> None:
        self._away, self._paused_by_key = False, self.view.in_play and not self.view.paused
        if self.view.paused:
            self.send(Command.RESUME)
        else:
            self._pause()

    def _pause(self) -> None:
        if self.view.in_play and not self.view.paused:
            self.messages.hint("Pausing, once any race is over.")
        self.send(Command.PAUSE)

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
        return self.view.in_play and bool(self.client.seats) and not self.trouble

    def _look_away(self) -> None:
        if self._can_pause and not (self._paused_by_key and self.view.paused):
            self._away = True
            self._pause()

    def _look_back(self) -> None:
        if self._away and self.app.screen is self and not is_too_small(self.app.size):
            self._away = False
            self.send(Command.RESUME)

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
