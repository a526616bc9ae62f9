"""What every screen has: a title, a footer, a way back, and the too-small notice."""

from typing import TYPE_CHECKING, Protocol

from textual import events, getters
from textual.app import ComposeResult
from textual.screen import Screen

from cardgames.ui.bars import Hint, KeyBar, TitleBar, TooSmall, WarningBar, is_too_small
from cardgames.ui.canvas import Painted
from cardgames.ui.keys import key
from cardgames.ui.shell import Action, Shell

if TYPE_CHECKING:
    from cardgames.table.scene import Page

RULES, BACK, QUIT = Hint("question_mark", "Help"), Hint("escape", "Back"), Hint("q", "Quit")


class RoomHooks(Protocol):
    """What a room adds to a screen. It is a protocol so that local play imports no network code."""

    def new_bar(self) -> Painted:
        """A line to go above the footer."""

    def hints(self) -> list[Hint]:
        """The room's keys, for the help page."""

    def footer(self) -> list[Hint]:
        """Keys that replace the screen's own for now, if any."""

    def handle_typing(self, event: events.Event) -> bool:
        """Return whether the event went into a line of chat."""

    async def handle_key(self, key: str) -> bool:
        """Return whether it was one of the room's keys."""

    def refresh(self) -> None:
        """The table has changed, or a second has passed."""

    def touched(self) -> None:
        """A key or a click, on any screen, shows that someone is there."""

    def set_away(self, away: bool) -> None: ...

    def warning(self) -> str: ...

    def at_stake(self) -> str: ...


class BaseScreen(Screen[None]):
    BINDINGS = [key("escape", "back"), key("question_mark", "app.help")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]
    app = getters.app(Shell)
    heading = ""
    room_controls: RoomHooks | None = None
    _room_bar: Painted | None = None

    def __init__(self) -> None:
        super().__init__()
        self._title_bar, self._key_bar, self._too_small = TitleBar(), KeyBar(), TooSmall()
        self._warning_bar = WarningBar()

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield from self.subtitle()
        yield self._warning_bar
        yield from self.body()
        if self.room_controls:
            self._room_bar = self.room_controls.new_bar()
            yield self._room_bar
        yield self._key_bar
        yield self._too_small

    def subtitle(self) -> ComposeResult:
        yield from ()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        """This screen's own keys. The footer shows those that are enabled."""
        return []

    def common_hints(self) -> list[Hint]:
        return [RULES, BACK, QUIT]

    def footer(self) -> list[Hint]:
        return [*self.hints(), *self.common_hints()]

    def status(self) -> str:
        return ""

    def warning(self) -> str:
        return self.app.user.warning

    def page(self) -> "Page | None":
        """The rules that `?` shows above the keys."""
        return None

    def at_stake(self) -> str:
        """What leaving now would lose, if anything."""
        return ""

    async def interrupt(self, action: Action, urgent: bool = False) -> None:
        """Run something that covers this screen. A game may pause first."""
        await action()

    def show_bars(self) -> None:
        self._title_bar.show(self.heading, self.status())
        self.show_warning()
        self._key_bar.show((self.room_controls and self.room_controls.footer()) or self.footer())
        if self._room_bar:
            self._room_bar.redraw()

    def show_warning(self) -> None:
        self._warning_bar.show(self.warning())

    def on_mount(self) -> None:
        self.show_bars()

    def _on_unmount(self) -> None:
        """The app's signals would keep every screen that ever subscribed."""
        self.app.app_suspend_signal.unsubscribe(self)
        self.app.app_resume_signal.unsubscribe(self)

    def on_resize(self, event: events.Resize) -> None:
        self._too_small.display = is_too_small(event.size)

    async def action_back(self) -> None:
        await self.interrupt(
            lambda: self.app.ask_first(self.at_stake(), "Leave", self.close), urgent=True
        )

    async def close(self) -> None:
        if self.app.screen is self:
            await self.app.pop_screen()
            if isinstance(self.app.screen, BaseScreen):
                self.app.screen.uncovered()

    def uncovered(self) -> None:
        """The screen above has closed, and has saved whatever it had."""
