"""An amount as stacks of casino chips. Each chip says what it is worth, so colour is a bonus."""

from functools import lru_cache

from cardgames.engine.money import CHIP
from cardgames.ui.canvas import Canvas

Stack = tuple[tuple[str, str], ...]
"""Each chip's face and ink, from the bottom."""

_CHIPS = [
    (value * 1000**power * CHIP, f"({value}{unit})", f"chip-{'large' if unit else value}")
    for power, unit in enumerate(("", "K", "M", "B"))
    for value in (1, 5, 25, 100, 500)
]


@lru_cache
def stacks_of(amount: int, tallest: int) -> tuple[Stack, ...]:
    """The fewest chips, the dearest first. Part of a chip is left to the words."""
    pile: list[tuple[str, str]] = []
    for worth, face, ink in reversed(_CHIPS):
        number, amount = divmod(amount, worth)
        pile += [(face, ink)] * number
    tallest = max(1, tallest)  # A tiny window has no row for them.
    return tuple(tuple(pile[n : n + tallest]) for n in range(0, len(pile), tallest))


def draw_stacks(canvas: Canvas, middle: int, y: int, width: int, stacks: tuple[Stack, ...]) -> None:
    """They stand on row `y`. Those that there is no `width` for are left out, from the end."""
    widths = [max(len(face) for face, _ in stack) for stack in stacks]
    while (needed := sum(widths) + len(widths) - 1) > max(0, width):
        widths.pop()
    x = middle - needed // 2
    for stack, wide in zip(stacks, widths, strict=False):
        for up, (face, ink) in enumerate(stack):
            canvas.write(x + (wide - len(face)) // 2, y - up, face, ink)
        x += wide + 1
