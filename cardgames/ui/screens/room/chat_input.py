"""The line above the footer, while it takes a line of chat or a new name."""

from collections.abc import Callable, Sequence

from textual import events

from cardgames.engine.errors import BadValue
from cardgames.net.room_client import CHAT_TOO_LONG, clean_chat
from cardgames.net.room_messages import LONGEST_CHAT, Rename, RoomRequest, Say
from cardgames.table.names import LONGEST_NAME, clean_name
from cardgames.ui.screens.room.draft import Draft, is_text
from cardgames.ui.widgets.bars import Hint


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
