"""What every screen has: a title, a footer, a way back, and the too-small notice."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen

from cardgames.ui.widgets.bars import Hint, KeyBar, TitleBar, WarningBar
from cardgames.ui.widgets.too_small import TooSmall, is_too_small

if TYPE_CHECKING:
    from cardgames.text.rules import Page
    from cardgames.ui.app import CardGames

Action = Callable[[], Awaitable[object]]
RULES, BACK, QUIT = Hint("question_mark", "Help"), Hint("escape", "Back"), Hint("q", "Quit")


def key(keys: str, action: str) -> Binding:
    """A binding that runs as its key is read, so that quick typing keeps its order."""
    return Binding(keys, action, priority=True)


class BaseScreen(Screen[None]):
    BINDINGS = [key("escape", "back"), key("question_mark", "help")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]
    heading = ""

    def __init__(self) -> None:
        super().__init__()
        self._title_bar, self._key_bar, self._too_small = TitleBar(), KeyBar(), TooSmall()
        self._warning_bar = WarningBar()

    @property
    def games(self) -> "CardGames":
        return cast("CardGames", self.app)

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
        return self.games.home.warning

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
            lambda: self.games.ask_first(self.at_stake(), "Leave", self.close), urgent=True
        )

    async def close(self) -> None:
        if self.app.screen is self:
            await self.app.pop_screen()
            self.games.welcome.list_choices()  # A table that has closed may have left a game.

    async def action_help(self) -> None:
        from cardgames.ui.screens.page import PageScreen

        hints = [*self.hints(), *self.common_hints()]
        await self.interrupt(lambda: self.games.open(PageScreen(self.page(), hints)))
