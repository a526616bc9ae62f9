"""Pages of rules and keys, and the menu that leads to each game's."""

from collections.abc import Sequence
from functools import partial

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from cardgames.table.entry import Offer
from cardgames.table.scene import Page
from cardgames.ui.bars import Hint
from cardgames.ui.keys import key
from cardgames.ui.look import stylesheet
from cardgames.ui.menu import Item
from cardgames.ui.screens.base import BACK, QUIT, BaseScreen
from cardgames.ui.screens.menu import MenuScreen


class PageScreen(BaseScreen):
    CSS_PATH = stylesheet("page")
    BINDINGS = [key("enter,question_mark", "back")]
    AUTO_FOCUS = ".page"

    def __init__(self, page: Page | None, keys: Sequence[Hint] = ()) -> None:
        super().__init__()
        self.heading = f"Rules: {page.title}" if page else "Keys"
        self._sections = page.sections if page else {}
        self._keys = keys

    def body(self) -> ComposeResult:
        with VerticalScroll(classes="page"):
            for heading, points in self._sections.items():
                yield from _section(heading, [("•", point) for point in points])
            if self._keys:
                keys = [(" ".join(hint.key_names.values()), hint.label) for hint in self._keys]
                yield from _section("Keys", keys)

    def common_hints(self) -> list[Hint]:
        return [Hint("up down", "Scroll"), BACK, QUIT]


class StoryScreen(PageScreen):
    BINDINGS = [key("slash", "back")]

    def __init__(self, sentences: list[str]) -> None:
        super().__init__(Page("", {"Oldest first": sentences or ["Nothing has happened yet."]}))
        self.heading = "The story so far"

    def on_mount(self) -> None:
        self.query_one(".page").scroll_end(animate=False)


def _section(heading: str, rows: list[tuple[str, str]]) -> ComposeResult:
    grid = Table.grid(padding=(0, 1))
    for mark, words in rows:
        grid.add_row(Text(mark), Text(words))
    yield Static(Content(heading), classes="heading")
    yield Static(grid, classes="points")


class RulesMenu(MenuScreen):
    def __init__(self) -> None:
        super().__init__("Rules", "Which game?", [])

    def on_mount(self) -> None:
        offers = self.app.user.games.offers
        items = [Item(o.key, o.title, o.about, partial(self._read, o)) for o in offers]
        self.menu.show("Which game?", items)

    async def _read(self, offer: Offer) -> None:
        await self.app.open(PageScreen(self.app.user.games.page(offer, self.app.user.settings)))
