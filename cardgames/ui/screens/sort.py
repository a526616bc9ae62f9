"""The sort viewer: a whole deck as cards, by name, or before and after a shuffle."""

from itertools import groupby
from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Offset, Size

from cardgames.engine.cards import Card
from cardgames.engine.deck import SORT_NAMES, Deck, Sort, name_position, read_position
from cardgames.engine.errors import CardGamesError, EmptyDeck
from cardgames.storage.settings import MOTION
from cardgames.table.clock import Clock
from cardgames.table.deals import new_deal_number
from cardgames.table.grammar import count
from cardgames.table.scene import Page
from cardgames.ui.bars import Hint, KeyBar
from cardgames.ui.canvas import Canvas, Felt
from cardgames.ui.card_art import SIZES, TILE, draw_card
from cardgames.ui.keys import key, number_keys
from cardgames.ui.motion import Flight
from cardgames.ui.screens.base import BaseScreen

_ACROSS, _DOWN = 13, 4
_ACROSS_BY_VALUE = 19
"""Four ranks of four cards, and the gaps between them."""
_NAMES_DOWN, _NAME_WIDTH = 18, 26
_SORT_KEYS = {str(number): order for number, order in enumerate(Sort, 1)}
_SORT_HINTS = [
    Hint(number, f"By {order.replace('-reverse', ', reversed')}")
    for number, order in _SORT_KEYS.items()
]
_LONGEST_NUMBER = 9
_FRAMES = 5


class Spread(NamedTuple):
    """`marked` is an index into the cards. With a `before`, both decks are shown, as cards."""

    cards: tuple[Card, ...] = ()
    before: tuple[Card, ...] = ()
    by_name: bool = False
    marked: int = 0
    caption: str = ""
    by_value: bool = False

    @property
    def is_list(self) -> bool:
        return self.by_name and not self.before

    @property
    def grid(self) -> list[tuple[int, int]]:
        """Each card's column and row. Sorted by value, a gap parts the ranks."""
        if self.is_list:
            return [divmod(index, _NAMES_DOWN) for index in range(len(self.cards))]
        if not self.by_value:
            return [(index % _ACROSS, index // _ACROSS) for index in range(len(self.cards))]
        ranks = enumerate(groupby(self.cards, lambda card: card.rank))
        return [(n % 4 * 5 + at, n // 4) for n, (_, four) in ranks for at, _ in enumerate(four)]

    def neighbour(self, across: int, down: int) -> int:
        """The index of the card beside the marked one. A line's end leads on to the next line."""
        grid, along = self.grid, down if self.is_list else across
        if along or not grid:
            return max(0, min(self.marked + along, len(grid) - 1))
        column, row = grid[self.marked]
        place = column + across, row + down
        return grid.index(place) if place in grid else self.marked


class DeckFelt(Felt):
    def __init__(self) -> None:
        super().__init__()
        self.spread, self._flight = Spread(), Flight(_FRAMES, self.redraw)
        self._places: dict[Card, Offset] = {}
        """Where each card was last drawn."""
        self._starts = self._places

    def show(self, spread: Spread, clock: Clock | None) -> None:
        """With a `clock`, cards that have a new place travel to it."""
        self._flight.land()
        if clock and self._places and spread.cards != self.spread.cards:
            self._flight.start(clock)
        self.spread, self._starts, self._places = spread, self._places, {}
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        if self.spread.is_list:
            self._paint_names(canvas)
        else:
            self._paint_decks(canvas)

    def _paint_decks(self, canvas: Canvas) -> None:
        now, decks = self.spread, {"": self.spread}
        if now.before:
            decks = {"Before shuffling": now._replace(cards=now.before), "After shuffling": now}
        size = _largest(canvas.width, (canvas.height - 1) // len(decks) - bool(now.before))
        each = _DOWN * (size.height + 1) + bool(now.before)
        top = (canvas.height - each * len(decks) + 2) // 2
        canvas.centre(max(0, top - 2), now.caption, "bold")
        for y, (label, deck) in zip((top, top + each), decks.items(), strict=False):
            canvas.centre(y, label, "print")
            self._paint_deck(canvas, y + bool(label), size, deck)

    def _paint_deck(self, canvas: Canvas, top: int, size: Size, deck: Spread) -> None:
        steps = (_ACROSS_BY_VALUE if deck.by_value else _ACROSS) - 1
        step = min(size.width + 1, (canvas.width - size.width) // steps)
        left = (canvas.width - size.width - step * steps) // 2
        travels = self._flight.in_the_air and deck is self.spread
        for index, (card, (column, row)) in enumerate(zip(deck.cards, deck.grid, strict=True)):
            x, y = place = Offset(left + column * step, top + row * (size.height + 1))
            if travels:
                place = self._flight.between(self._starts.get(card, place), place)
            self._places[card] = place
            draw_card(canvas, *place, size, card, covered=step < size.width)
            if index == deck.marked and not travels:
                mark = f"↑{index + 1}".center(min(step, size.width))
                canvas.write(x, y + size.height, mark, "gold")

    def _paint_names(self, canvas: Canvas) -> None:
        left, top = (canvas.width - 3 * _NAME_WIDTH) // 2, (canvas.height - _NAMES_DOWN) // 2 + 1
        canvas.centre(max(0, top - 2), self.spread.caption, "bold")
        for index, (column, row) in enumerate(self.spread.grid):
            card = self.spread.cards[index]
            marked, y = index == self.spread.marked, top + row
            number = f"{index + 1:>2}{'▸' if marked else ' '}"
            x = canvas.write(left + column * _NAME_WIDTH, y, number, "gold" if marked else "print")
            x = canvas.write(x, y, f" {card.suit.symbol} ", card.suit.name.lower())
            canvas.write(x + 1, y, str(card), "gold" if marked else "")


def _largest(width: int, height: int) -> Size:
    """Each row has a line under it, for the mark. Cards with pips may overlap a little."""
    for size in SIZES:
        step = size.width - 2 if size.height > 5 else size.width + 1
        if size.width + step * (_ACROSS - 1) <= width and _DOWN * (size.height + 1) <= height:
            return size
    return TILE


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
        self._sort: Sort | None = None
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
            self._sort = order
            self._rearranged(SORT_NAMES[order])

    def action_shuffle(self) -> None:
        """A whole deck starts from new-deck order, so that its deal number holds."""
        before = tuple(self._deck)
        number, whole = new_deal_number(), len(self._deck) == len(Deck())
        if whole:
            self._deck = Deck()
        self._deck.shuffle(number)
        self._sort = None
        self._rearranged(f"Shuffled, deal {number}" if whole else "Shuffled", before)

    def action_reset(self) -> None:
        self._deck, self._sort = Deck(), None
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
        self._index = self._felt.spread.neighbour(across, down)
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
        by_value = self._sort in (Sort.VALUE, Sort.VALUE_REVERSE)
        spread = Spread(tuple(self._deck), before, self._by_name, self._index, caption, by_value)
        self._felt.show(spread, self.app.clock if self.app.user.settings[MOTION] else None)
        self._sorts.show(_SORT_HINTS if self._typed is None else [])
        self.show_bars()
