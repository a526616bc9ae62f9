"""A scene on the felt: everyone round the table, and the cards that move between them."""

from collections.abc import Callable, Iterator
from copy import copy
from typing import NamedTuple

from textual import events
from textual.geometry import Offset, Region

from cardgames.engine.cards import Card
from cardgames.table.clock import Clock
from cardgames.table.contract import ShownGame
from cardgames.table.messages import Update
from cardgames.table.scene import Choice, Lie, Place, Result, Scene, Seat
from cardgames.table.turns.view import AnyTurnView
from cardgames.ui.canvas import Canvas, fit, wrap
from cardgames.ui.card_art import SIZES, draw_card, largest
from cardgames.ui.motion import Flight
from cardgames.ui.plates import PLATE_WIDTH
from cardgames.ui.screens.table import TableFelt

from .hand import Cursor, draw_choices, draw_fan, hand_at, own_seat
from .middle import draw_pile, draw_played, pile_spots, trick_spot
from .scores import draw_confetti, draw_result, draw_sheet
from .seating import Seating, draw_seat, draw_seat_plate, in_a_line, seat_everyone

_DEALER = ""
_MOVE_FRAMES, _CONFETTI_FRAMES = 4, 60


class Journey(NamedTuple):
    """A card, or a back, on its way between two places."""

    card: Card | None
    source: str
    target: str


def _journeys(before: Scene | None, scene: Scene) -> Iterator[Journey]:
    """What the scene says has moved, and also a deal, and a trick that goes to its taker."""
    old = {place.name: place for place in before.places} if before else {}
    new = {place.name: place for place in scene.places}
    for moved in scene.moved:
        target = new.get(moved.target)
        is_shown = target and target.cards and target is not hand_at(scene, target.seat)
        card = target.cards[-1] if target and is_shown else None
        yield Journey(card, moved.source, moved.target)
    for seat in [] if scene.advice else scene.seats:  # A review's hands are not dealt again.
        hand = hand_at(scene, seat.seat)
        if hand and hand.count > (old[hand.name].count if hand.name in old else 0) + 1:
            yield Journey(None, _DEALER, hand.name)
    trick = [place for place in old.values() if place.lies is Lie.IN_TRICK and place.cards]
    takers = [hand for place in trick if place.to_move and (hand := hand_at(scene, place.seat))]
    for place in trick:
        if takers and place.name in new and new[place.name].cards != place.cards:
            yield Journey(place.cards[-1], place.name, takers[0].name)


