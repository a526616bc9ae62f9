"""A small table that covers the felt on request, such as a score sheet."""

from textual.geometry import Region

from cardgames.table.scene import Sheet
from cardgames.ui.canvas import Canvas
from cardgames.ui.card_art import draw_card, largest

_WIDEST_COLUMN = 18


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
