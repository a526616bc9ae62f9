"""The sort viewer."""

from textual.app import ComposeResult

from cardgames.engine.cards import Card
from cardgames.engine.deck import Deck, Sort
from cardgames.engine.errors import CardGamesError, EmptyDeck
from cardgames.table.deals import new_deal_number
from cardgames.table.page import Page
from cardgames.text.grammar import count
from cardgames.text.sorts import SORT_NAMES, name_position, read_position
from cardgames.ui.bindings import key, number_keys
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.widgets.bars import Hint, KeyBar
from cardgames.ui.widgets.deck_felt import DeckFelt, Spread

_SORT_KEYS = {str(number): order for number, order in enumerate(Sort, 1)}
_SORT_HINTS = [
    Hint(number, f"By {order.replace('-reverse', ', reversed')}")
    for number, order in _SORT_KEYS.items()
]
_LONGEST_NUMBER = 9


class SortScreen(BaseScreen):
    BINDINGS = [
        *number_keys("number", minus="-", full_stop="."),  # So that -3 is refused, not read as 3.
        key("s", "shuffle"),
        key("r", "reset"),
        key("t", "take"),
        key("n", "names"),
        key("b", "compare"),
        key("g", "ask_position"),
        key("backspace", "erase"),
        key("enter", "go"),
        key("left", "move(-1, 0)"),
        key("right", "move(1, 0)"),
        key("up", "move(0, -1)"),
        key("down", "move(0, 1)"),
        key("home", "jump(0)"),
        key("end", "jump(-1)"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._felt, self._sorts = DeckFelt(), KeyBar()
        self._deck = Deck()
        self._order = "New deck order"
        self._by_name = self._comparing = False
        self._before: tuple[Card, ...] = ()
        self._index = 0
        self._typed: str | None = None

    def body(self) -> ComposeResult:
        yield self._felt
        yield self._sorts

    def on_mount(self) -> None:
        self._show()

    def status(self) -> str:
        size = count(len(self._deck), "card")
        if not self._before:
            return size
        return f"b {'After only' if self._comparing else 'Before and after'} · {size}"

    def hints(self) -> list[Hint]:
        if self._typed is not None:
            return [Hint("enter", "Go")]
        return [
            Hint("s", "Shuffle"),
            Hint("r", "Reset"),
            Hint("t", "Take top", len(self._deck) > 0),
            Hint("n", "Cards" if self._by_name else "Names"),
            Hint("g", "Go to", len(self._deck) > 0),
        ]

    def page(self) -> Page:
        sorts = [f"{number}: {SORT_NAMES[order]}." for number, order in _SORT_KEYS.items()]
        looking = [
            "The top card is at the top left, in position 1.",
            "Move to a position with the arrows, Home and End, or press g and type it.",
            "A shuffle shows the deck before and after. Press b to hide or show that.",
        ]
        return Page("Sorting", {"The four sorts": sorts, "Looking at the deck": looking})

    def action_number(self, typed: str) -> None:
        if self._typed is not None:
            self._ask((self._typed + typed)[:_LONGEST_NUMBER])
        elif order := _SORT_KEYS.get(typed):
            self._deck.sort(order)
            self._rearranged(SORT_NAMES[order])

    def action_shuffle(self) -> None:
        """A whole deck starts from new-deck order, so that its deal number holds."""
        before = tuple(self._deck)
        number, whole = new_deal_number(), len(self._deck) == len(Deck())
        if whole:
            self._deck = Deck()
        self._deck.shuffle(number)
        self._rearranged(f"Shuffled, deal {number}" if whole else "Shuffled", before)

    def action_reset(self) -> None:
        self._deck = Deck()
        self._rearranged("New deck order")

    def action_take(self) -> None:
        try:
            news = f"You took the {self._deck.draw()}."
        except EmptyDeck as error:
            news = f"{error} Press r for a new one."
        self._rearranged(self._order, news=news)

    def action_names(self) -> None:
        self._by_name, self._comparing = not self._by_name, False
        self._show()

    def action_compare(self) -> None:
        self._comparing = bool(self._before) and not self._comparing
        self._show("" if self._before else "Shuffle first, with s.")

    def action_move(self, across: int, down: int) -> None:
        index = self._index + self._felt.step(across, down)
        if 0 <= index < len(self._deck):
            self._index = index
        self._show()

    def action_jump(self, index: int) -> None:
        self._index = index % max(1, len(self._deck))
        self._show()

    def action_ask_position(self) -> None:
        if len(self._deck):
            self._ask("")
        else:
            self._show("The deck is empty. Press r for a new one.")

    def action_erase(self) -> None:
        if self._typed:
            self._ask(self._typed[:-1])

    def action_go(self) -> None:
        if not self._typed:
            self._show()
            return
        try:
            self.action_jump(read_position(self._typed, len(self._deck)))
        except CardGamesError as error:
            self._ask("", f"{error} Go to:")

    async def action_back(self) -> None:
        if self._typed is None:
            await super().action_back()
        else:
            self._show()

    def _rearranged(self, order: str, before: tuple[Card, ...] = (), news: str = "") -> None:
        self._order, self._before = order, before
        self._comparing = bool(before) and not self._by_name
        self._index = max(0, min(self._index, len(self._deck) - 1))
        self._show(news)

    def _ask(self, typed: str, prompt: str = "") -> None:
        self._typed = typed
        self._draw(f"{prompt or f'Go to position, from 1 to {len(self._deck)}:'} {typed}_")

    def _show(self, news: str = "") -> None:
        self._typed = None
        before = self._before if self._comparing else ()
        self._draw(f"{news} {name_position(self._index, tuple(self._deck), before)}".strip())

    def _draw(self, caption: str) -> None:
        self.heading = f"The deck: {self._order}"
        before = self._before if self._comparing else ()
        self._felt.show(Spread(tuple(self._deck), before, self._by_name, self._index, caption))
        self._sorts.show(_SORT_HINTS if self._typed is None else [])
        self.show_bars()
