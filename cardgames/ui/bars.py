"""What frames a screen: the lines above and below it, its buttons, and the too-small notice."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from cardgames.table.names import sanitize
from cardgames.ui.canvas import Canvas, Painted, fit, inks

SMALLEST = Size(80, 22)


def is_too_small(size: Size) -> bool:
    return size.width < SMALLEST.width or size.height < SMALLEST.height


class TooSmall(Painted):
    def paint(self, canvas: Canvas) -> None:
        lines = (
            "Window too small",
            f"Needs {SMALLEST.width}x{SMALLEST.height}",
            f"It is {canvas.width}x{canvas.height}",
            "q quits",
        )
        for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
            canvas.centre(y, line)


_KEY_NAMES = {
    "enter": "Enter",
    "escape": "Esc",
    "end": "End",
    "tab": "Tab",
    "space": "Space",
    "question_mark": "?",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}


class Hint(NamedTuple):
    """A key and what it does. Keys that go together are separated by spaces."""

    key: str
    label: str
    enabled: bool = True

    @property
    def key_names(self) -> dict[str, str]:
        return {key: _KEY_NAMES.get(key, key) for key in self.key.split()}


class TitleBar(Painted):
    COMPONENT_CLASSES = inks("title")
    _texts = ("", "")

    def show(self, title: str, status: str = "") -> None:
        if (title, status) != self._texts:
            self._texts = (title, status)
            self.redraw()

    def paint(self, canvas: Canvas) -> None:
        title, status = self._texts
        room = canvas.width - canvas.write(1, 0, fit(title, canvas.width - 2), "title") - 3
        status = fit(status, room)
        canvas.write(canvas.width - 1 - cell_len(status), 0, status)


class WarningBar(Painted):
    """There only while it has something to say."""

    _lines: Sequence[str] = ()
    _text = ""

    @property
    def rows(self) -> int:
        return len(self._lines)

    def show(self, text: str) -> None:
        if text != self._text:
            self._text, self._lines = text, textwrap.wrap(sanitize(text), SMALLEST.width - 2)
            self.display, self.styles.height = bool(text), len(self._lines)
            self.redraw()

    def paint(self, canvas: Canvas) -> None:
        for y, line in enumerate(self._lines):
            canvas.write(1, y, line)


class HintRow(Painted):
    _hints: Sequence[Hint] = ()

    def show(self, hints: Sequence[Hint]) -> None:
        if hints != self._hints:
            self._hints = hints
            self.redraw()


class KeyBar(HintRow):
    """The footer. Textual's own remounts itself on each change, too slowly for a race."""

    COMPONENT_CLASSES = inks("key")

    def paint(self, canvas: Canvas) -> None:
        paint_keys(canvas, self._hints)


def keys_width(hints: Sequence[Hint], gap: int = 1) -> int:
    """The columns that the enabled ones take."""
    shown = [hint for hint in hints if hint.enabled]
    return sum(len("".join(hint.key_names.values()) + hint.label) + 1 + gap for hint in shown)


def paint_keys(canvas: Canvas, hints: Sequence[Hint], widest_gap: int = 3) -> int:
    """Those that are enabled. Return the column after them."""
    hints = [hint for hint in hints if hint.enabled]
    width = keys_width(hints, gap=0)
    gap = max(1, min(widest_gap, (canvas.width - width) // max(1, len(hints))))
    x = 1
    for hint in hints:
        for key, name in hint.key_names.items():
            canvas.hotspot(Region(x, 0, len(name), 1), key)
            x = canvas.write(x, 0, name, "key")
        canvas.hotspot(Region(x, 0, len(hint.label) + 1, 1), hint.key.split()[-1])
        x = canvas.write(x + 1, 0, hint.label) + gap
    return x


class Buttons(HintRow):
    """A disabled button stays in its place, greyed, and ignores the mouse."""

    COMPONENT_CLASSES = inks("enabled disabled")

    def paint(self, canvas: Canvas) -> None:
        labels = [f" {hint.label} ({hint.key_names[hint.key]}) " for hint in self._hints]
        if sum(len(label) + 4 for label in labels) <= canvas.width:
            labels = [f" {label} " for label in labels]
        x = (canvas.width - sum(len(label) + 2 for label in labels)) // 2 + 1
        for hint, label in zip(self._hints, labels, strict=True):
            area = Region(x, 0, len(label), canvas.height)
            ink = "enabled" if hint.enabled else "disabled"
            canvas.fill(area, " ", ink)
            x = canvas.write(x, canvas.height // 2, label, ink) + 2
            if hint.enabled:
                canvas.hotspot(area, hint.key)
