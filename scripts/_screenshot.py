"""An emulated terminal's screen as a picture."""

from functools import cache

import pyte
from PIL import Image, ImageColor, ImageDraw, ImageFont

WIDTH, HEIGHT = 12, 24
_FONT_SIZE, _BASELINE = 20, 19
# Pillow does not smooth lines, so they are drawn this much larger and then reduced.
_SCALE = 4
_STROKE = 2 * _SCALE

# Rectangles (left, top, right, bottom) in eighths of a cell. A font's own leave gaps.
_BLOCKS = {
    "▀": [(0, 0, 8, 4)],
    "▐": [(4, 0, 8, 8)],
    "▔": [(0, 0, 8, 1)],
    "▕": [(7, 0, 8, 8)],
    "▛": [(0, 0, 8, 4), (0, 0, 4, 8)],
    "▜": [(0, 0, 8, 4), (4, 0, 8, 8)],
    "▙": [(0, 4, 8, 8), (0, 0, 4, 8)],
    "▟": [(0, 4, 8, 8), (4, 0, 8, 8)],
    **{block: [(0, 8 - n, 8, 8)] for n, block in enumerate("▁▂▃▄▅▆▇█", 1)},
    **{block: [(0, 0, n, 8)] for n, block in enumerate("▏▎▍▌▋▊▉", 1)},
}
_SHADES = {"░": 64, "▒": 128, "▓": 192}
# The edges of the cell that each character joins to its centre.
_LINES = {"─": "lr", "│": "ud", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu", "┼": "lrud"}
_LINES |= {"├": "udr", "┤": "udl", "┬": "lrd", "┴": "lru"}
# The corner of the cell that each curve bends around.
_CURVES = {"╭": (1, 1), "╮": (0, 1), "╰": (1, 0), "╯": (0, 0)}


def screenshot(screen: pyte.Screen) -> Image.Image:
    """With a palette, which keeps the file small."""
    picture = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    cells = [
        (x, y, screen.buffer[y][x]) for y in range(screen.lines) for x in range(screen.columns)
    ]
    # Every background first, because a glyph may overhang its cell.
    for x, y, cell in cells:
        picture.paste(_colours(cell)[1], (x * WIDTH, y * HEIGHT, (x + 1) * WIDTH, (y + 1) * HEIGHT))
    for x, y, cell in cells:
        if cell.data.strip():
            picture.paste(_colours(cell)[0], (x * WIDTH, y * HEIGHT), _mask(cell.data, cell.bold))
    return picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


def _colours(cell: pyte.screens.Char) -> tuple[tuple[int, ...], tuple[int, ...]]:
    ink, paper = _rgb(cell.fg, "white"), _rgb(cell.bg, "black")
    return (paper, ink) if cell.reverse else (ink, paper)


def _rgb(colour: str, default: str) -> tuple[int, ...]:
    name = default if colour == "default" else colour.removeprefix("bright")
    return ImageColor.getrgb(name if name in ImageColor.colormap else f"#{name}")


@cache
def _mask(character: str, bold: bool) -> Image.Image:
    if character in _SHADES:
        return Image.new("L", (WIDTH, HEIGHT), _SHADES[character])
    large = Image.new("L", (WIDTH * _SCALE, HEIGHT * _SCALE))
    if _draw_shape(ImageDraw.Draw(large), character, *large.size):
        return large.reduce(_SCALE)
    mask = Image.new("L", (WIDTH * 2, HEIGHT))
    ImageDraw.Draw(mask).text((0, _BASELINE), character, 255, _font(character, bold), anchor="ls")
    return mask


def _draw_shape(draw: ImageDraw.ImageDraw, character: str, width: int, height: int) -> bool:
    """Say whether `character` is a shape, and so has been drawn."""
    if character in _BLOCKS:
        for left, top, right, bottom in _BLOCKS[character]:
            x, y = width // 8, height // 8
            draw.rectangle((left * x, top * y, right * x - 1, bottom * y - 1), 255)
    elif character in _LINES:
        _draw_arms(draw, _LINES[character], width, height)
    elif character in _CURVES:
        _draw_curve(draw, *_CURVES[character], width, height)
    elif character == "╳":
        draw.line((0, 0, width, height), 255, _SCALE)
        draw.line((0, height, width, 0), 255, _SCALE)
    else:
        return False
    return True


def _draw_arms(draw: ImageDraw.ImageDraw, arms: str, width: int, height: int) -> None:
    left, top = (width - _STROKE) // 2, (height - _STROKE) // 2
    right, bottom = left + _STROKE - 1, top + _STROKE - 1
    draw.rectangle((0 if "l" in arms else left, top, width if "r" in arms else right, bottom), 255)
    draw.rectangle((left, 0 if "u" in arms else top, right, height if "d" in arms else bottom), 255)


def _draw_curve(draw: ImageDraw.ImageDraw, right: int, low: int, width: int, height: int) -> None:
    """One corner of a rounded box whose other three lie outside the cell."""
    x, y = (width + _STROKE) // 2, (height + _STROKE) // 2
    xs = (width - x, width * 3) if right else (-width * 2, x - 1)
    ys = (height - y, height * 3) if low else (-height * 2, y - 1)
    draw.rounded_rectangle((xs[0], ys[0], xs[1], ys[1]), x, outline=255, width=_STROKE)


def _font(character: str, bold: bool) -> ImageFont.FreeTypeFont:
    """Symbols keep the regular face, in which their detail survives."""
    name = "DejaVuSansMono-Bold.ttf" if bold and character.isascii() else "DejaVuSansMono.ttf"
    try:
        return ImageFont.truetype(name, _FONT_SIZE)
    except OSError:
        raise SystemExit(f"The pictures need the font {name}: install DejaVu Sans Mono.") from None
