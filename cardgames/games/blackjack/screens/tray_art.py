"""The discard tray, seen from the side. Full, it holds the whole shoe."""

from textual.geometry import Region

from cardgames.ui.canvas import Canvas
from cardgames.ui.charts import EIGHTHS


def draw_tray(canvas: Canvas, area: Region, share: float, label: str = "") -> None:
    """`share` is the part of the shoe that is in it. The `label` goes on its base."""
    rows, inside = area.height - 1, area.width - 2
    level = round(share * rows * 8)
    for row in range(rows):
        y = area.y + rows - 1 - row
        canvas.write(area.x, y, f"│{' ' * inside}│", "print")
        canvas.write(area.x + 1, y, EIGHTHS[max(0, min(8, level - 8 * row))] * inside, "bold")
    canvas.write(area.x, area.bottom - 1, f"╰{label.center(inside, '─')}╯", "print")
