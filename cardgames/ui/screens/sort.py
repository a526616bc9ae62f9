"""The sort viewer."""

from textual.app import ComposeResult

from cardgames.engine.deck import Deck, Sort
from cardgames.engine.errors import EmptyDeck
from cardgames.tables.deals import new_deal_number
from cardgames.text.grammar import count
from cardgames.text.rules import Page
from cardgames.text.sorts import SORT_NAMES
from cardgames.ui.screens.base import BaseScreen, key
from cardgames.ui.widgets.bars import Hint
from cardgames.ui.widgets.deck_felt import DeckFelt


class SortScreen(BaseScreen):
    BINDINGS = [
        *(key(str(number), f"sort('{order}')") for number, order in enumerate(Sort, 1)),
        key("s", "shuffle"),
        key("r", "reset"),
        key("t", "take"),
        key("n", "names"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._felt = DeckFelt()
        self._deck = Deck()
        self._order = "New deck order"
        self._by_name = False

    def body(self) -> ComposeResult:
        yield self._felt

    def on_mount(self) -> None:
        self._show()

    def status(self) -> str:
        return count(len(self._deck), "card")

    def hints(self) -> list[Hint]:
        return [
            Hint("1 2 3 4", "Sort"),
            Hint("s", "Shuffle"),
            Hint("r", "Reset"),
            Hint("t", "Take top", len(self._deck) > 0),
            Hint("n", "Cards" if self._by_name else "Names"),
        ]

    def page(self) -> Page:
        sorts = [f"{number}: {name}." for number, name in enumerate(SORT_NAMES.values(), 1)]
        return Page("Sorting", {"The four sorts": [*sorts, "The top card is at the top left."]})

    def action_sort(self, order: str) -> None:
        self._deck.sort(order)
        self._order = SORT_NAMES[Sort(order)]
        self._show()

    def action_shuffle(self) -> None:
        """A whole deck starts from new-deck order, so that its deal number holds."""
        number, whole = new_deal_number(), len(self._deck) == len(Deck())
        if whole:
            self._deck = Deck()
        self._deck.shuffle(number)
        self._order = f"Shuffled, deal {number}" if whole else "Shuffled"
        self._show()

    def action_reset(self) -> None:
        self._deck, self._order = Deck(), "New deck order"
        self._show()

    def action_take(self) -> None:
        try:
            self._show(f"You took the {self._deck.draw()}.")
        except EmptyDeck as error:
            self._show(f"{error} Press r for a new one.")

    def action_names(self) -> None:
        self._by_name = not self._by_name
        self._show()

    def _show(self, caption: str = "") -> None:
        self.heading = f"The deck: {self._order}"
        self._felt.show(tuple(self._deck), self._by_name, caption)
        self.show_bars()