class SceneFelt(TableFelt[AnyTurnView]):
    """`sheet` is the key of the one that is open."""

    scene: Scene | None = None
    sheet = ""
    own_seats: tuple[int, ...] = ()
    clicked: Callable[[Card | Choice], None] | None = None

    def __init__(self) -> None:
        super().__init__()
        self.cursor = self._cursor_before = Cursor()
        self._targets: list[tuple[Region, Card | Choice]] = []
        self._flight = Flight(_MOVE_FRAMES, self.redraw)
        self._confetti = Flight(_CONFETTI_FRAMES, self.redraw)
        self._journeys: list[Journey] = []
        self._before: dict[str, Place] = {}
        self._spots: dict[str | Card, Offset] = {}
        """Where each place was last drawn, and each card of your hand."""
        self._back = self._most_back = 0

    def take(self, scene: Scene, clock: Clock | None = None) -> None:
        """Cards move only if there is a `clock`."""
        before, self.scene, cursor = self.scene, scene, copy(self.cursor)
        self.cursor.follow(scene)
        if clock and (journeys := list(_journeys(before, scene))):
            self._journeys, self._cursor_before = journeys, cursor
            self._before = {place.name: place for place in before.places} if before else {}
            self._flight.start(clock)
        elif before and before.places != scene.places:
            self._flight.land()
        if not (scene.result and scene.result.ends_game):
            self._confetti.land()
        elif clock and scene.banner and scene.result.winners:
            self._confetti.start(clock)

    def open_sheet(self, key: str) -> None:
        self.sheet, self._back = key, 0

    def scroll_sheet(self, rows_back: int) -> None:
        self._back = max(0, min(self._most_back, self._back + rows_back))

    def show_past(
        self, game: ShownGame[AnyTurnView, object], update: Update[AnyTurnView, object], seat: int
    ) -> None:
        self.scene = scene = game.scene([update], (seat,))
        self.banner = (scene.status.text, "bold") if scene.advice else ("", "")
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
            area = canvas.region.shrink((0, 0, 1, 0))
            self._most_back = draw_sheet(canvas, area, sheet, self._back)
            self.paint_banner(canvas, canvas.height - 1)
        elif scene.result:
            self._paint_result(canvas, scene, scene.result)
        elif scene.places:
            self._paint_table(canvas, scene)
        else:
            self._paint_waiting(canvas, scene)

    def _called(self, seat: Seat) -> str:
        """At a shared keyboard nobody is "you"."""
        return "You" if seat.mine and len(self.own_seats) < 2 else seat.name

    def _paint_waiting(self, canvas: Canvas, scene: Scene) -> None:
        y = max(0, canvas.height - len(scene.seats) - 4) // 2
        self.paint_banner(canvas, y)
        x = (canvas.width - PLATE_WIDTH) // 2
        for row, seat in enumerate(scene.seats, y + 2):
            draw_seat_plate(canvas, x, row, seat, seat.name)
            canvas.write(x + PLATE_WIDTH + 2, row, seat.state, "bold")
        note = "The computer takes any seat that is empty at the start."
        for row, line in enumerate(wrap(note, canvas.width), y + 3 + len(scene.seats)):
            canvas.centre(row, line, "print")

    def _paint_result(self, canvas: Canvas, scene: Scene, result: Result) -> None:
        """The last cards played stay in sight, under the scores, if there is room."""
        trick = [place for place in scene.places if place.lies is Lie.IN_TRICK]
        played = [card for place in trick or _piles(scene) for card in place.cards[-1:] if card]
        size = largest(canvas.width // 6, (canvas.height - len(scene.seats) - 6) // 2)
        card_rows = size.height + 1 if played else 0
        area = canvas.region.shrink((0, 0, 2 + card_rows, 0))
        me = own_seat(scene) if len(self.own_seats) < 2 else None
        seats = {self._called(seat): seat for seat in scene.seats}
        draw_result(canvas, area, result, seats, me or 0, self.has_halves)
        left = (canvas.width - (size.width + 1) * len(played)) // 2
        for position, card in enumerate(played):
            draw_card(canvas, left + position * (size.width + 1), area.bottom + 1, size, card)
        self.paint_banner(canvas, canvas.height - 1)
        if self._confetti.in_the_air:
            draw_confetti(canvas, self._confetti.progress)

    def _paint_table(self, canvas: Canvas, scene: Scene) -> None:
        """A watcher stands behind the first seat."""
        near = own_seat(scene) or min((seat.seat for seat in scene.seats), default=1)
        seats = sorted(scene.seats, key=lambda seat: seat.seat < near)
        trick = [place for place in scene.places if place.lies is Lie.IN_TRICK]
        hand = hand_at(scene, near)
        held = hand.count if hand else 0
        # Sized for a whole hand of tricks, so that the table keeps still as the hand shrinks.
        cards = max(held, 52 // len(trick)) if trick else held
        seating = seat_everyone(canvas.region.size, max(0, len(seats) - 1), cards, bool(trick))
        for seat, area in zip(seats[1:], seating.others, strict=True):
            draw_seat(canvas, area, seat, place := hand_at(scene, seat.seat), counted=not trick)
            self._note_spot(place, area, seating)
        self._paint_trick(canvas, seating, scene, seats, trick)
        self._paint_piles(canvas, seating, scene)
        self._note_spot(hand, seating.hand, seating)
        self._spots[_DEALER] = _centred(seating.middle, seating)
        if hand:
            held_at = draw_fan(canvas, seating.hand, seating.fan, *self._as_it_is_held(hand))
            self._spots.update({card: spot.offset for spot, card in held_at})
            self._targets += held_at
        if self._flight.in_the_air:
            self._paint_journeys(canvas, seating, hand)
        self._paint_line(canvas, seating.line, seats[:1], hand, not trick)  # Over any flying card.

    def _note_spot(self, place: Place | None, area: Region, seating: Seating) -> None:
        if place:
            self._spots[place.name] = _centred(area, seating)

    def _as_it_lies(self, place: Place) -> Place:
        """A card does not lie in its place until it has landed."""
        arriving = (trip for trip in self._journeys if trip.card and trip.target == place.name)
        if self._flight.in_the_air and any(arriving):
            return self._before.get(place.name, place)
        return place

    def _as_it_is_held(self, hand: Place) -> tuple[Place, Cursor, Card | None]:
        """Your hand closes up once its card has landed, so that the key has little to redraw."""
        gone = next((trip.card for trip in self._journeys if trip.source == hand.name), None)
        if gone and self._flight.in_the_air and self.cursor.cards and not self.cursor.playable:
            return self._before.get(hand.name, hand), self._cursor_before, gone
        return hand, self.cursor, None

    def _paint_trick(
        self, canvas: Canvas, seating: Seating, scene: Scene, seats: list[Seat], trick: list[Place]
    ) -> None:
        is_one_turn = sum(seat.to_move for seat in seats) == 1 and not self.cursor.is_picking
        for after_you, seat in enumerate(seats):
            for place in (place for place in trick if place.seat == seat.seat):
                at = trick_spot(seating.middle, seating.size, len(seats), after_you)
                self._spots[place.name] = at
                spot, is_awaited = Region(*at, *seating.size), seat.to_move and is_one_turn
                draw_played(canvas, spot, self._as_it_lies(place), is_awaited, seating.middle.y)

    def _paint_piles(self, canvas: Canvas, seating: Seating, scene: Scene) -> None:
        piles = _piles(scene)
        for pile, spot in zip(piles, pile_spots(seating.middle, seating.size, piles), strict=True):
            self._spots[pile.name] = spot.offset
            draw_pile(canvas, spot, seating.size, self._as_it_lies(pile))
            for action in scene.actions:
                if action.place == pile.name and action.enabled:
                    canvas.hotspot(spot, action.key)

    def _paint_line(
        self, canvas: Canvas, line: Region, near: list[Seat], hand: Place | None, unit: bool
    ) -> None:
        """Your plate, the status, and what you have taken; or the choices that a card asks for."""
        if self.cursor.asking:
            self._targets += draw_choices(canvas, line.y, self.cursor.asking, self.cursor.choice)
        else:
            self.paint_banner(canvas, line.y)
        for seat in near:
            draw_seat_plate(canvas, line.x + 1, line.y - 1, seat, self._called(seat), unit)
            note = fit(in_a_line(hand.figures if hand else []), PLATE_WIDTH)
            canvas.centre(line.y - 2, note, "bold", Region(line.x + 1, 0, PLATE_WIDTH, 1))

    def _paint_journeys(self, canvas: Canvas, seating: Seating, hand: Place | None) -> None:
        for card, source, target in self._journeys:
            is_mine = hand is not None and source == hand.name and card in self._spots
            start = self._spots.get(card if card and is_mine else source)
            if start is not None and target in self._spots:
                x, y = self._flight.between(start, self._spots[target])
                draw_card(canvas, x, y, seating.size if card else SIZES[-1], card)


def _centred(area: Region, seating: Seating) -> Offset:
    """Where a card lies that is in the middle of `area`."""
    width, height = seating.size
    return area.offset + Offset((area.width - width) // 2, max(0, area.height - height) // 2)


def _piles(scene: Scene) -> list[Place]:
    hands = [hand_at(scene, seat.seat) for seat in scene.seats]
    return [p for p in scene.places if p.lies is Lie.AT_SEAT and all(p is not h for h in hands)]
