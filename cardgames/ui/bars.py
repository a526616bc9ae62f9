"""What frames a screen: its title, keys, buttons and messages, and the too-small notice."""

import textwrap
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from cardgames.table.names import sanitize
from cardgames.ui.canvas import Canvas, Line, Painted, fit, inks, wrap

SMALLEST = Size(80, 22)
_SENTENCES_KEPT = 300
_KEY_NAMES = {
    "enter": "Enter",
    "escape": "Esc",
    "end": "End",
    "tab": "Tab",
    "space": "Space",
    "question_mark": "?",
    "slash": "/",
    "pageup": "PgUp",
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
        """What follows the title's first part, such as a deal number, gives way to the status."""
        title, status = self._texts
        room = canvas.width - 2
        status = fit(status, room - cell_len(title.partition(" · ")[0]) - 1)
        canvas.write(1, 0, fit(title, room - cell_len(status) - bool(status)), "title")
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

    def has(self, key: str) -> bool:
        return any(hint.key == key for hint in self._hints)

    def paint(self, canvas: Canvas) -> None:
        labels = [f" {hint.label} ({hint.key_names[hint.key]}) " for hint in self._hints]
        if sum(cell_len(label) + 4 for label in labels) <= canvas.width:
            labels = [f" {label} " for label in labels]
        x = (canvas.width - sum(cell_len(label) + 2 for label in labels)) // 2 + 1
        for hint, label in zip(self._hints, labels, strict=True):
            if hint.enabled:
                canvas.hotspot(Region(x, 0, cell_len(label), 1), hint.key)
            x = canvas.write(x, 0, label, "enabled" if hint.enabled else "disabled") + 2


class Messages(Painted):
    """The latest sentences, and under them a hint that lasts until the next one.

    It grows for as long as a hint, advice or a line of chat needs more rows than it has.
    """

    COMPONENT_CLASSES = inks("old new hint chat")

    def __init__(self) -> None:
        super().__init__()
        self._story: deque[str] = deque(maxlen=_SENTENCES_KEPT)
        self._said: deque[str] = deque(maxlen=12)
        self._new = self._unsettled = 0
        self._covered = self._whole = False
        self._hint = self._pinned = ""
        self._chat: list[str] = []
        self._least_rows = 2

    def say(self, *sentences: str, pinned: str | None = None, whole: bool = False) -> None:
        """Advice is shown `whole`, where the first of many moves may pass out of sight."""
        if said := [sentence for sentence in sentences if sentence]:
            self._said.extend(said)
            self._story.extend(said)
            self._unsettled += len(said)
            self._new, self._hint, self._whole = len(said), "", whole
        if pinned is not None:
            self.pin(pinned)
        elif said:
            self.redraw()

    def hint(self, text: str) -> None:
        if text != self._hint:
            self._hint = text
            self.redraw()

    def pin(self, text: str) -> None:
        """Keep a line under the others until the next `clear`. A later hint stands in for it."""
        if text and text != self._pinned:
            self._hint = ""
        self._pinned = text
        self.redraw()

    def chat(self, lines: list[str]) -> None:
        """What people have just said. It leaves a row for the game, and the hint."""
        if lines != self._chat:
            self._chat = lines
            self.redraw()

    def cover(self, covered: bool) -> None:
        """Hide the sentences, which name the cards that a pause hides."""
        if covered != self._covered:
            self._covered = covered
            self.redraw()

    def settle(self) -> None:
        """No card that has been named so far is still in play, so a pause need not hide it."""
        self._unsettled = 0

    def story(self) -> list[str]:
        if self._covered and self._unsettled:
            return [*list(self._story)[: -self._unsettled], "The rest is hidden by the pause."]
        return list(self._story)

    def clear(self) -> None:
        self._said.clear()
        self._hint, self._whole = "", False
        self.pin("")

    def redraw(self) -> None:
        width = (self.size.width or SMALLEST.width) - 2
        story = len(_flow(list(self._said)[-self._new :], width)) if self._whole else 1
        chat = wrap(self._chat[-1], width, indent=" ") if self._chat else []
        note = _wrap(self._hint or ("" if chat else self._pinned), width)
        rows = max(2, story + len(note) + len(chat))
        if rows != self._least_rows:  # A new style costs a layout.
            self.styles.min_height = self._least_rows = rows
        super().redraw()

    def on_resize(self) -> None:
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        width = canvas.width - 2
        note = _wrap(self._hint, width)
        chat = _latest(self._chat, width, max(1, canvas.height - 1 - len(note)))
        rows = canvas.height - len(chat)
        note = note or _wrap(self._pinned, width)[: rows - 1]
        story = [] if self._covered else self._story_in(width, rows - len(note))
        lines = [*story, *([(line, "hint")] for line in note)]
        for y, line in enumerate(lines[-rows:]):
            x = 0
            for text, ink in line:
                x = canvas.write(x + 1, y, text, ink)
        for y, text in enumerate(chat, rows):
            canvas.write(1, y, text, "chat")

    def _story_in(self, width: int, rows: int) -> list[list[Line]]:
        """Of too much news the middle goes, since it opens with the card that was played."""
        news = list(self._said)[-self._new :]
        if news and len(_wrap(news[-1], width)) < rows < len(_flow(news, width)):
            opening = [(fit(f"{news[0]} …", width), "new")]
            return [opening, *_flow(news, width, self._new)[1 - rows :]]
        return _flow(self._said, width, self._new)


def _flow(sentences: Sequence[str], width: int, new: int = 0) -> list[list[Line]]:
    """Short sentences share a row. Rows fill from the end, so the last holds all that it can."""
    rows: list[list[Line]] = []
    spare = 0
    for age, sentence in enumerate(reversed(sentences)):
        ink = "new" if age < new else "old"
        if cell_len(sentence) < spare:
            rows[0].insert(0, (sentence, ink))
        else:
            rows[:0] = [[(line, ink)] for line in _wrap(sentence, width)]
            spare = width + 1
        spare -= cell_len(sentence) + 1
    return rows


def _latest(chat: list[str], width: int, most_rows: int) -> list[str]:
    """As many as fit whole, or else the start of the last."""
    rows: list[str] = []
    for said in reversed(chat):
        lines = wrap(said, width, indent=" ")
        if len(rows) + len(lines) > most_rows:
            return rows or lines[:most_rows]
        rows[:0] = lines
    return rows


def _wrap(text: str, width: int) -> list[str]:
    return [text] if 0 < cell_len(text) <= width else wrap(text, width)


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
