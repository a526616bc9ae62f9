"""A slap table: the stocks at the sides, the pile between them, and the end of a game."""

from collections.abc import Mapping
from itertools import pairwise
from statistics import median

from rich.cells import cell_len
from textual.geometry import Offset, Region, Size

from cardgames.table.clock import GUESS_MS, Clock
from cardgames.table.grammar import count
from cardgames.table.words import subject
from cardgames.ui.canvas import Canvas, fit, inks, wrap
from cardgames.ui.card_art import (
    BOLD_SIZES,
    draw_bold_card,
    draw_card,
    draw_stack,
    largest,
    rank_and_suit,
)
from cardgames.ui.charts import draw_figure, draw_histogram
from cardgames.ui.look import stylesheet
from cardgames.ui.motion import Flight
from cardgames.ui.screens.table import Banner, TableFelt

from .matches import MOST_SEATS
from .rules import SlapView
from .tally import Moment, Moments, Summary
from .view import DrillView, TableView
from .words import (
    debt_note,
    headline,
    piles_note,
    race_times,
    seat_note,
    seat_state,
    under_note,
    what_to_snap,
)

Part = tuple[str, str]
"""Words, and their ink."""

_DECK = 52
_WIDEST = 26
_LINES = 9  # All but the stock, when they go above and below it.
_SMALL_STOCK = Size(5, 3)
_SMALL_SEAT_ROWS = 7
_CORNERS = 4
_CARDS_THAT_TIMES_STAY = 3
_WIDTH, _NAME, _COLUMN = 90, 18, 13
_SIDE, _WIDEST_SIDE = 20, 32
_CALL_ROWS = (9, 6, 4, 1)
_UNDER_ROWS = 2  # The pile's size, and whose turn it is.
_SWEEP_FRAMES = 9
_SWEPT = Size(7, 5)
_GUESS = f"Under {GUESS_MS} ms is a guess, and never a best."


