"""A scene on the felt: the others above, the piles or the trick, and your own hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.geometry import Region, Size

from cardgames.engine.cards import Card, Suit
from cardgames.table.contract import ShownGame
from cardgames.table.grammar import count
from cardgames.table.messages import Update
from cardgames.table.scene import (
    BEST,
    Action,
    Choice,
    Figure,
    Lie,
    Place,
    Result,
    Scene,
    Seat,
    Sheet,
)
from cardgames.table.turns.view import AnyTurnView
from cardgames.ui.canvas import Canvas, fit
from cardgames.ui.card_art import SIZES, draw_backs, draw_card, draw_hand, draw_stack, largest
from cardgames.ui.charts import draw_figure
from cardgames.ui.screens.table import TableFelt


def hand_at(scene: Scene, seat: int | None) -> Place | None:
    """A seat's first place is its hand."""
    own = (place for place in scene.places if place.seat == seat and place.lies is Lie.AT_SEAT)
    return next(own, None) if seat else None


def own_seat(scene: Scene) -> int | None:
    return next((seat.seat for seat in scene.seats if seat.mine), None)


@dataclass
class Cursor:
    """It is on the `card`, unless an action is `asking` for one of its choices."""

    cards: tuple[Card, ...] = ()
    playable: tuple[Card, ...] = ()
    card: Card | None = None
    is_picking: bool = False
    picked: set[Card] = field(default_factory=set)
    asking: Action | None = None
    choice: Choice | None = None
    _advice: str = ""

    def follow(self, scene: Scene) -> None:
        """It stays as it is while other seats move, and goes to whatever the coach suggests."""
        hand = hand_at(scene, own_seat(scene))
        offered = [action for action in scene.actions if action.enabled]
        cards = tuple(filter(None, hand.cards)) if hand else ()
        plays = sorted((a for a in offered if a.card), key=lambda action: bool(action.choices))
        pick = next((action.pick for action in offered if action.pick), None)
        playable = pick.cards if pick else tuple(a.card for a in plays if a.card)
        self.is_picking = pick is not None
        if (cards, playable) != (self.cards, self.playable):
            self.cards, self.playable, self.picked = cards, playable, set()
            if self.card not in playable:  # A wild card is last, lest it be spent by mistake.
                self.card = next(iter(playable), None)
        if self.asking not in offered:
            self.asking = None
        best = [mark.card for mark in hand.marks if mark.text == BEST] if hand else []
        if best and scene.advice != self._advice:
            self.card, self.picked = best[0], set(best if pick else ())
        self._advice = scene.advice

    def move(self, step: int) -> None:
        if self.asking and self.choice:
            choices = self.asking.choices
            self.choice = choices[(choices.index(self.choice) + step) % len(choices)]
        elif cards := self.cards:
            start = cards.index(self.card) if self.card in cards else min(0, -step)
            self.card = cards[(start + step) % len(cards)]

    def skip(self, step: int) -> None:
        """To the next card that can be played."""
        self.move(step)
        while (
            not self.asking and {*self.playable} & {*self.cards} and self.card not in self.playable
        ):
            self.move(step)

    def ask(self, action: Action) -> None:
        usual = (choice for choice in action.choices if choice.move == action.usual)
        self.asking, self.choice = action, next(usual, action.choices[0])


class Fan(NamedTuple):
    """Each row has a line under it for the marks. A fan of one row can also `lift` its cards."""

    size: Size
    rows: int
    lift: int

    @property
    def height(self) -> int:
        return self.rows * (self.size.height + 1) + self.lift


