"""Small charts, and figures five dots tall, to be read across a room."""

from collections.abc import Callable, Sequence
from functools import cache

from textual.geometry import Region

from cardgames.ui.canvas import Canvas

EIGHTHS = " ▁▂▃▄▅▆▇█"


def draw_columns(
    canvas: Canvas, area: Region, shares: Sequence[float], width: int, gap: int = 0
) -> None:
    """A bar for each share from 0 to 1. Any share above 0 shows."""
    for position, share in enumerate(shares):
        eighths = max(share > 0, round(share * area.height * 8))
        for row in range(area.height):
            block = EIGHTHS[max(0, min(8, eighths - 8 * row))]
            canvas.write(
                area.x + position * width, area.bottom - 1 - row, block * (width - gap), "bar"
            )


def draw_trend(
    canvas: Canvas,
    area: Region,
    title: str,
    values: Sequence[float],
    label: Callable[[int], str],
    scale: tuple[float, float] | None = None,
) -> None:
    """Values from the oldest to the newest; when there are too many, a column is their mean."""
    canvas.write(area.x, area.y, title, "heading")
    if not values:
        canvas.write(area.x, area.y + 1, "Nothing yet.", "quiet")
        return
    margin = max(len(label(round(value))) for value in scale or (min(values), max(values))) + 1
    plot = Region(area.x + margin, area.y + 1, area.width - margin, area.height - 1)
    count = min(len(values), plot.width)
    groups = [
        values[i * len(values) // count : (i + 1) * len(values) // count] for i in range(count)
    ]
    means = [sum(group) / len(group) for group in groups]
    low, high = scale or (min(means), max(means))
    shares = [0.05 + 0.95 * (mean - low) / (high - low) if high > low else 0.5 for mean in means]
    draw_columns(canvas, plot, shares, min(4, plot.width // count))
    canvas.write(area.x, plot.y, label(round(high)), "quiet")
    canvas.write(area.x, plot.bottom - 1, label(round(low)), "quiet")


def draw_histogram(canvas: Canvas, area: Region, title: str, times_ms: Sequence[int]) -> None:
    """The last bar takes in the slowest tenth or so, lest one stray time flatten the rest."""
    canvas.write(area.x, area.y, title, "heading")
    if not times_ms:
        canvas.write(area.x, area.y + 1, "Nothing yet.", "quiet")
        return
    ordered, width = sorted(times_ms), 5
    bars = area.width // width
    span = ordered[len(ordered) * 9 // 10] - ordered[0]
    step = next((step for step in (25, 50, 100, 200, 500) if step * (bars - 1) > span), 1000)
    start = ordered[0] // step * step
    counts = [0] * bars
    for ms in ordered:
        counts[min(bars - 1, (ms - start) // step)] += 1
    plot = Region(area.x, area.y + 1, area.width, area.height - 2)
    draw_columns(canvas, plot, [count / max(counts) for count in counts], width, gap=1)
    for bar in range(bars):
        edge = f"{start + bar * step}{'+' if bar == bars - 1 else ''}"
        canvas.write(area.x + bar * width, plot.bottom, edge, "quiet")


_DOTS = {
    "0": "### #.# #.# #.# ###",
    "1": "# # # # #",
    "2": "###. ...# .##. #... ####",
    "3": "###. ...# .##. ...# ###.",
    "4": "#..# #..# #### ...# ...#",
    "5": "#### #... ###. ...# ###.",
    "6": ".##. #... ###. #..# .##.",
    "7": "#### ...# ..#. .#.. .#..",
    "8": ".##. #..# .##. #..# .##.",
    "9": ".##. #..# .### ...# .##.",
    "A": ".##. #..# #### #..# #..#",
    "D": "###. #..# #..# #..# ###.",
    "E": "### #.. ##. #.. ###",
    "G": ".### #... #.## #..# .###",
    "I": "### .#. .#. .#. ###",
    "J": "..## ...# ...# #..# .##.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...",
    "Q": ".##.. #..#. #..#. #.##. .####",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "### .#. .#. .#. .#.",
    "U": "#..# #..# #..# #..# .##.",
    "W": "#...# #...# #.#.# ##.## #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    "!": "# # # . #",
    " ": ". . . . .",
}
_DOTS_TALL = 5
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


@cache
def figure(text: str, scale: int) -> tuple[str, ...]:
    """Its lines. A dot is `scale` columns wide and as many half rows tall, so it is square."""
    rows = [".".join(row) for row in zip(*(_DOTS[mark].split() for mark in text), strict=True)]
    halves = ["".join(dot * scale for dot in row) for row in rows for _ in range(scale)]
    if len(halves) % 2:
        halves.insert(0, "." * len(halves[0]))
    return tuple(
        "".join(_HALVES[upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(halves[::2], halves[1::2], strict=True)
    )


def draw_figure(canvas: Canvas, area: Region, text: str, ink: str, halves: bool = True) -> None:
    """As large as fits in the middle of `area`, down to spaced letters.

    A terminal with letters only has no stand-in for `halves` of a block.
    """
    room = min(area.width // len(figure(text, 1)[0]), 2 * area.height // _DOTS_TALL)
    scale = next((each for each in ((4, 2, 1) if halves else (4, 2)) if each <= room), 0)
    lines = figure(text, scale) if scale else (" ".join(text),)
    x = area.x + (area.width - len(lines[0])) // 2
    for y, line in enumerate(lines, area.y + (area.height - len(lines)) // 2):
        canvas.write(x, y, line, ink)
