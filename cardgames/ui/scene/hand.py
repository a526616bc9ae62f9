"""Your own hand: the cursor that moves over it, its fan of cards, and a card's choices."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from cardgames.engine.cards import Card, Suit
from cardgames.table.scene import BEST, GOOD, Action, Choice, Lie, Place, Scene
from cardgames.ui.canvas import Canvas
from cardgames.ui.card_art import DIM, FACE, LIT, SIZES, corner, draw_card, narrowed

SUITS = {mark: suit for suit in Suit for mark in (suit.value, suit.symbol)}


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
    is_asked: bool = False
    """Whether it is your turn, even if no card is playable."""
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
        self.is_asked = bool(offered) and any(seat.mine and seat.to_move for seat in scene.seats)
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
    """Each row has a line above it, into which a card is lifted."""

    size: Size
    rows: int

    @property
    def height(self) -> int:
        return self.rows * (self.size.height + 1)

    def holds(self, cards: int, width: int) -> bool:
        return self.size.width + corner(self.size) * (-(-cards // self.rows) - 1) <= width


FANS = [Fan(size, rows) for size in SIZES for rows in (1, 2)]
"""The largest cards first. The last holds every card that a hand can have."""


def draw_fan(
    canvas: Canvas, area: Region, fan: Fan, hand: Place, cursor: Cursor, gone: Card | None = None
) -> list[tuple[Region, Card]]:
    """Returns where each card lies, the topmost last. One that has `gone` leaves a gap."""
    places = []
    marks = {mark.card: mark.text for mark in hand.marks}
    across = max(1, -(-len(hand.cards) // fan.rows))
    size = narrowed(fan.size, area.width // across)
    step = min(fan.size.width + 1, (area.width - size.width) // max(1, across - 1))
    left = area.x + (area.width - size.width - step * (across - 1)) // 2
    for position, card in enumerate(hand.cards):
        row, column = divmod(position, across)
        x, y = left + column * step, area.y + 1 + row * (size.height + 1)
        spot = Region(x, y, *size)
        if card is None:
            draw_card(canvas, x, y, size, None)
        elif card is not gone:
            in_sight = size.width if card is hand.cards[-1] else min(step, size.width)
            _draw_held(canvas, spot, in_sight, card, marks.get(card, ""), cursor)
            places.append((spot.grow((1, 0, 0, 0)), card))
    return places


def _draw_held(
    canvas: Canvas, spot: Region, in_sight: int, card: Card, mark: str, cursor: Cursor
) -> None:
    """What cannot be played is dimmed. A card that is lifted shows why at its foot."""
    is_barred = cursor.is_asked and card not in cursor.playable
    is_picked, has_cursor = card in cursor.picked, card is cursor.card
    paper = DIM if is_barred else LIT if is_picked else FACE
    y = spot.y - (is_picked or has_cursor)
    draw_card(canvas, spot.x, y, spot.size, card, paper, covered=in_sight < spot.width)
    # Lifted, its top row would run into the cards that cover the rest of it.
    canvas.write(spot.x + in_sight, spot.y - 1, " " * (spot.width - in_sight), "")
    ink = "win" if is_picked or mark in (BEST, GOOD) else f"spades on {LIT}"
    if has_cursor:
        mark, ink = ("x", "lose") if is_barred else (mark or "▲", "gold")
    elif is_picked:
        mark = mark or "✓"
    if mark:
        has_edge = len(mark) < in_sight
        canvas.write(spot.x + has_edge, spot.bottom - 1, mark.center(in_sight - has_edge), ink)


def _in_suit(text: str, suit: Suit) -> tuple[str, str]:
    return f"{suit.symbol} {text}", suit.name.lower()


def draw_choices(
    canvas: Canvas, y: int, action: Action, chosen: Choice | None
) -> list[tuple[Region, Choice]]:
    """In one line, which slides if the chosen one would not show. Returns where each lies."""
    heading, labels = f"{action.asks or action.label}: ", []
    for choice in action.choices:
        suit = next((SUITS[word] for word in choice.words if word in SUITS), None)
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