class SlapFelt(TableFelt[TableView]):
    """Nothing here marks a match: spotting it is the game. The history gives it only views."""

    # Its own, because the history draws this felt without its screen.
    DEFAULT_CSS = stylesheet("slap").read_text(encoding="utf-8")
    COMPONENT_CLASSES = inks("heading quiet bar key tie") | {
        ink for seat in range(1, MOST_SEATS + 1) for ink in inks(f"seat-{seat} gauge-{seat}")
    }
    seat_keys: Mapping[int, str] = {}
    """Each seat's keys, where two share the keyboard."""
    teaches = False
    """Whether to say above the pile what a match is."""
    awaited = ""
    """What a rematch waits for."""

    def __init__(self) -> None:
        super().__init__()
        self.moments, self.summary = Moments(), Summary()
        self._flight = Flight(_SWEEP_FRAMES, self.redraw)
        self._taker = 0

    def pile_to(self, seat: int, clock: Clock) -> None:
        self._taker = seat
        self._flight.start(clock)

    def on_unmount(self) -> None:
        self._flight.land()

    def show(self, view: TableView, my_seat: int | None, banner: Banner) -> None:
        if not view.in_play or (view.game and view.game.pile):  # Nothing may cover a new card.
            self._flight.land()
        super().show(view, my_seat, banner)

    def paint(self, canvas: Canvas) -> None:
        view = self.view
        if view is None or view.game is None or (view.game.winner and not view.game.placed):
            self.paint_banner(canvas, canvas.height // 2)
        elif view.drill and view.drill.is_over:
            self._paint_drill_result(canvas, view.drill)
        elif view.game.winner and not view.drill:
            self._paint_ending(canvas, view, view.game)
        else:
            self._paint_table(canvas, view, view.game)

    # In play.

    def _paint_table(self, canvas: Canvas, view: TableView, game: SlapView) -> None:
        size, call_rows = _fit(canvas)
        width = max(3 * _step(size) + 1, min(canvas.width - 2 * _SIDE, 54))
        height = call_rows + size.height + _UNDER_ROWS
        top = max(0, canvas.height - height) // 2
        middle = Region((canvas.width - width) // 2, top, width, height)
        call, below = middle.split_horizontal(call_rows)
        moment = self.moments.now
        if moment and moment.cards:
            canvas.fill(middle.shrink((0, 0, 1, 0)), " ", moment.ink)
            for slot, card in zip(_slots(below, size, view), moment.cards[::-1], strict=False):
                if card:
                    draw_bold_card(canvas, *slot, size, card)
        else:
            _paint_pile(canvas, below, size, view, game)
        if moment:
            self._paint_moment(canvas, call, moment)
        else:
            self._paint_advice(canvas, call, view, game)
        line = min(middle.bottom, canvas.height - 1)
        rows = line if view.rules.seats > _CORNERS else canvas.height  # The banner may be wide.
        between = Region(middle.x, 0, middle.width, rows)
        stocks = {} if view.drill else self._paint_seats(canvas, between, view, game)
        self.paint_banner(canvas, line)
        if self._flight.in_the_air and self._taker in stocks:
            self._paint_sweep(canvas, Offset(canvas.width // 2, below.y + size.height // 2), stocks)

    def _paint_seats(
        self, canvas: Canvas, middle: Region, view: TableView, game: SlapView
    ) -> dict[int, Offset]:
        side = min(middle.x, _WIDEST_SIDE)
        left, right = (Region(x, 0, side, middle.height) for x in (middle.x - side, middle.right))
        areas = corners(left, right, view.rules.seats, self.my_seat or 1)
        return {
            seat: self._paint_seat(canvas, areas[seat], view, game, seat)
            for seat in view.seats_dealt_in
        }

    def _paint_seat(
        self, canvas: Canvas, area: Region, view: TableView, game: SlapView, seat: int
    ) -> Offset:
        """Return the middle of its stock."""
        held, own, state = game.stocks[seat - 1], f"seat-{seat}", seat_state(view, seat)
        time = _recent_times(view, game).get(seat)
        was_fastest = view.last_race and view.last_race.seat == seat
        cards, piles = (count(held, "card"), "bold"), (piles_note(view, seat), "print")
        timed = (f" {time} " if time else "", own if was_fastest else "key")
        holdup = (f" {state} " if state and len(state) + 2 <= area.width else state, "lose")
        notes = [(self.seat_keys.get(seat, ""), "bold"), (seat_note(view, seat), "print")]
        if view.rules.seats > _CORNERS and area.height < _SMALL_SEAT_ROWS:
            box = stock = area.shrink((0, 1, 0, 1))
            won = count(game.scores[seat - 1], "pile") if view.rules.first_to else ""
            _draw_in_words(canvas, area, [cards, (won, "print"), holdup, timed, *notes])
        else:
            box, stock = _draw_stock(
                canvas, area, seat, held, [cards, piles, timed], [holdup, *notes]
            )
        name, ink = str(subject(view, seat, self.my_seat)), "print" if seat in game.out else own
        _draw_name(canvas, box, name, ink, game.turn == seat and not view.paused)
        return Offset(stock.x + stock.width // 2, stock.y + stock.height // 2)

    def _paint_sweep(self, canvas: Canvas, pile: Offset, stocks: Mapping[int, Offset]) -> None:
        corner = Offset(_SWEPT.width // 2, _SWEPT.height // 2)
        for behind in (2, 1, 0):
            at = self._flight.between(pile, stocks[self._taker], behind) - corner
            draw_card(canvas, *at, _SWEPT, None)

    def _paint_moment(self, canvas: Canvas, area: Region, moment: Moment) -> None:
        gap = int(area.height > 4)
        if moment.word and area.height > 1:
            canvas.fill(area.shrink((0, 0, gap, 0)), " ", moment.ink)
            letters = area.shrink((0, 1, 1 + gap, 1))
            draw_figure(canvas, letters, moment.word, moment.ink, self.has_halves)
        canvas.centre(area.bottom - 1 - gap, f" {moment.caption} ", moment.ink, area)

    def _paint_advice(self, canvas: Canvas, area: Region, view: TableView, game: SlapView) -> None:
        y = max(area.y, area.bottom - 2)
        if debt := debt_note(game):
            canvas.centre(y, f" {debt} ", f"seat-{game.turn}" if game.turn else "gold", area)
        elif self.teaches and area.height >= 4:
            canvas.centre(y, what_to_snap(view), "print", area)

    # Afterwards.

    def _paint_drill_result(self, canvas: Canvas, drill: DrillView) -> None:
        chart = Region(canvas.width // 2 - 25, max(0, canvas.height // 2 - 7), 50, 10)
        draw_histogram(canvas, chart, "Your reactions, in ms", drill.times)
        self.paint_banner(canvas, chart.bottom + 1)
        canvas.centre_parts(chart.bottom + 3, self._new_best())
        if min(drill.times) < GUESS_MS:
            canvas.centre(chart.bottom + 4, _GUESS, "print")

    def _paint_ending(self, canvas: Canvas, view: TableView, game: SlapView) -> None:
        summary = self.summary
        awaited = wrap(self.awaited, canvas.width - 2)
        partly = summary.reactions and not summary.whole
        lines = [
            [("The times are since you carried on.", "print")] if partly else [],
            self._new_best(),
            [(_GUESS, "print")] if summary.guessed else [],
            *([(text, "bold")] for text in (summary.advice, *awaited) if text),
        ]
        lines = [line for line in lines if line]
        step = 2 if canvas.height >= 24 else 1
        above = canvas.region.shrink((0, 0, step * len(lines) + 1, 0))
        y = self._paint_figures(canvas, self._paint_winner(canvas, above, view, game), view, game)
        for row, line in enumerate(lines):
            canvas.centre_parts(y + 1 + step * row, line)

    def _paint_winner(self, canvas: Canvas, area: Region, view: TableView, game: SlapView) -> int:
        """Leave room for the figures, and return their first row."""
        winner, my_seat, table_rows = game.winner or 1, self.my_seat, view.rules.seats + 1
        tall = next((rows for rows in (10, 7, 4) if rows + table_rows <= area.height), 1)
        gap = int(area.height > tall + table_rows)
        top = area.y + max(0, area.height - tall - gap - table_rows) // 2
        width = min(area.width - 4, _WIDTH)
        panel, ink = Region((area.width - width) // 2, top, width, tall), f"seat-{winner}"
        canvas.fill(panel, " ", ink)
        word = "YOU WIN!" if winner == my_seat else "GOOD GAME" if my_seat else "WINNER!"
        padding = int(tall >= 10)
        if tall > 1:
            letters = panel.shrink((int(tall >= 7), 0, 1 + padding, 0))
            draw_figure(canvas, letters, word, ink, self.has_halves)
        caption = [*_last_call(self.moments.in_full, ink), (headline(view, my_seat).text, ink)]
        canvas.centre_parts(panel.bottom - 1 - padding, caption, panel)
        return panel.bottom + gap

    def _paint_figures(self, canvas: Canvas, y: int, view: TableView, game: SlapView) -> int:
        """Return the row after them."""
        moment, reactions = self.moments.in_full, self.summary.reactions
        last_race = _recent_times(view, game) if moment and moment.word else {}
        headings = ["Piles taken", *(["Last race"] if last_race else [])]
        headings += ["Best", "Median"] if reactions else []
        x = (canvas.width - _NAME - _COLUMN * len(headings)) // 2
        canvas.write(x + _NAME, y, _columns(headings), "print")
        seats = sorted(view.seats_dealt_in, key=lambda n: (n != game.winner, -game.scores[n - 1]))
        for row, seat in enumerate(seats, y + 1):
            cells = [f"{game.scores[seat - 1]:,}"]
            if last_race:
                cells.append(last_race.get(seat, ""))
            if times := reactions.get(seat):
                cells += [f"{min(times):,} ms", f"{median(times):,.0f} ms"]
            plate = Region(x, row, _NAME, 1)
            _draw_name(canvas, plate, str(subject(view, seat, self.my_seat)), f"seat-{seat}", False)
            canvas.write(plate.right, row, _columns(cells), "bold")
        return y + view.rules.seats + 1

    def _new_best(self) -> list[Part]:
        best = self.summary.new_best
        return [(f" * New personal best: {best:,} ms! * ", "win")] if best else []


def _fit(canvas: Canvas) -> tuple[Size, int]:
    """The cards' size, and the rows above them. A banner is worth a slightly shorter card."""
    room = canvas.height - _UNDER_ROWS
    wide = [size for size in BOLD_SIZES if 3 * _step(size) + 1 + 2 * _SIDE <= canvas.width]
    for least in (4, 1):
        for size in wide:
            if size.height + least <= room:
                return size, next(rows for rows in _CALL_ROWS if size.height + rows <= room)
    return largest(canvas.width, room - 1), 1


def _step(size: Size) -> int:
    return size.width + max(1, size.width // 12)


def _slots(area: Region, size: Size, view: TableView) -> list[Offset]:
    """The top card's first. It always lands in the same place, so the eye need not hunt for it."""
    showing, step = view.rules.showing, _step(size)
    x = area.x + (area.width - size.width + step * (showing - 1)) // 2
    return [Offset(x - depth * step, area.y) for depth in range(showing)]


def _paint_pile(canvas: Canvas, area: Region, size: Size, view: TableView, game: SlapView) -> None:
    for depth, slot in enumerate(_slots(area, size, view)):
        if depth < len(game.top):
            draw_bold_card(canvas, *slot, size, game.top[-1 - depth])
        else:
            draw_stack(canvas, *slot, size, max(0, game.pile - depth))
    parts = [(f"Pile: {count(game.pile, 'card')}", "print")]
    if under := under_note(view):
        parts += [(" ", ""), (f" {under} ", "lose")]
    canvas.centre_parts(area.y + size.height, parts, area)


def corners(left: Region, right: Region, seats: int, near: int) -> dict[int, Region]:
    """Play goes clockwise from the `near` seat, which is on the left."""
    each_side = (seats + 1) // 2
    areas = [*reversed(_rows(left, each_side)), *_rows(right, each_side)][:seats]
    return {(near - 1 + step) % seats + 1: area for step, area in enumerate(areas)}


def _rows(side: Region, rows: int) -> list[Region]:
    edges = [side.y + side.height * row // rows for row in range(rows + 1)]
    return [Region(side.x, top, side.width, bottom - top) for top, bottom in pairwise(edges)]


def _recent_times(view: TableView, game: SlapView) -> dict[int, str]:
    """Those of the last race, for a few cards, unless a later match went unanswered."""
    if not (view.last_race and view.last_race.claims):
        return {}
    since = game.placed - view.last_race.claims[0].card
    is_stale = since >= _CARDS_THAT_TIMES_STAY or (since and game.settled)
    return {} if is_stale else race_times(view.last_race)


def _draw_stock(
    canvas: Canvas, area: Region, seat: int, held: int, figures: list[Part], notes: list[Part]
) -> tuple[Region, Region]:
    """Return where the seat's name goes, and where its stock is."""
    width, roomy = min(area.width - 2, _WIDEST), area.height >= _LINES + 5
    size = largest(width, area.height - _LINES - 1) if roomy else _SMALL_STOCK
    height = size.height + (_LINES if roomy else 4)
    top = area.y + max(0, area.height - height + 1) // 2
    box = Region(area.x + (area.width - width) // 2, top, width, height)
    if roomy:
        stock = Region(box.x + (width - size.width) // 2, top + 2, *size)
        notes = [*figures, *notes]
    else:
        stock = Region(box.x, top + 1, *size)
        for y, (text, ink) in enumerate(figures, stock.y):
            canvas.centre(y, text, ink, box.split_vertical(size.width)[1])
    draw_stack(canvas, stock.x, stock.y, size, held)
    gauge = stock.bottom + (roomy and area.height > height + 1)
    canvas.write(box.x, gauge, _gauge(held, width), f"gauge-{seat}")
    filled = [note for note in notes if note[0]]
    for y, (text, ink) in zip(range(gauge + 1, area.bottom), filled, strict=False):
        canvas.centre(y, text, ink, area)
    return box, stock


def _draw_in_words(canvas: Canvas, area: Region, parts: list[Part]) -> None:
    """With no room for a stock. What matters least is last, since it may not fit."""
    rows: list[list[Part]] = []
    for part in [(text.strip(), ink) for text, ink in parts if text]:
        if rows and sum(cell_len(text) for text, _ in (*rows[-1], part)) < area.width - 2:
            rows[-1] += [(" ", ""), part]
        else:
            rows.append([part])
    for y, row in zip(range(area.y + 1, area.bottom), rows, strict=False):
        canvas.centre_parts(y, row, area)


def _draw_name(canvas: Canvas, box: Region, name: str, ink: str, to_move: bool) -> None:
    name = fit(name, box.width - 2 * to_move)
    marked = f"▸ {name} ◂" if cell_len(name) + 4 <= box.width else f"▸ {name}"
    canvas.write(box.x, box.y, " " * box.width, ink)
    canvas.centre(box.y, marked if to_move else name, ink, box)


def _gauge(held: int, width: int) -> str:
    """Full is the whole deck. Even one card shows."""
    return ("█" * -(-held * width // _DECK)).ljust(width, "·")[:width]


def _last_call(moment: Moment | None, paper: str) -> list[Part]:
    """The snap that ended the game, whose own banner there was no time to show."""
    if not (moment and moment.word):
        return []
    cards = [(f" {rank_and_suit(card)} ", card.suit.name.lower()) for card in moment.cards if card]
    parts = [(f" {moment.word} ", moment.ink), *cards]
    return [each for part in parts for each in (part, (" ", paper))] + [(" ", paper)]


def _columns(cells: list[str]) -> str:
    return "".join(cell.rjust(_COLUMN) for cell in cells)
