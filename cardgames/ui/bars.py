"""What frames a screen: its title, keys, buttons and messages, and the too-small notice."""

import textwrap
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from cardgames.table.names import sanitize
from cardgames.ui.canvas import Canvas, Painted, fit, inks, wrap

SMALLEST = Size(80, 22)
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


class Messages(Painted):
    """The latest sentences, and under them a hint that lasts until the next one."""

    COMPONENT_CLASSES = inks("old new hint chat")

    def __init__(self) -> None:
        super().__init__()
        self._said: deque[str] = deque(maxlen=10)
        self._new = 0
        self._covered = False
        self._hint = self._pinned = ""
        self._chat: list[str] = []

    def say(self, *sentences: str, pinned: str | None = None) -> None:
        if said := [sentence for sentence in sentences if sentence]:
            self._said.extend(said)
            self._new, self._hint = len(said), ""
        if pinned is not None:
            self.pin(pinned)
        elif said:
            self.redraw()

    def hint(self, text: str) -> None:
        if text != self._hint:
            self._hint = text
            self.redraw()

    def pin(self, text: str) -> None:
        """Keep a line in sight, under the others, until the next `clear`."""
        self._pinned = text
        self.redraw()

    def chat(self, lines: list[str]) -> None:
        """What people have just said. It leaves two rows for the game."""
        if lines != self._chat:
            self._chat = lines
            self.redraw()

    def cover(self, covered: bool) -> None:
        """Hide the sentences, which name the cards that a pause hides."""
        if covered != self._covered:
            self._covered = covered
            self.redraw()

    def clear(self) -> None:
        self._said.clear()
        self._hint = ""
        self.pin("")

    def paint(self, canvas: Canvas) -> None:
        old = len(self._said) - self._new
        texts = [(text, "old" if i < old else "new") for i, text in enumerate(self._said)]
        lines = [
            (line, ink)
            for text, ink in [
                *([] if self._covered else texts),
                (self._pinned, "hint"),
                (self._hint, "hint"),
            ]
            if text
            for line in _wrap(text, canvas.width - 2)
        ]
        chat = _latest(self._chat, canvas.width - 2, max(1, canvas.height - 2))
        rows = canvas.height - len(chat)
        for y, (line, ink) in enumerate(lines[-rows:]):
            canvas.write(1, y, line, ink)
        for y, line in enumerate(chat, rows):
            canvas.write(1, y, line, "chat")


def _latest(chat: list[str], width: int, most_rows: int) -> list[str]:
    """As many as fit whole, or else the start of the last."""
    rows: list[str] = []
    for said in reversed(chat):
        lines = wrap(said, width, indent=" ")
        if len(rows) + len(lines) > most_rows:
            return rows or [*lines[: most_rows - 1], fit(f"{lines[most_rows - 1]} …", width)]
        rows[:0] = lines
    return rows


def _wrap(text: str, width: int) -> list[str]:
    return [text] if len(text) <= width else textwrap.wrap(text, max(1, width))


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
