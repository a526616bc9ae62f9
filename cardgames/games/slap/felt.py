"""A slap table: the stocks at the sides, the pile between them, and the end of a game."""

from collections.abc import Iterator, Mapping
from statistics import median

from rich.cells import cell_len
from textual.geometry import Offset, Region, Size

from cardgames.table.clock import GUESS_MS, Clock
from cardgames.table.grammar import count
from cardgames.table.scene import Result, Seat, Tone
from cardgames.table.words import subject
from cardgames.ui.canvas import Canvas, inks, wrap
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
from cardgames.ui.plates import draw_plate, marked, seat_ink
from cardgames.ui.scene.scores import draw_confetti, draw_result
from cardgames.ui.screens.table import Banner, TableFelt

from . import words
from .matches import MOST_SEATS
from .rules import SlapView
from .scene import standings
from .tally import Moment, Moments, Summary
from .view import DrillView, TableView

Part = tuple[str, str]
"""Words, and their ink."""

_DECK = 52
_WIDEST = 26
_STOCK_ROWS = 3
_CORNERS = 4
_CARDS_THAT_TIMES_STAY = 3
_SIDE, _WIDEST_SIDE = 20, 32
_CALL_ROWS = (9, 6, 4, 1)
_UNDER_ROWS = 2  # The pile's size, and whose turn it is.
_SWEEP_FRAMES, _CONFETTI_FRAMES = 5, 60
_SWEPT = Size(7, 5)
_GUESS = f"Under {GUESS_MS} ms is a guess, and never a best."


