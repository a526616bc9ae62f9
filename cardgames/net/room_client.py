"""A front end's place in a room, beside its place at the room's table."""

from abc import ABC, abstractmethod
from collections import deque

from cardgames.engine.errors import BadValue
from cardgames.net.room_messages import LONGEST_CHAT, Chat, RoomRequest, RoomView
from cardgames.table.names import as_typed, is_visible, without_joiners

ONLY_THE_HOST = "Only the host can do that."
LOCKED = "The room is locked: nobody new can join."
CHAT_TOO_LONG = f"A line of chat may have at most {LONGEST_CHAT} characters."
_CHAT_KEPT = 100


def clean_chat(typed: str) -> str:
    text = as_typed(typed)
    if len(without_joiners(text)) > LONGEST_CHAT:
        raise BadValue(CHAT_TOO_LONG)
    if not is_visible(text):
        raise BadValue("There is nothing to say in that line.")
    return text


class RoomListener:
    """Whoever is in a room: a screen, the line-by-line mode, or a log."""

    def room_changed(self, room: RoomView) -> None: ...

    def chatted(self, chat: Chat) -> None: ...

    def noted(self, note: str) -> None:
        """What this person missed while away, or why the game has changed."""

    def renamed(self, name: str) -> None: ...

    def moved(self) -> None:
        """The game or the seat has changed. The client says no more until it is opened again."""


class RoomClient(ABC):
    """It outlasts each game's screen, and so keeps the `chat` and whether that is `muted`.

    `room` is None until the server has told of it.
    """

    name = ""

    def __init__(self) -> None:
        self.room: RoomView | None = None
        self.chat: deque[Chat] = deque(maxlen=_CHAT_KEPT)
        self.muted = False
        self.room_listener = RoomListener()

    @property
    def is_host(self) -> bool:
        return self.room is not None and self.room.host == self.name

    @abstractmethod
    def ask(self, request: RoomRequest) -> None:
        """A refusal goes to the table's listener."""

    async def stop_listening(self) -> None:  # noqa: B027
        """Pass nothing more on from the server, but stay in the room until closed."""

    def room_changed(self, room: RoomView) -> None:
        self.room = room
        self.room_listener.room_changed(room)

    def chatted(self, chat: Chat) -> None:
        if not self.muted or chat.name == self.name:
            self.chat.append(chat)
            self.room_listener.chatted(chat)
