"""A solitaire on the felt: the piles, the cards on their way, and the cascade after a win."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from textual import events
from textual.geometry import Offset, Region, Size

from cardgames.engine.cards import SUITS, Card, Rank
from cardgames.table.clock import Clock
from cardgames.table.turns.view import TurnView
from cardgames.ui.canvas import Canvas
from cardgames.ui.card_art import FACE, LIT, SHADE, draw_card, largest, rank_and_suit
from cardgames.ui.charts import draw_figure
from cardgames.ui.motion import Flight
from cardgames.ui.screens.table import TableFelt

from .position import Rules, View
from .rules import CELL, DRAW, HOME

CELL_KEYS, HOME_KEY = "asdf", "h"
_MOVE_FRAMES, _CASCADE_FRAMES, _HOPS_A_FRAME = 3, 500, 3
_ROWS_FOR_RANKS = 13
_SLIM = Size(7, 3)


class Pile(NamedTuple):
    """`place` is what a move calls it: `DRAW` for the stock, and nothing for the waste."""

    key: str
    place: str
    cards: tuple[Card | None, ...]
    mark: str = ""
    """What its outline shows while it is empty."""


def piles_of(game: View) -> list[Pile]:
    """From left to right."""
    stock = Pile("space", DRAW, (None,) * bool(game.stock), "again" if game.in_waste else "")
    cells = [Pile(key, CELL, cell) for key, cell in zip(CELL_KEYS, game.cells, strict=False)]
    mark = "" if cells else "K"
    homes = zip(game.foundations, SUITS, strict=True)
    return [
        *(cells or [stock, Pile("0", "", game.waste)]),
        *(Pile(str(n), str(n), column, mark) for n, column in enumerate(game.columns, 1)),
        *(Pile(HOME_KEY, HOME, cards[-2:], suit.symbol) for cards, suit in homes),
    ]


def _spots(felt: Size, game: View) -> Iterator[Region]:
    """Where each pile's first card goes. The columns have all the height, between the others."""
    slots = len(game.columns) + 2
    size = largest(felt.width // slots - (not game.cells), max(5, felt.height - _ROWS_FOR_RANKS))
    apart = min(felt.width // slots, size.width + 4)
    small = largest(size.width, felt.height // 4 - 1)
    small = small if small.width >= _SLIM.width else _SLIM
    step = min(small.height + 1, felt.height // 4)
    left = (felt.width - apart * (slots - 1) - size.width) // 2
    margin = min(left, size.width // 3)
    if game.cells:
        yield from (Region(left - margin, 1 + step * n, *small) for n in range(4))
    else:
        yield from (Region(left - margin, y, *size) for y in (1, size.height + 4))
    yield from (Region(left + apart * n, 1, *size) for n in range(1, slots - 1))
    right = left + apart * (slots - 1) + margin + size.width - small.width
    yield from (Region(right, 1 + step * n, *small) for n in range(4))


@lru_cache(maxsize=64)
def _spread(pile: Pile, spot: Region, bottom: int) -> list[Region]:
    """Where each card lies. In a long column the backs close up, and then ranks go two abreast."""
    cards, rows = pile.cards, bottom - spot.y
    if pile.place == HOME:
        return [spot] * len(cards)
    backs = cards.count(None)
    faces = len(cards) - backs
    step = 2 if spot.height > 7 and backs + 2 * faces + spot.height <= rows else 1
    back_rows = min(backs, max(1, rows - faces - 2))
    pairs = min(faces // 2, max(0, back_rows + faces - rows))
    places = [Offset(0, min(n, back_rows - 1)) for n in range(backs)]
    places += [Offset(n % 2 * (spot.width - 4), back_rows + n // 2) for n in range(2 * pairs)]
    places += [Offset(0, back_rows + pairs + step * n) for n in range(faces - 2 * pairs)]
    return [spot.translate(place).intersection(spot.grow((0, 0, rows, 0))) for place in places]


class SolitaireFelt(TableFelt[TurnView[Rules, View]]):
    """`held` is lit with the cards on it, and so are the `places` that it may go to."""

    held: Card | None = None
    places: frozenset[str] = frozenset()
    cursor: tuple[int, Card | None] | None = None
    """A pile, by its position, and a card of it."""
    touched: Callable[[int, Card | None, int], None] | None = None
    """Told the pile and the card that the mouse picked up, and the pile where it let go."""

    def __init__(self) -> None:
        super().__init__()
        self._flight = Flight(_MOVE_FRAMES, self.redraw)
        self.cascade = Flight(_CASCADE_FRAMES, self.redraw)
        self._trails, self._hops = Canvas(0, 0), iter(list[tuple[Card, Offset]]())
        self._lying: list[tuple[Region, int, Card | None]] = []
        self._starts: dict[Card | None, tuple[int, Offset]] = {}
        self._grip: tuple[int, Card | None, Offset] | None = None
        self._dragged, self._has_strayed = Offset(), False

    def move_cards(self, clock: Clock, is_won: bool) -> None:
        """From where they lie now to wherever the next view has them."""
        self._starts = {card: (pile, spot.offset) for spot, pile, card in reversed(self._lying)}
        self._flight.start(clock)
        if is_won:
            self._trails = Canvas(0, 0)
            self.cascade.start(clock)

    def is_lit(self, pile: Pile) -> bool:
        return pile.place in self.places and not (pile.place == CELL and pile.cards)

    def on_unmount(self) -> None:
        self._flight.land()
        self.cascade.land()

    def paint(self, canvas: Canvas) -> None:
        if not (self.view and (game := self.view.game)):
            return
        piles, spots = piles_of(game), list(_spots(canvas.region.size, game))
        if self.cascade.in_the_air and not self._flight.in_the_air and self._trails.width:
            self._paint_cascade(canvas, spots[-1].size)
            return
        self._lying, above = [], []
        for number, pile in enumerate(piles):  # First, so that on a short felt none covers a card.
            self._paint_label(canvas, number, pile, spots[number])
        for number, pile in enumerate(piles):
            above += self._paint_pile(canvas, number, pile, spots[number])
        if not game.cells:
            canvas.centre(spots[0].bottom, f"{game.stock} left", "print", spots[0])
        for at, size, card in above:
            draw_card(canvas, *at, size, card)
        if self.view.winners:
            self._paint_cheer(canvas)
        if self.cascade.in_the_air:
            self._trails = Canvas(canvas.width, canvas.height)
            self._hops = _bounces(spots[-4:], canvas.height)
            self._trails.paste(0, 0, canvas)

    def _paint_label(self, canvas: Canvas, number: int, pile: Pile, spot: Region) -> None:
        if pile.place == HOME and spot.y > 1 and not (self.cursor and self.cursor[0] == number):
            return
        is_lit = self.is_lit(pile)
        label = "Space" if pile.place == DRAW else pile.key
        label = f"▸{label}◂" if is_lit else label
        if self.cursor and self.cursor[0] == number:
            label, is_lit = f"▼ {label} ▼" if len(label) < 3 else label, True
        ink = "gold" if is_lit else "bright"
        canvas.write(spot.x + 1, spot.y - 1, label.center(spot.width - 1), ink)

    def _paint_pile(
        self, canvas: Canvas, number: int, pile: Pile, spot: Region
    ) -> list[tuple[Offset, Size, Card]]:
        """Returns its cards that are in the air or in the hand, to be drawn above the rest."""
        if not pile.cards or self._elsewhere(number, pile.cards[:1], spot.offset):
            canvas.frame(spot, "print")
            canvas.centre(spot.y + spot.height // 2, pile.mark, "print", spot)
        reach = canvas.height - spot.y if pile.place.isdigit() else spot.height
        self._lying.append((Region(*spot.offset, spot.width, reach), number, None))
        above, lit = [], self.held or (self.cursor and self.cursor[1])
        for depth, at in enumerate(_spread(pile, spot, canvas.height)):
            card = pile.cards[depth]
            self._lying.append((at, number, card))
            run, under = pile.cards[: depth + 1], len(pile.cards) - 1 - depth
            paper = LIT if lit and lit in run else SHADE if under % 2 else FACE
            if card and (elsewhere := self._elsewhere(number, run, at.offset)):
                above.append((elsewhere, spot.size, card))
            elif card and at.width < spot.width:
                ink = f"{card.suit.name.lower()} on {paper}"
                canvas.write(at.x + 1, at.y, rank_and_suit(card), ink)
            else:
                draw_card(canvas, at.x, at.y, spot.size, card, paper, covered=under > 0)
        return above

    def _elsewhere(self, pile: int, run: tuple[Card | None, ...], at: Offset) -> Offset | None:
        """Where the last card of `run` is, if it is being dragged or has yet to land."""
        if self._grip and self._dragged and self._grip[1] and self._grip[1] in run:
            return at + self._dragged
        came_from, start = self._starts.get(run[-1], (pile, at))
        is_flying = self._flight.in_the_air and came_from != pile
        return self._flight.between(start, at) if is_flying else None

    def _paint_cheer(self, canvas: Canvas) -> None:
        band = canvas.region.shrink((canvas.height // 3, canvas.width // 5) * 2)
        canvas.fill(band, " ", "gold")
        draw_figure(canvas, band.shrink((1, 1, 1, 1)), "YOU WIN!", "gold", self.has_halves)

    def _paint_cascade(self, canvas: Canvas, size: Size) -> None:
        for _, (card, at) in zip(range(_HOPS_A_FRAME), self._hops, strict=False):
            draw_card(self._trails, *at, size, card)
        canvas.paste(0, 0, self._trails)
        self._paint_cheer(canvas)

    # The mouse.

    def _under(self, at: Offset) -> tuple[int, Card | None] | None:
        return next(((p, card) for area, p, card in self._lying[::-1] if area.contains(*at)), None)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.cascade.land()
        if event.button == 1 and (under := self._under(event.offset)):
            self._grip, self._has_strayed = (*under, event.offset), False
            self.capture_mouse()
        self.redraw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._grip:
            self._dragged = event.offset - self._grip[2]
            self._has_strayed |= (self._under(event.offset) or (None,))[0] != self._grip[0]
            self.redraw()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        grip, self._grip, self._dragged = self._grip, None, Offset()
        self.release_mouse()
        under = self._under(event.offset)
        # A card that is dragged away and back again has not been clicked.
        if grip and self.touched and under and not (self._has_strayed and under[0] == grip[0]):
            self.touched(grip[0], grip[1], under[0])
        self.redraw()


def _bounces(homes: list[Region], floor: int) -> Iterator[tuple[Card, Offset]]:
    """Each card in turn leaps from its foundation and bounces away, leaving a trail."""
    chance = Random()
    for rank in reversed(Rank):
        for suit, home in zip(SUITS, homes, strict=True):
            x, y, fall = float(home.x), float(home.y), -floor * chance.uniform(0, 0.1)
            speed, lowest = home.x * chance.uniform(0.025, 0.06), floor - home.height
            while x > -home.width:
                yield Card(rank, suit), Offset(round(x), round(y))
                x, y, fall = x - speed, y + fall, fall + floor / 50
                if y > lowest:
                    y, fall = lowest, -0.75 * fall
