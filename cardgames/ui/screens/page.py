"""A page of rules, and the keys of the screen that opened it."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from cardgames.table.page import Page
from cardgames.ui.bindings import key
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.base import BACK, QUIT, BaseScreen
from cardgames.ui.widgets.bars import Hint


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


def _section(heading: str, rows: list[tuple[str, str]]) -> ComposeResult:
    grid = Table.grid(padding=(0, 1))
    for mark, words in rows:
        grid.add_row(Text(mark), Text(words))
    yield Static(Content(heading), classes="heading")
    yield Static(grid, classes="points")
