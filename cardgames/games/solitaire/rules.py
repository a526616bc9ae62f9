"""The rules of Klondike and FreeCell.

A move is `draw`, or a card and its place: a column (`7S:5`), home (`AD:F`) or a cell (`KH:C`).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cardgames.engine.cards import NEW_DECK, SUITS, Card, Rank, plain_code
from cardgames.engine.errors import BadValue, IllegalMove, quoted

DRAW, HOME, CELL = "draw", "F", "C"
LAST_DEAL_NUMBER = 2**31 - 1

Pile = tuple[Card, ...]
"""Cards from the bottom to the top."""

# A card's foundation. In this order the colours alternate.
_SUIT = {card: SUITS.index(card.suit) for card in NEW_DECK}
_CODES = {card.code for card in NEW_DECK}


def klondike(cards: Sequence[Card], draw: int = 1) -> "Layout":
    dealt = iter(cards)
    rows = [{column: next(dealt) for column in range(row, 7)} for row in range(7)]
    columns = tuple(tuple(row[n] for row in rows if n in row) for n in range(7))
    return Layout(columns, hidden=tuple(range(7)), stock=tuple(dealt)[::-1], draw=draw)


def freecell(cards: Sequence[Card]) -> "Layout":
    return Layout(tuple(tuple(cards[n::8]) for n in range(8)), hidden=(0,) * 8, cells=((),) * 4)


def numbered_deal(number: int) -> list[Card]:
    """The cards of one of Microsoft's FreeCell deals, in the order dealt."""
    if not 1 <= number <= LAST_DEAL_NUMBER:
        raise BadValue(f"FreeCell deals are numbered from 1 to {LAST_DEAL_NUMBER:,}.")
    deck, cards = sorted(NEW_DECK, key=lambda card: card.rank), []
    while deck:
        number = (214013 * number + 2531011) % 2**31
        at = number // 65536 % len(deck)
        deck[at], deck[-1] = deck[-1], deck[at]
        cards.append(deck.pop())
    return cards


def move_for(card: Card, place: str) -> str:
    return f"{card.code}:{place}"


def builds_on(card: Card, under: Card) -> bool:
    return card.rank + 1 == under.rank and (_SUIT[card] + _SUIT[under]) % 2 == 1


def highest_safe_rank(suit: int, heights: Sequence[int]) -> int:
    """The rank up to which a suit can go home and never be missed, given the foundations' heights.

    A card is of use in a column only to hold others. At this rank or below, every card that
    could lie on it, or on those, is home or can go there instead: the other colour is at most two
    ranks behind, and the other suit of its own colour three.
    """
    return min(heights[suit - 1] + 2, heights[suit - 2] + 3, heights[suit - 3] + 2)