class SlapFelt(TableFelt[TableView]):
    """Nothing here marks a match: spotting it is the game. The history gives it only views."""

    # Its own, because the history draws this felt without its screen.
    DEFAULT_CSS = stylesheet("slap").read_text(encoding="utf-8")
    COMPONENT_CLASSES = inks("heading quiet bar key tie") | {
        f"ink--gauge-{seat}" for seat in range(1, MOST_SEATS + 1)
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
        self.confetti = Flight(_CONFETTI_FRAMES, self.redraw)
        self._taker = 0

    def pile_to(self, seat: int, clock: Clock) -> None:
        self._taker = seat
        self._flight.start(clock)

    def show(self, view: TableView, my_seat: int | None, banner: Banner) -> None:
        if not view.in_play or (view.game and view.game.pile):  # Nothing may cover a new card.
            self._flight.land()
        if view.in_play:
            self.confetti.land()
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
        size, call_rows = _fit(canvas, view.rules.showing)
        width = max(view.rules.showing * _step(size) + 1, min(canvas.width - 2 * _SIDE, 54))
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
        areas = _round_the_pile(left, right, view.rules.seats, self.my_seat or 1)
        return {
            seat: self._paint_seat(canvas, areas[seat], view, game, seat)
            for seat in view.seats_dealt_in
        }

    def _paint_seat(
        self, canvas: Canvas, area: Region, view: TableView, game: SlapView, seat: int
    ) -> Offset:
        """Return the middle of its stock."""
        held, state = game.stocks[seat - 1], words.seat_state(view, seat)
        time = _recent_times(view, game).get(seat)
        was_fastest = view.last_race and view.last_race.seat == seat
        notes = [
            (f" {time} " if time else "", seat_ink(seat) if was_fastest else "key"),
            (f" {state} " if state and len(state) + 2 <= area.width else state, "lose"),
            (words.piles_note(view, seat), "bold"),
            (self.seat_keys.get(seat, ""), "bold"),
            (words.seat_note(view, seat), "print"),
        ]
        width = min(area.width - 2, _WIDEST)
        # The pile is what to look at, so no stock is taller than its cards.
        rows = min(area.height - 2 - min(4, area.height // 3), _fit(canvas, 2)[0].height - 2)
        size = largest(width, rows) if rows >= _STOCK_ROWS else Size(0, 0)
        gap = int(area.height >= size.height + 8)
        x = area.x + (area.width - width) // 2
        y = area.y + max(0, area.height - size.height - 2 * gap - 4) // 2
        name = marked(str(subject(view, seat, self.my_seat)), seat in view.computers)
        star = "★" if standings(view).get(seat) == 1 else ""
        to_move = game.turn == seat and not view.paused
        draw_plate(canvas, x, y, seat, name, star, width=width, to_move=to_move)
        stock = Region(x + (width - size.width) // 2, y + 1 + gap, *size)
        if size:
            draw_stack(canvas, stock.x, stock.y, size, held)
        y, cards = stock.bottom + gap, f"{count(held, 'card') if held else 'no cards':>9}"
        x = canvas.write(x, y, _gauge(held, width - len(cards)), f"gauge-{seat}")
        canvas.write(x, y, cards, "bold")
        _draw_notes(canvas, area.shrink((y + 1 - area.y, 0, 0, 0)), notes)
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
        if debt := words.debt_note(game):
            canvas.centre(y, f" {debt} ", seat_ink(game.turn) if game.turn else "gold", area)
        elif self.teaches and area.height >= 4:
            canvas.centre(y, words.what_to_snap(view), "print", area)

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
        winner, text = game.winner or 1, words.headline(view, self.my_seat).text
        lines = [
            [*_last_call(self.moments.in_full), (text, "bright")],
            [("The times are since you carried on.", "print")] if partly else [],
            self._new_best(),
            [(_GUESS, "print")] if summary.guessed else [],
            *([(text, "bold")] for text in (summary.advice, *awaited) if text),
        ]
        lines = [line for line in lines if line]
        step = 2 if canvas.height >= 24 else 1
        above = canvas.region.shrink((0, 0, step * len(lines), 0))
        seats = {seat.name: seat for seat in self._ranking(view, game)}
        result = Result(text, Tone.WIN, (winner,), ends_game=True)
        draw_result(canvas, above, result, seats, self.my_seat or 0, self.has_halves)
        for row, line in enumerate(lines):
            canvas.centre_parts(above.bottom - 1 + step * row, line)
        if self.confetti.in_the_air:
            draw_confetti(canvas, self.confetti.progress)

    def _ranking(self, view: TableView, game: SlapView) -> Iterator[Seat]:
        moment = self.moments.in_full
        last_race = _recent_times(view, game) if moment and moment.word else {}
        for seat, rank in standings(view).items():
            times = [f"last {last_race[seat]}"] if seat in last_race else []
            if all_ms := self.summary.reactions.get(seat):
                times = [time.removesuffix(" ms") for time in times]
                times += [f"best {min(all_ms):,}", f"median {median(all_ms):,.0f} ms"]
            score = f"{count(game.scores[seat - 1], 'pile'):10}{', '.join(times)}"
            name = str(subject(view, seat, self.my_seat))
            yield Seat(seat, name, score, "", False, False, seat in view.computers, rank)

    def _new_best(self) -> list[Part]:
        best = self.summary.new_best
        return [(f" * New personal best: {best:,} ms! * ", "win")] if best else []


def _fit(canvas: Canvas, cards: int) -> tuple[Size, int]:
    """The cards' size, and the rows above them. A banner is worth a slightly shorter card."""
    room = canvas.height - _UNDER_ROWS
    wide = [size for size in BOLD_SIZES if cards * _step(size) + 1 + 2 * _SIDE <= canvas.width]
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
    if under := words.under_note(view):
        parts += [(" ", ""), (f" {under} ", "lose")]
    canvas.centre_parts(area.y + size.height, parts, area)


def _round_the_pile(left: Region, right: Region, seats: int, near: int) -> dict[int, Region]:
    """Play goes clockwise from the `near` seat, which is on the left."""
    areas = [*reversed(_rows(left, (seats + 1) // 2)), *_rows(right, seats // 2)]
    return {(near - 1 + step) % seats + 1: area for step, area in enumerate(areas)}


def _rows(side: Region, rows: int) -> list[Region]:
    each = side.height // rows
    return [Region(side.x, side.y + row * each, side.width, each) for row in range(rows)]


def _recent_times(view: TableView, game: SlapView) -> dict[int, str]:
    """Those of the last race, for a few cards, unless a later match went unanswered."""
    if not (view.last_race and view.last_race.claims):
        return {}
    since = game.placed - view.last_race.claims[0].card
    is_stale = since >= _CARDS_THAT_TIMES_STAY or (since and game.settled)
    return {} if is_stale else words.race_times(view.last_race)


def _draw_notes(canvas: Canvas, area: Region, parts: list[Part]) -> None:
    """As many to a row as fit. What matters least is last, since it may not fit."""
    rows: list[list[Part]] = []
    for part in [part for part in parts if part[0]]:
        if rows and sum(cell_len(text) for text, _ in (*rows[-1], part)) < area.width - 2:
            rows[-1] += [(" ", ""), part]
        else:
            rows.append([part])
    for y, row in zip(area.line_range, rows, strict=False):
        canvas.centre_parts(y, row, area)


def _gauge(held: int, width: int) -> str:
    """Full is the whole deck. Even one card shows."""
    return ("█" * -(-held * width // _DECK)).ljust(width, "·")[:width]


def _last_call(moment: Moment | None) -> list[Part]:
    """The snap that ended the game, whose own banner there was no time to show."""
    if not (moment and moment.word):
        return []
    cards = [(f" {rank_and_suit(card)} ", card.suit.name.lower()) for card in moment.cards if card]
    parts = [(f" {moment.word} ", moment.ink), *cards]
    return [each for part in parts for each in (part, (" ", "print"))]
