"""Figures and capitals five dots tall, to be read across a room."""

from functools import cache

from textual.geometry import Region

from cardgames.ui.canvas import Canvas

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
