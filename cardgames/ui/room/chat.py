"""A line of chat or a new name, from its first letter until the room has heard it."""

import unicodedata
from collections.abc import Callable, Sequence

from textual import events

from cardgames.engine.errors import BadValue
from cardgames.net.protocol import LONGEST_CHAT, Rename, RoomRequest, Say
from cardgames.net.room_client import CHAT_TOO_LONG, clean_chat
from cardgames.table.names import LONGEST_NAME, clean_name
from cardgames.ui.bars import Hint


def is_text(character: str) -> bool:
    """`str.isprintable` would also refuse joiners, and any emoji that is newer than Python."""
    return unicodedata.category(character) not in ("Cc", "Cs", "Zl", "Zp")


class Draft:
    """Not a Textual `Input`: focus moves too late to keep a quick typist's keys from the game."""

    def __init__(self) -> None:
        self.text, self.cursor = "", 0
        self._unheard: list[str] = []
        self._given_back: list[str] = []

    def type(self, typed: str) -> bool:
        """False if there was no room for all of it."""
        typed = "".join(c if is_text(c) else " " for c in typed)
        fits = typed[: max(0, LONGEST_CHAT - len(self.text))]
        self._set(self._before + fits, self._after)
        return fits == typed

    def edit(self, key: str) -> None:
        before, after = self._before, self._after
        match key:
            case "backspace":
                self._set(before[:-1], after)
            case "delete":
                self._set(before, after[1:])
            case "left":
                self._set(before[:-1], before[-1:] + after)
            case "right":
                self._set(before + after[:1], after[1:])
            case "home" | "ctrl+a":
                self._set("", self.text)
            case "end" | "ctrl+e":
                self._set(self.text)
            case "ctrl+u":
                self._set("", after)
            case "ctrl+w":
                self._set(before[: before.rstrip().rfind(" ") + 1], after)

    def offer(self, phrases: Sequence[str], step: int) -> None:
        """Step through the phrases, but never over something that was typed."""
        lines = ["", *phrases]
        if self.text in lines:
            self._set(lines[(lines.index(self.text) + step) % len(lines)])

    def sent_as(self, line: str) -> None:
        self._unheard.append(line)
        self._given_back.clear()
        self._set("")

    def give_back(self) -> None:
        """Put unconfirmed lines back, since a refusal does not say which request it is for."""
        if lines := self._unheard:
            self._unheard, self._given_back = [], lines
            self._set(" ".join([*lines, self._before] if self.text else lines), self._after)

    def heard(self, line: str) -> None:
        """The room has echoed this line, so it was not the one refused."""
        if line in self._unheard:
            self._unheard.remove(line)
        elif line in self._given_back and self.text.startswith(line):
            self._given_back.remove(line)
            self._set(self.text.removeprefix(line).lstrip())

    @property
    def _before(self) -> str:
        return self.text[: self.cursor]

    @property
    def _after(self) -> str:
        return self.text[self.cursor :]

    def _set(self, before: str, after: str = "") -> None:
        self.text, self.cursor = before + after, len(before)


class ChatInput:
    """A name is typed here too: a form could be closed by a change of game in mid-word."""

    def __init__(self, send: Callable[[RoomRequest], None]) -> None:
        self.is_open = False
        self.message = Draft()
        self.draft = self.message
        """What is being edited: the message, or else a new name."""
        self._send = send

    def open_for_chat(self) -> None:
        self.is_open, self.draft = True, self.message

    def open_for_name(self) -> None:
        self.is_open, self.draft = True, Draft()

    @property
    def _is_for_name(self) -> bool:
        return self.draft is not self.message

    @property
    def prompt(self) -> str:
        return "Your new name: " if self._is_for_name else "Say: "

    @property
    def limit(self) -> int:
        return LONGEST_NAME if self._is_for_name else LONGEST_CHAT

    def hints(self, phrases: Sequence[str]) -> list[Hint]:
        if self._is_for_name:
            return [Hint("enter", "Change my name"), Hint("escape", "Back")]
        return [
            Hint("enter", "Send"),
            Hint("escape", "Keep for later" if self.draft.text else "Back"),
            Hint("up down", "Phrases", self.draft.text in ("", *phrases)),
            Hint(f"F1-F{len(phrases)}", "Send a phrase, at any time", bool(phrases)),
        ]

    def press(self, event: events.Key, phrases: Sequence[str]) -> None:
        """Raises `BadValue` for what cannot be typed or sent."""
        if event.key == "enter":
            self._submit()
        elif event.key == "escape":
            self.is_open = False
        elif event.key in ("up", "down") and not self._is_for_name:
            self.draft.offer(phrases, 1 if event.key == "down" else -1)
        elif event.character and is_text(event.character):
            self.type(event.character)
        else:
            self.draft.edit(event.key)

    def type(self, text: str) -> None:
        if not self.draft.type(text) and not self._is_for_name:
            raise BadValue(CHAT_TOO_LONG)

    def _submit(self) -> None:
        typed = self.draft.text.strip()
        if typed and self._is_for_name:
            self._send(Rename(clean_name(typed)))
        elif typed:
            line = clean_chat(typed)
            self.message.sent_as(line)
            self._send(Say(line))
        self.is_open = False
