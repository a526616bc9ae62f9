"""The table screen of Snap, Slapjack and Ratscrew."""

from collections.abc import Sequence

from textual import events

from cardgames.engine.errors import IllegalMove
from cardgames.storage.local import local_client
from cardgames.storage.settings import MOTION
from cardgames.table.client import Stopwatch, TableClient
from cardgames.table.contract import AnyGame
from cardgames.table.messages import Command
from cardgames.table.options import DELAY, Choices
from cardgames.table.scene import Race
from cardgames.table.words import subject
from cardgames.ui.bars import Hint, is_too_small
from cardgames.ui.canvas import fit
from cardgames.ui.keys import key
from cardgames.ui.screens.table import TableScreen, table_screen
from cardgames.ui.shell import Action

from .entry import BELL, SPEED
from .felt import SlapFelt
from .rules import NO_SNAPPING, Event, Kind
from .scene import SHARED_KEYS, actions_of, race_of
from .tally import Tally
from .view import SlapCommand, SlapSetup, SlapUpdate, TableView
from .words import headline, how_to_play, lag_warning, rematch_note, scoreline, title

_COUNTDOWN_SECONDS = 10
_LONGEST_LABEL = 22  # Two with names in them must fit in a row.


class SlapScreen(TableScreen[TableView, Event]):
    BINDINGS = [
        key("space", "place"),
        key("p", "pause"),
        key("enter", "again"),
        key("n", "next_speed"),
        *(key(place, f"place({seat})") for seat, (place, _) in SHARED_KEYS.items()),
        *(key(snap, f"snap({seat})") for seat, (_, snap) in SHARED_KEYS.items()),
    ]
    FELT = SlapFelt

    felt: SlapFelt
    _buttons: Sequence[Hint] = ()
    _pause_key: Sequence[Hint] = ()

    def __init__(self, game: AnyGame, client: TableClient, choices: Choices) -> None:
        super().__init__(game, client, choices)
        self._choices, self._shared = choices, len(client.seats) > 1
        self._tally = Tally(self.app.user, client, choices)
        self._stopwatch = Stopwatch()
        self._has_explained = self._tapped_late = False
        self._away = self._paused_by_key = False
        self._after_race: Action | None = None

    def take(self, updates: Sequence[SlapUpdate]) -> None:
        self._race, self._tapped_late = race_of(updates), False
        self._stopwatch.follow(self._race)
        for update in updates:
            self.felt.moments.see(update, self.my_seat, self.app.clock.now())
            self._tally.see(update)
        sentences, settings = self.game.tell_all(updates, self.my_seat), self.app.user.settings
        for event in filter(None, (update.event for update in updates)):
            if event.kind is Kind.DEALT and not self._has_explained and self.client.seats:
                self._has_explained = True
                sentences.append(how_to_play(self.view, self._shared))
            if event.claims and event.kind is not Kind.TOO_LATE and settings[BELL]:
                self.app.bell()
            if event.taken and event.seat and settings[MOTION] and not self.view.drill:
                self.felt.pile_to(event.seat, self.app.clock)
            if event.kind is Kind.WON and settings[MOTION] and not self.view.drill:
                self.felt.confetti.start(self.app.clock)
        self.messages.say(*sentences)
        if self.view.game and not self.view.game.pile and not self.view.paused:
            self.messages.settle()
        if self._after_race and (self.view.paused or not self._can_pause):
            action, self._after_race = self._after_race, None
            self.app.call_later(action)

    def draw(self) -> None:
        view = self.view
        self.heading = title(view, self.client.address)
        hurried = view.seconds is not None and self.left_of(view.seconds) <= _COUNTDOWN_SECONDS
        banner = self.banner(
            headline(view, self.my_seat), view.seconds if hurried or not view.in_play else None
        )
        self.felt.teaches = self._tally.is_first_game and bool(self.client.seats)
        rematch = rematch_note(view, self.my_seat) if self.client.is_remote else ""
        self.felt.awaited = self.trouble or rematch
        self.felt.summary = self._tally.summary
        self.felt.show(view, self.my_seat, banner)
        self.messages.cover(view.paused)
        self._offer_actions()
        self.show_bars()
        if self._race.card:
            self.felt.call_after_refresh(self._card_shown, self._race)

    def _offer_actions(self) -> None:
        """Each gets a button, except the pause, which goes in the footer."""
        hints = [
            Hint(action.key, fit(action.label, _LONGEST_LABEL), action.enabled and not self.trouble)
            for action in actions_of(self.view, self.client.seats)
        ]
        if offer := self._tally.offer:
            hints.append(Hint("n", f"Try {offer.title()}"))
        self._buttons = [hint for hint in hints if hint.key != "p"]
        self._pause_key = [hint for hint in hints if hint.key == "p"]
        self.buttons.show(self._buttons)
        if self._shared:
            self.felt.seat_keys = {n: f"Place: {place}" for n, (place, _) in SHARED_KEYS.items()}

    @property
    def _call(self) -> str:
        return self.view.rules.verb.title()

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
        if not (self.view.game and self.view.in_play and self.client.seats):
            return ""
        if self.client.is_remote:
            return "Leaving forfeits this game."
        return self.kept_or_lost("game") if self.view.game.placed else ""

    def hints(self) -> list[Hint]:
        return [*self._buttons, *self._pause_key]

    def refused(self, reason: str) -> None:
        """A second tap, after the first has ended the race, is no mistake."""
        super().refused("" if self._tapped_late else reason)
        self._tapped_late = False

    def action_place(self, side: int | None = None) -> None:
        """Space places for whichever person's turn it is."""
        view, turn = self.view, self.view.game.turn if self.view.game else None
        seat = side or (turn if turn in self.client.seats else None)
        if self._shared and turn and seat != turn and not (view.paused or self._race.winnable):
            self.refused(f"It is {subject(view, turn, None).owns} turn.")  # "Your" is either.
        elif self._shared or side is None:
            self.send(SlapCommand.PLACE, seat)

    def action_snap(self, side: int) -> None:
        if side != 1 and not self._shared:
            return
        if not self.view.rules.has_races:
            self.refused(NO_SNAPPING)
            return
        seat = self.my_seat or side
        try:
            card, ms = self._stopwatch.press(seat, self.app.key_time)
        except IllegalMove as refusal:
            self.refused(str(refusal))
        else:
            self.messages.hint(f"{self._call}!")  # Until the rival has had their chance.
            self._tapped_late = (
                bool(self.felt.moments.now and self.client.seats) and not self.trouble
            )
            self.send(SlapCommand.SNAP, seat, card=card, ms=ms)

    def action_again(self) -> None:
        if self.view.game and self.view.in_play and not self.view.game.placed:
            return  # A second tap, after the first has dealt.
        if self.view.people_are_out:
            self.guard.deaden("enter", self.app.key_time)  # Held, it would skip the result too.
            self.send(Command.HURRY)
        elif not self.stops("enter", ""):
            for seat in self.client.seats or (0,):
                self.send(Command.READY, seat=seat)

    def action_next_speed(self) -> None:
        if speed := self._tally.offer:
            self._tally.offer = ""
            self.app.call_later(self._sit_down_again, speed)

    async def _sit_down_again(self, speed: str) -> None:
        """A game that was carried on has only its view to say how it was set up."""
        app, view = self.app, self.view
        delay_ms = self._choices.over(app.user.settings)[DELAY]
        _, same = self.game.choices_of(SlapSetup(view.rules, delay_ms, view.head_start_ms))
        choices = Choices({**self._choices.given, **same, SPEED.name: speed})
        app.user.change({SPEED.setting: speed})
        (table,) = app.user.games[self.client.game].tables
        client = local_client(app.user, app.clock, table, choices, afresh=True)
        await app.play(table_screen(app.user.games, client, choices))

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
        may_pause = bool(self.client.seats) and self.my_seat not in self.view.may_not_pause
        return self.view.in_play and may_pause and not self.trouble

    def _look_away(self) -> None:
        has_paused = self.view.paused and (
            self._paused_by_key or self.my_seat in self.view.paused_by
        )
        if self._can_pause and not has_paused:
            self._away = True
            self._pause()

    def _look_back(self) -> None:
        if self._away and self.app.screen is self and not is_too_small(self.app.size):
            self._away, view = False, self.view
            overrules = view.anyone_may_resume and view.paused_by != (self.my_seat,)
            if not (overrules or self.my_seat in view.may_not_pause):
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