@dataclass(frozen=True)
class Layout:
    """Where every card lies. Only FreeCell has cells, and only Klondike a stock."""

    columns: tuple[Pile, ...]
    hidden: tuple[int, ...]
    """How many cards of each column are face down."""
    foundations: tuple[Pile, ...] = ((),) * 4
    """In the order of `SUITS`."""
    cells: tuple[Pile, ...] = ()
    stock: Pile = ()
    waste: Pile = ()
    draw: int = 1
    stock_seen: bool = False
    """Whether the waste has been turned over, so that the player knows the stock."""

    @property
    def is_freecell(self) -> bool:
        return bool(self.cells)

    @property
    def cards_home(self) -> int:
        return sum(map(len, self.foundations))

    @property
    def is_won(self) -> bool:
        return self.cards_home == len(NEW_DECK)

    def is_home(self, card: Card) -> bool:
        return card.rank <= len(self.foundations[_SUIT[card]])

    def is_next_home(self, card: Card) -> bool:
        return card.rank == len(self.foundations[_SUIT[card]]) + 1

    def is_spare(self, card: Card) -> bool:
        """Whether no column can need this card any more."""
        return card.rank <= highest_safe_rank(_SUIT[card], [*map(len, self.foundations)])

    def is_safe(self, card: Card) -> bool:
        return self.is_next_home(card) and self.is_spare(card)

    # What may move, and where.

    @cached_property
    def runs(self) -> dict[Card, Pile]:
        """Each card that may be picked up, with the run that it heads."""
        runs: dict[Card, Pile] = {}
        for column, hidden in zip(self.columns, self.hidden, strict=True):
            for at in reversed(range(hidden, len(column))):
                runs[column[at]] = column[at:]
                if not builds_on(column[at], column[at - 1]):
                    break
        others = self.cells if self.is_freecell else (self.waste, *self.foundations)
        return runs | {pile[-1]: pile[-1:] for pile in others if pile}

    def places_for(self, run: Pile) -> list[str]:
        card = run[0]
        places = [HOME] if len(run) == 1 and self.is_next_home(card) else []
        for number, column in enumerate(self.columns, 1):
            if self._fits(card, column) and len(run) <= self._longest_run_to(column):
                places.append(str(number))
        if len(run) == 1 and () in self.cells and run not in self.cells:
            places.append(CELL)
        return places

    def _fits(self, card: Card, column: Pile) -> bool:
        return builds_on(card, column[-1]) if column else self.is_freecell or card.rank is Rank.KING

    def _longest_run_to(self, column: Pile) -> int:
        if not self.is_freecell:
            return len(Rank)
        return (self.cells.count(()) + 1) << (self.columns.count(()) - (not column))

    @cached_property
    def card_moves(self) -> list[tuple[Pile, str]]:
        """Each run that can move, with each place that it may go to."""
        runs = () if self.is_won else self.runs.values()
        return [(run, place) for run in runs for place in self.places_for(run)]

    def legal_moves(self) -> tuple[str, ...]:
        moves = tuple(move_for(run[0], place) for run, place in self.card_moves)
        return (*moves, DRAW) if self.stock or self.waste else moves

    # Moves.

    def play(self, move: str) -> "Layout":
        move = plain_move(move)
        if self.is_won:
            raise IllegalMove("The game is won.")
        if move == DRAW:
            return self._drawn()
        card, place = Card.parse(move[:2]), move[3:]
        run = self.runs.get(card)
        if run is None:
            raise IllegalMove(self._why_held(card))
        if place not in self.places_for(run):
            raise IllegalMove(self._why_refused(run, place))
        return self.moved(run, place)

    def _drawn(self) -> "Layout":
        if self.stock:
            turned = self.stock[-self.draw :][::-1]
            return replace(self, stock=self.stock[: -self.draw], waste=self.waste + turned)
        if self.waste:
            return replace(self, stock=self.waste[::-1], waste=(), stock_seen=True)
        raise IllegalMove("There is nothing to draw.")

    def moved(self, run: Pile, place: str) -> "Layout":
        """For one of the `card_moves`."""

        def lifted(*piles: Pile) -> list[Pile]:
            return [pile[: -len(run)] if pile and pile[-1] is run[-1] else pile for pile in piles]

        columns, cells = lifted(*self.columns), lifted(*self.cells)
        waste, *homes = lifted(self.waste, *self.foundations)
        if place == HOME:
            homes[_SUIT[run[0]]] += run
        elif place == CELL:
            cells[cells.index(())] = run
        else:
            columns[int(place) - 1] += run
        hidden = [n and min(n, len(pile) - 1) for n, pile in zip(self.hidden, columns, strict=True)]
        piles = tuple(columns), tuple(hidden), tuple(homes), tuple(cells)
        return Layout(*piles, self.stock, waste, self.draw, self.stock_seen)

    def _why_held(self, card: Card) -> str:
        if self.is_home(card) and self.is_freecell:
            return "A card does not come back from its foundation."
        if self.is_freecell:
            return f"The cards on the {card} do not make a run with it."
        # The same words for every such card, or they would tell where a face-down one lies.
        return f"The {card} is covered or face down."

    def _why_refused(self, run: Pile, place: str) -> str:
        card = run[0]
        if place.isdigit():
            return self._why_not_to_column(run, int(place))
        if place == CELL and not self.is_freecell:
            return "Klondike has no free cells."
        if self.is_home(card) or (place == CELL and run in self.cells):
            return f"The {card} is already {'home' if place == HOME else 'in a cell'}."
        if len(run) > 1:
            return f"The {card} has cards on it, and only a single card may go there."
        if place == CELL:
            return "All four cells are full."
        needed = Card(Rank(len(self.foundations[_SUIT[card]]) + 1), card.suit)
        return f"The {needed} must go home before the {card}."

    def _why_not_to_column(self, run: Pile, number: int) -> str:
        if not 1 <= number <= len(self.columns):
            return f"The columns are numbered from 1 to {len(self.columns)}."
        card, column = run[0], self.columns[number - 1]
        if card in column:
            return f"The {card} is already in column {number}."
        if self._fits(card, column):
            most = self._longest_run_to(column)
            return f"That run has {len(run)} cards, and there is room to move only {most}."
        if not column:
            return "Only a King may go to an empty column."
        return f"The {card} does not go on the {column[-1]}: build down, in alternating colours."

    def through_the_stock(self) -> Iterator["Layout"]:
        """This layout, and then each new one that drawing again and again brings."""
        layout, sizes = self, set()
        while len(layout.waste) not in sizes:
            yield layout
            sizes.add(len(layout.waste))
            layout = layout._drawn() if layout.stock or layout.waste else layout


def plain_move(typed: str) -> str:
    """Bring a typed move to its one spelling."""
    if typed.strip().lower() == DRAW:
        return DRAW
    code, _, place = (part.strip() for part in typed.upper().partition(":"))
    if plain_code(code) not in _CODES or place not in (HOME, CELL, *"0123456789"):
        raise IllegalMove(
            f"{quoted(typed)} is not a move: give draw, or a card and where it goes, "
            "as in 7S:5 for a column, AD:F for its foundation or KH:C for a free cell."
        )
    return f"{plain_code(code)}:{place}"
