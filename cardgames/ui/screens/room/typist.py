"""The keys of the chat."""

from textual import events

from cardgames.engine.errors import BadValue
from cardgames.net.room_client import CHAT_TOO_LONG, clean_chat
from cardgames.net.room_messages import Say
from cardgames.ui.screens.room.stay import Stay
from cardgames.ui.widgets.bars import Hint


def typing_keys(stay: Stay) -> list[Hint]:
    untouched = stay.draft.text in ("", *stay.phrases)
    return [
        Hint("enter", "Send"),
        Hint("escape", "Keep for later" if stay.draft.text else "Back"),
        Hint("up down", "Phrases", untouched),
        Hint(f"F1-F{len(stay.phrases)}", "Send a phrase, at any time", bool(stay.phrases)),
    ]


def type_key(stay: Stay, event: events.Key, at: float) -> None:
    """Raises `BadValue` for what cannot be typed or sent."""
    if event.key in ("enter", "escape"):  # Held, they would go on to move or to leave.
        stay.guard.deaden(event.key, at)
    if event.key == "enter":
        _send(stay)
    elif event.key == "escape":
        stay.is_typing = False
    elif event.key in ("up", "down"):
        stay.draft.offer(stay.phrases, 1 if event.key == "down" else -1)
    elif event.character and (event.is_printable or event.character in "\u200c\u200d"):
        type_text(stay, event.character)
    else:
        stay.draft.edit(event.key)


def type_text(stay: Stay, text: str) -> None:
    if not stay.draft.type(text):
        raise BadValue(CHAT_TOO_LONG)


def _send(stay: Stay) -> None:
    line = clean_chat(stay.draft.text) if stay.draft.text.strip() else ""
    stay.is_typing = False
    if line:
        stay.draft.sent_as(line)
        stay.client.ask(Say(line))
