"""What lies between the hands: piles, a trick, the choices that a card asks for, or a sheet."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from cardgames.engine.cards import Suit
from cardgames.table.scene import Action, Choice, Figure, Lie, Place, Scene, Sheet
from cardgames.text.grammar import count
from cardgames.ui.canvas import Canvas, fit
from cardgames.ui.card_art import draw_card, draw_hand, draw_stack, largest
from cardgames.ui.screens.scene.cursor import own_seat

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
