"""The message area under a table."""

import textwrap
from collections import deque

from cardgames.ui.canvas import Canvas, Painted, fit, inks, wrap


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
