"""What every screen has: a title, a footer, a way back, and the too-small notice."""

from typing import TYPE_CHECKING

from textual import events, getters
from textual.app import ComposeResult
from textual.screen import Screen

from cardgames.ui.bindings import key
from cardgames.ui.shell import Action, Shell
from cardgames.ui.widgets.bars import Hint, KeyBar, TitleBar, WarningBar
from cardgames.ui.widgets.too_small import TooSmall, is_too_small

if TYPE_CHECKING:
    from cardgames.table.page import Page

RULES, BACK, QUIT = Hint("question_mark", "Help"), Hint("escape", "Back"), Hint("q", "Quit")


class BaseScreen(Screen[None]):
    BINDINGS = [key("escape", "back"), key("question_mark", "app.help")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]
    app = getters.app(Shell)
    heading = ""

    def __init__(self) -> None:
        super().__init__()
        self._title_bar, self._key_bar, self._too_small = TitleBar(), KeyBar(), TooSmall()
        self._warning_bar = WarningBar()

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield self._warning_bar
        yield from self.body()
        yield self._key_bar
        yield self._too_small

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        """This screen's own keys. The footer shows those that are enabled."""
        return []

    def common_hints(self) -> list[Hint]:
        return [RULES, BACK, QUIT]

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
        """Run something that takes the player's eyes off this screen."""
        await action()

    def show_bars(self) -> None:
        self._title_bar.show(self.heading, self.status())
        self.show_warning()
        self._key_bar.show([*self.hints(), *self.common_hints()])

    def show_warning(self) -> None:
        self._warning_bar.show(self.warning())

    def on_mount(self) -> None:
        self.show_bars()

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
