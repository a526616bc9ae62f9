"""The app: its first screen, and the keys that work everywhere."""

import os
import signal
import sys
from collections.abc import Awaitable, Callable

from rich.console import RenderableType
from textual import events
from textual.screen import Screen

from cardgames.storage.user_data import UserData
from cardgames.ui import driver
from cardgames.ui.bars import is_too_small
from cardgames.ui.keys import key
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.base import BaseScreen, RoomHooks
from cardgames.ui.screens.welcome import WelcomeScreen
from cardgames.ui.shell import Shell

Opening = Callable[["CardGames"], Awaitable[None]]
_WAYS_OUT = ("q", "ctrl+c", "ctrl+z")
_NOTICE_SECONDS = 4
_TYPING = (events.Key, events.Paste, events.MouseDown)
_GARBLED = "\N{REPLACEMENT CHARACTER}"
CAN_STOP = sys.platform != "win32"


class CardGames(Shell):
    """`opening` opens a screen at once, over the welcome screen."""

    TITLE = "cardgames"
    CSS_PATH = stylesheet("app")
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [key("q", "quit"), key("ctrl+c", "insist"), key("ctrl+z", "to_shell")]

    def __init__(self, user: UserData, opening: Opening | None = None) -> None:
        super().__init__(user)
        self.has_crashed = False
        self._opening = opening
        self._noticed_until: dict[str, float] = {}

    def get_default_screen(self) -> Screen[None]:
        return WelcomeScreen()

    def on_unmount(self) -> None:
        self.user.history.close()

    async def on_mount(self) -> None:
        if self._opening:
            await self._opening(self)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, _TYPING) and not event.is_forwarded and (room := self._room):
            room.touched()
        if self._is_chat(event):
            return
        if isinstance(event, events.Key) and not event.is_forwarded:
            # Text boxes read `character`, so they still get their capitals.
            letter = event.key.removeprefix("shift+")
            if len(letter) == 1:
                event.key = letter.lower()
            if not self._takes(event):
                return
            self.key_time = min(event.time, self.clock.now())
            if self._room_controls and await self._room_controls.handle_key(event.key):
                return
        await super().on_event(event)

    @property
    def _room_controls(self) -> RoomHooks | None:
        return self.screen.room_controls if isinstance(self.screen, BaseScreen) else None

    @property
    def _room(self) -> RoomHooks | None:
        """The room that we are in, whatever screen covers its table."""
        return next((s.room_controls for s in self._base_screens if s.room_controls), None)

    @property
    def _base_screens(self) -> list[BaseScreen]:
        return [screen for screen in self.screen_stack if isinstance(screen, BaseScreen)]

    def _is_chat(self, event: events.Event) -> bool:
        """Chat is typed before any binding is looked at, so it can never make a move."""
        if not isinstance(event, _TYPING) or event.is_forwarded or is_too_small(self.size):
            return False
        is_garbled = isinstance(event, events.Key) and event.character == _GARBLED
        return bool(
            self._room_controls and not is_garbled and self._room_controls.handle_typing(event)
        )

    def _takes(self, event: events.Key) -> bool:
        """Whether a key goes on to the screen. If not, say why where that would help."""
        if driver.is_modifier(event):
            return False
        if event.character == _GARBLED:
            self._notice(driver.NOT_UTF8)
            return False
        if driver.is_non_latin_letter(event.key) and not (
            self.focused and self.focused.check_consume_key(event.key, event.character)
        ):
            self._notice(driver.WRONG_LAYOUT)
            return False
        covered = is_too_small(self.size) and isinstance(self.screen, BaseScreen)
        return not covered or event.key in _WAYS_OUT

    def on_flooded(self) -> None:
        self._notice(driver.TOO_MANY_KEYS)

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
            self.user.history.commit()  # A stopped job may be killed, and must hold no lock.
            if room := self._room:
                room.set_away(True)
            with self.suspend():
                stop_until_foreground()
            if room:
                room.set_away(False)

        if self.is_headless or not CAN_STOP:
            return
        if isinstance(self.screen, BaseScreen):
            await self.screen.interrupt(stop, urgent=True)
        else:
            await stop()

    async def action_help(self) -> None:
        from cardgames.ui.screens.page import PageScreen

        if isinstance(screen := self.screen, BaseScreen):
            in_room = screen.room_controls.hints() if screen.room_controls else []
            hints = [*screen.hints(), *in_room, *screen.common_hints()]
            await screen.interrupt(lambda: self.open(PageScreen(screen.page(), hints)))

    async def action_quit(self) -> None:
        async def leave() -> None:
            self.exit()

        async def ask() -> None:
            at_stake = filter(None, (screen.at_stake() for screen in self._base_screens))
            await self.ask_first(" ".join(at_stake), "Quit", leave)

        if isinstance(self.screen, BaseScreen):
            await self.screen.interrupt(ask, urgent=True)

    async def action_insist(self) -> None:
        """Ctrl+C at a question is a yes. A second `q` is not: it may be the first one, held."""
        if isinstance(self.screen, BaseScreen):
            await self.action_quit()
        else:
            self.exit()


def stop_until_foreground() -> None:
    """Stop the whole job, with any launcher, as the terminal would have.

    With the default actions, `kill` ends a stopped job, and nothing stops if no shell could
    bring it back.
    """
    if sys.platform == "win32":
        return
    numbers = (signal.SIGTSTP, signal.SIGCONT, signal.SIGTERM, signal.SIGHUP)
    handlers = {n: signal.getsignal(n) for n in numbers if callable(signal.getsignal(n))}
    for number in handlers:
        signal.signal(number, signal.SIG_DFL)
    try:
        os.killpg(os.getpgrp(), signal.SIGTSTP)
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
