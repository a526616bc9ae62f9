"""A scene on the felt: the others above, the piles or the trick, and your own hand below."""

from collections.abc import Callable
from typing import Any

from rich.cells import cell_len
from textual import events
from textual.geometry import Region, Size

from cardgames.engine.cards import Card
from cardgames.table.contract import AnyGame
from cardgames.table.messages import TableUpdate
from cardgames.table.scene import Choice, Lie, Place, Result, Scene, Seat
from cardgames.text.grammar import count
from cardgames.ui.canvas import Canvas, fit
from cardgames.ui.card_art import draw_backs, draw_card
from cardgames.ui.figures import draw_figure
from cardgames.ui.screens.scene.cursor import Cursor, hand_at, own_seat
from cardgames.ui.screens.scene.fan import draw_fan, fan_for
from cardgames.ui.screens.scene.middle import (
    draw_choices,
    draw_piles,
    draw_sheet,
    draw_trick,
    in_a_line,
)
from cardgames.ui.widgets.table_felt import TableFelt

_WIDEST = 120
_NAME_AND_SCORE = 20
_TRICK_ROWS, _PILE_ROWS, _HAND_ROWS = 6, 3, 5


class SceneFelt(TableFelt[Any]):
    """`sheet` is the key of the one that is open."""

    scene: Scene | None = None
    sheet = ""
    own_seats: tuple[int, ...] = ()
    clicked: Callable[[Card | Choice], None] | None = None

    def __init__(self) -> None:
        super().__init__()
        self.cursor = Cursor()
        self._targets: list[tuple[Region, Card | Choice]] = []

    @property
    def _is_shared(self) -> bool:
        """At a shared keyboard nobody is "you"."""
        return len(self.own_seats) > 1

    def take(self, scene: Scene) -> None:
        self.scene = scene
        self.cursor.follow(scene)

    def show_past(self, game: AnyGame, update: TableUpdate, seat: int) -> None:
        self.scene = game.scene([update], (seat,))
        self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        offset = event.get_content_offset(self)
        if event.button == 1 and offset is not None and self.clicked:
            under = [target for area, target in self._targets if area.contains(*offset)]
            if under:
                self.clicked(under[-1])

    def paint(self, canvas: Canvas) -> None:
        scene, self._targets = self.scene, []
        if scene is None:
            return
        if sheet := next((sheet for sheet in scene.sheets if sheet.key == self.sheet), None):
            draw_sheet(canvas, canvas.region.shrink((0, 0, 1, 0)), sheet)
            self.paint_banner(canvas, canvas.height - 1)
        elif scene.places:
            self._paint_table(canvas, scene)
        else:
            self._paint_waiting(canvas, scene)

    def _paint_waiting(self, canvas: Canvas, scene: Scene) -> None:
        y = canvas.height // 2 - 2
        self.paint_banner(canvas, y)
        if names := [f"{s.name} ({s.state})" if s.state else s.name for s in scene.seats]:
            rows = _in_rows(names, canvas.width)
            for line, row in enumerate(rows, y + 2):
                canvas.centre(line, row, "bold")
            note = "The computer takes any seat that is empty at the start."
            canvas.centre(y + 3 + len(rows), note, "print")

    def _paint_table(self, canvas: Canvas, scene: Scene) -> None:
        me, width = own_seat(scene), min(canvas.width, _WIDEST)
        hand, left = hand_at(scene, me), (canvas.width - width) // 2
        has_trick = any(place.lies is Lie.IN_TRICK for place in scene.places)
        least = _TRICK_ROWS if has_trick else _PILE_ROWS
        back_rows = _back_rows(canvas.height, least)
        rows = canvas.height - back_rows - 2
        room = min(max(rows // 2 + (not has_trick), 8), max(rows - least, _HAND_ROWS))
        room = min(room, rows - least + 1)  # The middle can spare a row, and no more.
        fan = fan_for(len(hand.cards) if hand else 0, width - 2, room)
        above_hand = rows - (fan.height if me else 0)
        middle_rows = min(above_hand, 18 if has_trick else 9)
        spare = above_hand - middle_rows
        gap = min(2, spare // 3)
        top = (spare - 3 * gap) // 2
        others = Region(left, top, width, back_rows + 1)
        middle = Region(left, others.bottom + gap, width, middle_rows)
        line = middle.bottom + gap
        own = Region(left + 1, line + 1 + gap, width - 2, fan.height)
        self._paint_others(canvas, others, scene, me)
        self._paint_middle(canvas, middle, scene, hand)
        if self.cursor.asking:
            self._targets += draw_choices(canvas, line, self.cursor.asking, self.cursor.choice)
        else:
            canvas.centre(line, "─" * (width - 4), "print")
            self.paint_banner(canvas, line)
        if hand and hand.cards:
            self._targets += draw_fan(canvas, own, fan, hand, self.cursor)
        elif scene.result and me:
            self._paint_result(canvas, own, scene.result, me)

    def _paint_others(self, canvas: Canvas, area: Region, scene: Scene, me: int | None) -> None:
        """From left to right in the order that they play, starting after you."""
        others = sorted((s for s in scene.seats if not s.mine), key=lambda s: s.seat < (me or 0))
        width = area.width // max(1, len(others))
        is_crowded = width < _NAME_AND_SCORE and area.height > 2
        for position, seat in enumerate(others):
            spot = Region(area.x + position * width + 1, area.y, width - 2, area.height)
            if is_crowded:  # The name gets the line to itself.
                spot = spot.grow((0, 0, 0, 1))
                canvas.centre(spot.y, *_name(seat, seat.name), spot)
            else:
                canvas.centre_parts(spot.y, _label(seat, spot.width), spot)
            if hand := hand_at(scene, seat.seat):
                note = seat.state or seat.score if is_crowded else in_a_line(hand.figures)
                _draw_held(canvas, spot.shrink((1, 0, 0, 0)), hand, note)

    def _paint_middle(self, canvas: Canvas, area: Region, scene: Scene, hand: Place | None) -> None:
        hands = [hand_at(scene, seat.seat) for seat in scene.seats]
        piles = [place for place in scene.places if place.lies is Lie.AT_SEAT]
        draw_piles(canvas, area, scene, [pile for pile in piles if pile not in hands])
        me = next((seat for seat in scene.seats if seat.mine), None)
        you = me.name if me and self._is_shared else "You"
        draw_trick(canvas, area, scene, you)
        side = area.width // 2 - 7
        canvas.write(area.x + 1, area.y, fit(in_a_line(scene.figures), side), "print")
        if me:
            mine = " · ".join(filter(None, [me.score, in_a_line(hand.figures if hand else [])]))
            line = f"{fit(you, max(6, side - len(mine) - 2))}: {mine}"
            canvas.write(area.x + 1, area.bottom - 1, fit(line, side), "print")

    def _paint_result(self, canvas: Canvas, area: Region, result: Result, me: int) -> None:
        lines = [f"{figure.label}: {figure.text}" for figure in result.figures]
        rows = _in_rows(lines, area.width)
        if result.ends_game and {me, *self.own_seats} & set(result.winners):
            word = "WINNER!" if self._is_shared else "YOU WIN!"
            canvas.fill(area, " ", "win")
            draw_figure(canvas, area.shrink((0, 0, len(rows), 0)), word, "win", self.has_halves)
            for y, row in enumerate(rows, area.bottom - len(rows)):
                canvas.centre(y, row, "win", area)
            return
        lines = rows if len(lines) > area.height else lines
        x = area.x + (area.width - max(map(cell_len, lines), default=0)) // 2
        for y, line in enumerate(lines, area.y + max(0, area.height - len(lines)) // 2):
            canvas.write(x, y, line, "bold")


def _in_rows(texts: list[str], width: int) -> list[str]:
    rows = texts[:1]
    for text in texts[1:]:
        joined = f"{rows[-1]} · {text}"
        rows[-1:] = [joined] if cell_len(joined) <= width else [rows[-1], text]
    return rows


def _back_rows(height: int, middle_rows: int) -> int:
    """The others' cards are the first to give way, down to a line of words."""
    if height <= middle_rows + _HAND_ROWS + 2:
        return 1
    return 5 if height >= 30 else 3 if height >= 21 else 2


def _label(seat: Seat, width: int) -> list[tuple[str, str]]:
    """The score's unit gives way to a long name, and the name to the rest."""
    note, width = f" · {seat.state or seat.score}", width - 2 * seat.to_move
    if not seat.state and cell_len(seat.name + note) > width:
        note = f" · {seat.score.partition(' ')[0]}"
    name = fit(seat.name, max(6, width - len(note)))
    return [_name(seat, name), (note, "print")]


def _name(seat: Seat, name: str) -> tuple[str, str]:
    return (f"▸ {name}", "gold") if seat.to_move else (name, "bold")


def _draw_held(canvas: Canvas, area: Region, hand: Place, note: str) -> None:
    """As many cards as fit beside their number. In two rows, only their tops show."""
    lines = [count(hand.count, "card"), note]
    if area.height < 2:
        canvas.centre(area.y, " · ".join(filter(None, lines)), "print", area)
        return
    size = Size(7, 5) if area.height >= 5 else Size(5, 3)
    room = area.width - max(map(len, lines)) - 1 - size.width
    is_open = any(hand.cards)
    step = 3 if is_open else 2 if room >= 2 * (len(hand.cards) - 1) else 1
    cards = hand.cards[-(room // step + 1) :] if room >= 0 else ()
    across = size.width + step * (len(cards) - 1) + 1 if cards else 0
    x = area.x + max(0, area.width - across - max(map(len, lines))) // 2
    if is_open:
        for position, card in enumerate(cards):
            draw_card(canvas, x + position * step, area.y, size, card)
    elif cards:
        draw_backs(canvas, x, area.y, size, len(cards), step)
    canvas.fill(Region(area.x, area.bottom, area.width, 1), " ", "")
    for row, line in enumerate(lines):
        canvas.write(x + across, area.y + row, line, "print" if row else "bold")
