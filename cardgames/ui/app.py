"""The app: its screens' stack, its keys and its clock."""

import sys
from collections.abc import Awaitable, Callable, Sequence
from random import Random
from typing import TYPE_CHECKING

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.filter import LineFilter
from textual.screen import Screen

from cardgames.storage.home import Home
from cardgames.tables.clock import Clock
from cardgames.ui import keys
from cardgames.ui.driver import TerminalDriver
from cardgames.ui.glyphs import HOLLOW_RED_SUITS, LETTERS, can_show_suits
from cardgames.ui.job_control import CAN_STOP, stop_until_foreground
from cardgames.ui.look import stylesheet, themes
from cardgames.ui.queued_clock import QueuedClock
from cardgames.ui.screens.base import Action, BaseScreen, key
from cardgames.ui.screens.welcome import WelcomeScreen
from cardgames.ui.widgets.too_small import is_too_small

if TYPE_CHECKING:
    from cardgames.coach.sitting import Sitting
    from cardgames.net.client import Visit

Opening = Callable[["CardGames"], Awaitable[None]]
_WAYS_OUT = ("q", "ctrl+c", "ctrl+z")
_NOTICE_SECONDS = 4


class CardGames(App[None]):
    """`opening` opens a screen at once, over the welcome screen."""

    TITLE = "cardgames"
    CSS_PATH = stylesheet("app")
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [key("q", "quit"), key("ctrl+c", "insist"), key("ctrl+z", "to_shell")]

    def __init__(self, home: Home, opening: Opening | None = None) -> None:
        super().__init__(driver_class=TerminalDriver)
        self.has_crashed = False
        self.clock: Clock = QueuedClock(self)
        self.key_time = 0.0
        """When the key now being handled was read, however late its handler runs."""
        self.home = home
        self.chance = Random()
        """For the drills. A game's cards come from its deal number."""
        self.last_sitting: Sitting | None = None
        self.last_visit: Visit | None = None
        self._opening = opening
        self._noticed_until: dict[str, float] = {}
        self._has_suits = can_show_suits(sys.__stderr__.encoding if sys.__stderr__ else "ascii")
        self.set_class(home.settings.card_style == "four-colour", "-four-colour", update=False)
        for theme in themes():
            self.register_theme(theme)
        # Assigning the theme would parse the stylesheets a second time.
        self.set_reactive(App.theme, home.settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> Screen[None]:
        self.welcome = WelcomeScreen()
        return self.welcome

    def apply_settings(self) -> None:
        self.theme = self.home.settings.theme
        self.set_class(self.home.settings.card_style == "four-colour", "-four-colour")
        self.refresh_css(animate=False)

    def get_line_filters(self) -> Sequence[LineFilter]:
        if self.home.settings.card_style == "letters" or not self._has_suits:
            return [*super().get_line_filters(), LETTERS]
        return [*super().get_line_filters(), *[HOLLOW_RED_SUITS] * self.no_color]

    def on_unmount(self) -> None:
        self.home.history.close()

    async def on_mount(self) -> None:
        if self._opening:
            await self._opening(self)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            # Text boxes read `character`, so they still get their capitals.
            letter = event.key.removeprefix("shift+")
            if len(letter) == 1:
                event.key = letter.lower()
            if not self._takes(event):
                return
            self.key_time = min(event.time, self.clock.now())
        await super().on_event(event)

    def _takes(self, event: events.Key) -> bool:
        """Whether a key goes on to the screen. If not, say why where that would help."""
        if keys.is_modifier(event):
            return False
        if event.character == "\N{REPLACEMENT CHARACTER}":
            self._notice(keys.NOT_UTF8)
            return False
        if keys.is_non_latin_letter(event.key) and not (
            self.focused and self.focused.check_consume_key(event.key, event.character)
        ):
            self._notice(keys.WRONG_LAYOUT)
            return False
        covered = is_too_small(self.size) and isinstance(self.screen, BaseScreen)
        return not covered or event.key in _WAYS_OUT

    def on_flooded(self) -> None:
        self._notice(keys.TOO_MANY_KEYS)

    def _notice(self, text: str) -> None:
        if (now := self.clock.now()) >= self._noticed_until.get(text, now):
            self._noticed_until[text] = now + _NOTICE_SECONDS
            self.notify(text, severity="warning", timeout=_NOTICE_SECONDS)

    def panic(self, *renderables: RenderableType) -> None:
        """Textual sets no exit status when its thread that reads the keys fails."""
        self.has_crashed = True
        super().panic(*renderables)

    def _handle_exception(self, error: Exception) -> None:
        """A quit that is already on its way would set the status back to 0."""
        self.has_crashed = True
        super()._handle_exception(error)

    async def action_to_shell(self) -> None:
        async def stop() -> None:
            self.home.history.commit()  # A stopped job may be killed, and must hold no lock.
            with self.suspend():
                stop_until_foreground()

        if self.is_headless or not CAN_STOP:
            return
        if isinstance(self.screen, BaseScreen):
            await self.screen.interrupt(stop, urgent=True)
        else:
            await stop()

    async def open(self, screen: Screen[None]) -> None:
        """The next key waits until the screen is ready for it."""
        await self.push_screen(screen)

    async def play(self, screen: BaseScreen) -> None:
        """Open a table in place of the menus that led to it, so that it leads back to welcome."""
        with self.batch_update():
            self.back_to_welcome()
            await self.open(screen)

    def back_to_welcome(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    async def ask_first(self, warning: str, verb: str, action: Action) -> None:
        """Do `action`, but if there is a `warning`, only after a yes."""
        if not warning:
            await action()
            return
        from cardgames.ui.screens.question import QuestionScreen

        await self.open(QuestionScreen(warning, verb, action))

    async def action_quit(self) -> None:
        async def leave() -> None:
            self.exit()

        async def ask() -> None:
            screens = [screen for screen in self.screen_stack if isinstance(screen, BaseScreen)]
            await self.ask_first(
                " ".join(filter(None, (s.at_stake() for s in screens))), "Quit", leave
            )

        if isinstance(self.screen, BaseScreen):
            await self.screen.interrupt(ask, urgent=True)

    async def action_insist(self) -> None:
        """Ctrl+C at a question is a yes. A second `q` is not: it may be the first one, held."""
        if isinstance(self.screen, BaseScreen):
            await self.action_quit()
        else:
            self.exit()