@lru_cache
def fan_for(cards: int, width: int, height: int) -> Fan:
    fans = [Fan(size, rows, 2 - rows) for rows in (1, 2) for size in SIZES]
    last_resort = Fan(SIZES[-1], 1, 0) if height < min(fan.height for fan in fans) else fans[-1]

    def fits(fan: Fan) -> bool:
        corner = 4 if fan.size.height > 5 else 3
        across = fan.size.width + corner * (-(-cards // fan.rows) - 1)
        return fan.height <= height and across <= width

    return max(filter(fits, fans), key=lambda fan: fan.size.area, default=last_resort)


def draw_fan(
    canvas: Canvas, area: Region, fan: Fan, hand: Place, cursor: Cursor
) -> list[tuple[Region, Card]]:
    """Returns where each card lies, the topmost last.

    Those that can be played are lifted, and marked as well. While several are picked, those are.
    """
    size, places = fan.size, []
    marks = {mark.card: mark.text for mark in hand.marks}
    across = max(1, -(-len(hand.cards) // fan.rows))
    step = min(size.width + 1, (area.width - size.width) // max(1, across - 1))
    left = area.x + (area.width - size.width - step * (across - 1)) // 2
    for position, card in enumerate(hand.cards):
        row, column = divmod(position, across)
        x, y = left + column * step, area.y + fan.lift + row * (size.height + 1)
        is_lifted = card in (cursor.picked if cursor.is_picking else cursor.playable)
        spot = Region(x, y - fan.lift if is_lifted else y, *size)
        draw_card(canvas, *spot.offset, size, card)
        if card is None:
            continue
        places.append((spot, card))
        mark, ink = marks.get(card, "•" if is_lifted else ""), "bold"
        if card is cursor.card:
            is_barred = cursor.playable and card not in cursor.playable
            mark, ink = ("x", "lose") if is_barred else ("↑" + marks.get(card, ""), "gold")
        if mark:
            canvas.write(x, y + size.height, mark.center(min(step, size.width)), ink)
    return places


_SUITS = {mark: suit for suit in Suit for mark in (suit.value, suit.symbol)}
_WIDEST_COLUMN = 18


def in_a_line(figures: Sequence[Figure]) -> str:
    return " · ".join(f"{figure.label} {figure.text}" for figure in figures)


def _in_suit(text: str, suit: Suit) -> tuple[str, str]:
    return f"{suit.symbol} {text}", suit.name.lower()


def draw_piles(canvas: Canvas, area: Region, scene: Scene, piles: list[Place]) -> None:
    """Side by side. Of two or more, the first has its words on its left."""
    width = area.width // max(2, len(piles))
    left = area.x + (area.width - width * len(piles)) // 2
    for position, pile in enumerate(piles):
        lines = _caption(pile, scene)
        size = largest(width // 2, area.height, len(pile.cards))
        across = min(width // 2, size.width + 3 * max(0, len(pile.cards) - 1))
        is_first = position == 0 < len(piles) - 1
        x = left + (width - across - 1 if is_first else position * width + 1)
        spot = Region(x, area.y + (area.height - size.height) // 2, across, size.height)
        if pile.cards:
            draw_hand(canvas, spot, size, pile.cards)
        else:
            draw_stack(canvas, spot.x, spot.y, size, pile.count)
        for action in scene.actions:
            if action.place == pile.name and action.enabled:
                canvas.hotspot(spot, action.key)
        for y, (text, ink) in enumerate(lines, spot.y + max(0, size.height // 2 - 1)):
            text = fit(text, width - across - 3)
            canvas.write(x - 2 - cell_len(text) if is_first else spot.right + 2, y, text, ink)


def _caption(pile: Place, scene: Scene) -> list[tuple[str, str]]:
    lines = [(seat.name, "bold") for seat in scene.seats if seat.seat == pile.seat]
    for figure in pile.figures:
        if suit := _SUITS.get(figure.suit):
            text, ink = _in_suit(figure.text, suit)
            lines += [(figure.label, "print"), (f" {text} ", ink)]
        else:
            lines.append((in_a_line([figure]), "print"))
    plain = [(pile.label, "print"), (pile.note or count(pile.count, "card"), "print")]
    return lines if pile.figures else lines + plain


def draw_trick(canvas: Canvas, area: Region, scene: Scene, you: str) -> None:
    """Yours is nearest, and the others go round from your left, as the seats above do."""
    places = [place for place in scene.places if place.lies is Lie.IN_TRICK and place.seat]
    names = {seat.seat: you if seat.mine else seat.name for seat in scene.seats}
    size = largest(area.width // 5, max(3, area.height // 2))
    x = area.x + (area.width - size.width) // 2
    top = area.y + max(0, area.height - 2 * size.height - 1) // 2
    low = min(top + size.height + 1, area.bottom - size.height)
    aside = 0 if low > top + size.height else size.width // 2 + 1  # Or the two would look like one.
    near, far = (x + aside, low, size.height - 1), (x - aside, top, 0)
    beside = size.width + aside + 2
    left, right = ((x + side, (top + low) // 2, size.height // 2) for side in (-beside, beside))
    spots = {2: [near, far], 3: [near, left, right]}.get(len(scene.seats), [near, left, far, right])
    for place in places:
        spot = spots[((place.seat or 0) - (own_seat(scene) or 1)) % len(spots)]
        x, y, row = spot
        if place.cards:
            draw_card(canvas, x, y, size, place.cards[-1])
        else:
            draw_stack(canvas, x, y, size, 0)
        text = " ".join(filter(None, [names.get(place.seat or 0), place.note]))
        x = x - 1 - cell_len(text) if spot is left else x + size.width + 1
        canvas.write(x, y + row, text, "gold" if place.to_move else "print")


def draw_choices(
    canvas: Canvas, y: int, action: Action, chosen: Choice | None
) -> list[tuple[Region, Choice]]:
    """In one line, which slides if the chosen one would not show. Returns where each lies."""
    heading, labels = f"{action.asks or action.label}: ", []
    for choice in action.choices:
        suit = next((_SUITS[word] for word in choice.words if word in _SUITS), None)
        text, ink = _in_suit(choice.label, suit) if suit else (choice.label, "bold")
        labels.append((f" ▸ {text} ", "gold") if choice == chosen else (f"   {text} ", ink))
    widths = [cell_len(text) + 1 for text, _ in labels]
    to_chosen = len(heading) + sum(widths[: action.choices.index(chosen) + 1 if chosen else 0])
    centred = max(0, canvas.width - len(heading) - sum(widths)) // 2
    x = canvas.write(min(centred, canvas.width - to_chosen), y, heading, "bold")
    places = []
    for choice, (text, ink) in zip(action.choices, labels, strict=True):
        places.append((Region(x, y, cell_len(text), 1), choice))
        x = canvas.write(x, y, text, ink) + 1
    return places


def draw_sheet(canvas: Canvas, area: Region, sheet: Sheet) -> None:
    """If there are too many rows, the last are the ones kept."""
    width = min(_WIDEST_COLUMN, area.width // max(1, len(sheet.columns)))
    size = largest(width - 2, area.height - 4 - len(sheet.rows))
    card_rows = size.height if sheet.cards else 0
    rows = sheet.rows[-max(1, area.height - 3 - card_rows) :]
    top = area.y + max(0, area.height - 3 - card_rows - len(rows)) // 2
    left = area.x + (area.width - width * len(sheet.columns)) // 2
    canvas.centre(top, f"{sheet.label} (Esc closes)", "print")
    for position, heading in enumerate(sheet.columns):
        column = Region(left + position * width, top, width - 1, 1)
        canvas.centre(top + 2, heading, "bold", column)
        for card in sheet.cards[position : position + 1]:
            draw_card(canvas, column.x + (column.width - size.width) // 2, top + 3, size, card)
        for y, row in enumerate(rows, top + 3 + card_rows):
            canvas.centre(
                y, "".join(row[position : position + 1]), "bold" if row is rows[-1] else "", column
            )
    canvas.hotspot(area, sheet.key)


_WIDEST = 120
_NAME_AND_SCORE = 20
_TRICK_ROWS, _PILE_ROWS, _HAND_ROWS = 6, 3, 5


class SceneFelt(TableFelt[AnyTurnView]):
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

    def show_past(
        self, game: ShownGame[AnyTurnView, object], update: Update[AnyTurnView, object], seat: int
    ) -> None:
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
