"""What every screen may ask of the app: the player's data, the clock, and other screens."""

import sys
from collections.abc import Awaitable, Callable, Sequence
from random import Random

from textual.app import App, ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.filter import LineFilter
from textual.screen import ModalScreen, Screen
from textual.widgets import Static

from cardgames.storage.settings import CARD_STYLE, THEME
from cardgames.storage.user_data import UserData
from cardgames.table.clock import Clock, Timer
from cardgames.ui.bars import Hint, KeyBar
from cardgames.ui.driver import TerminalDriver
from cardgames.ui.keys import key
from cardgames.ui.look import HOLLOW_RED_SUITS, LETTERS, can_show_suits, stylesheet, themes
from cardgames.ui.menu import Item

Action = Callable[[], Awaitable[object]]


class QueuedClock(Clock):
    """Timers that join the app's queue, behind every key that has been read."""

    def __init__(self, app: App[None]) -> None:
        self._app = app

    def call_later(self, delay: float, callback: Callable[[], None]) -> Timer:
        call = _QueuedCall(callback)
        call.timer = super().call_later(delay, lambda: call.join(self._app))
        return call


class _QueuedCall:
    """Unlike the timer under it, this can be cancelled while it waits in the queue."""

    timer: Timer

    def __init__(self, callback: Callable[[], None]) -> None:
        self._callback: Callable[[], None] | None = callback

    def cancel(self) -> None:
        self.timer.cancel()
        self._callback = None

    def join(self, app: App[None]) -> None:
        app.call_later(lambda: self._callback and self._callback())


class QuestionScreen(ModalScreen[bool]):
    CSS_PATH = stylesheet("page")
    BINDINGS = [key("y,enter", "dismiss(True)"), key("n,escape", "dismiss(False)")]

    def __init__(self, question: str, verb: str) -> None:
        super().__init__()
        self.verb = verb
        self._question = question

    def compose(self) -> ComposeResult:
        keys = KeyBar()
        keys.show([Hint("y", f"Yes, {self.verb.lower()}"), Hint("n", "No")])
        yield Vertical(Static(Content(f"{self.verb}? {self._question}")), keys, id="question")


class Shell(App[None]):
    def __init__(self, user: UserData) -> None:
        super().__init__(driver_class=TerminalDriver)
        self.user = user
        self.clock: Clock = QueuedClock(self)
        self.key_time = 0.0
        """When the key now being handled was read, however late its handler runs."""
        self.chance = Random()
        """For the drills. A game's cards come from its deal number."""
        self.follow_ups: dict[str, Item] = {}
        """By key, what this player's games have left on the welcome screen."""
        self.has_suits = can_show_suits(sys.__stderr__.encoding if sys.__stderr__ else "ascii")
        self.set_class(user.settings[CARD_STYLE] == "four-colour", "-four-colour", update=False)
        for theme in themes():
            self.register_theme(theme)
        # Assigning the theme would parse the stylesheets a second time.
        self.set_reactive(App.theme, user.settings[THEME])
        self.stylesheet.set_variables(self.get_css_variables())

    def get_css_variables(self) -> dict[str, str]:
        """`App.__init__` asks before the player's theme is set, which would be work thrown away."""
        return super().get_css_variables() if hasattr(self, "user") else {}

    def apply_settings(self) -> None:
        self.theme = self.user.settings[THEME]
        self.set_class(self.user.settings[CARD_STYLE] == "four-colour", "-four-colour")
        self.refresh_css(animate=False)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        if self.user.settings[CARD_STYLE] == "letters" or not self.has_suits:
            return [*filters, LETTERS]
        return [*filters, HOLLOW_RED_SUITS] if self.no_color else filters

    async def open(self, screen: Screen[None]) -> None:
        """The next key waits until the screen is ready for it."""
        await self.push_screen(screen)

    async def play(self, screen: Screen[None]) -> None:
        """Open a table in place of the menus that led to it, so that it leads back to welcome."""
        with self.batch_update():
            self.back_to_welcome()
            await self.open(screen)

    def back_to_welcome(self) -> None:
        self.back_to(self.screen_stack[0])

    def back_to(self, screen: Screen[None]) -> None:
        while self.screen is not screen:
            self.pop_screen()

    async def change_settings(self, changes: dict[str, object], then: Action) -> None:
        """If they leave the player's plan behind, offer to work it out again."""

        async def plan_again() -> None:
            await self.play(self.user.games.planner("screen")())

        fitted = not self.user.misfit
        self.user.change(changes)
        await then()
        if fitted and self.user.misfit:
            await self.ask_first(self.user.misfit, "Work out your plan again", plan_again)

    async def ask_first(self, warning: str, verb: str, action: Action) -> None:
        """Do `action`, but if there is a `warning`, only after a yes."""
        if not warning:
            await action()
            return

        async def answered(yes: bool | None) -> None:
            if yes:
                await action()

        await self.push_screen(QuestionScreen(warning, verb), answered)
