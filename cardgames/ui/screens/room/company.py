"""The room around a table, as its screens meet it: the room's keys, its chat and its notes."""

from collections import deque
from functools import partial

from textual import events

from cardgames.engine.errors import BadValue
from cardgames.net.client import RemoteClient
from cardgames.net.room_messages import Chat, Say, Sit
from cardgames.ui.screens.room.bar import RoomBar
from cardgames.ui.screens.room.screen import RoomPage, RoomScreen
from cardgames.ui.screens.room.stay import Stay
from cardgames.ui.screens.room.typist import type_key, type_text, typing_keys
from cardgames.ui.shell import Shell
from cardgames.ui.widgets.bars import Hint

CHAT_SECONDS = 20
"""How long a line stays under the table."""
_PAGES = {"o": RoomPage.LOBBY, "g": RoomPage.STANDINGS, "i": RoomPage.INVITATION}
_NOT_FOR_CHAT = ("ctrl+c", "ctrl+z")


class RoomCompany:
    def __init__(self, stay: Stay) -> None:
        self.stay = stay
        self._recent: deque[tuple[float, Chat]] = deque(maxlen=5)

    @property
    def _app(self) -> Shell:
        return self.stay.table.app

    @property
    def room_screen(self) -> RoomScreen | None:
        return next((s for s in self._app.screen_stack if isinstance(s, RoomScreen)), None)

    async def open(self, page: RoomPage) -> None:
        if self._app.screen is self.stay.table:
            await self._app.open(RoomScreen(self.stay, page))

    def to_table(self) -> None:
        if self.room_screen:
            self._app.back_to(self.stay.table)

    # Showing what has been said.

    def cut_off(self, reason: str, for_good: bool) -> None:
        self.stay.draft.give_back()
        self.stay.note = reason
        self.stay.table.cut_off(reason, for_good)
        if for_good:
            self._app.call_later(self.to_table)
        self.draw()

    def tell(self, note: str) -> None:
        if self.room_screen:
            self.stay.note = note
        else:
            self.stay.table.refused(note)
        self.draw()

    def chatted(self, chat: Chat) -> None:
        if chat.name == self.stay.client.name:
            self.stay.draft.heard(chat.text)
        self._recent.append((self._app.clock.now(), chat))
        self.draw()

    def draw(self) -> None:
        if not self.stay.place.is_stale and hasattr(self.stay.table, "view"):
            self.stay.table.show_bars()
            self.keep_up()

    # What each screen asks.

    def keep_up(self) -> None:
        if self.stay.place.is_stale:
            return
        stay, since = self.stay, self._app.clock.now() - CHAT_SECONDS
        recent = [chat for at, chat in self._recent if at > since or stay.is_typing]
        stay.table.messages.chat([f"{chat.name}: {chat.text}" for chat in recent])
        if (screen := self.room_screen) and screen.is_mounted:
            screen.draw()
        if stay.hosting and stay.hosting.has_closed and not stay.table.lost:
            self.cut_off("Everyone has left, so this table has closed.", for_good=True)

    def new_bar(self) -> RoomBar:
        return RoomBar(self.stay)

    def hints(self) -> list[Hint]:
        stay = self.stay
        phrases = [Hint(h.key.upper(), f'Say "{h.label}"') for h in stay.phrase_keys()]
        return [*(hint for hint in stay.hints() if hint.enabled), *phrases] if stay.is_open else []

    def footer(self) -> list[Hint]:
        return typing_keys(self.stay) if self.stay.is_typing else []

    def warning(self) -> str:
        return self.stay.hosting.server.warning if self.stay.hosting else ""

    def at_stake(self) -> str:
        hosting, own_guests = self.stay.hosting, isinstance(self.stay.client, RemoteClient)
        return hosting.at_stake(own_guests) if hosting else ""

    # Keys.

    def types(self, event: events.Event) -> bool:
        stay = self.stay
        if not stay.is_typing:
            return False
        try:
            if isinstance(event, events.Paste):
                type_text(stay, " ".join(event.text.splitlines()))
            elif isinstance(event, events.Key) and event.key not in _NOT_FOR_CHAT:
                stay.note = ""
                if not self._says_phrase(event.key):
                    type_key(stay, event, min(event.time, self._app.clock.now()))
            else:
                return self._clicked_away(event)
        except BadValue as error:
            self.tell(str(error))
        self.draw()
        return True

    def _clicked_away(self, event: events.Event) -> bool:
        """A click on a button presses its key, which must then not be typed."""
        if isinstance(event, events.MouseDown) and event.screen_y < self._app.size.height - 2:
            self.stay.is_typing = False
            self.draw()
        return False

    async def takes(self, key: str) -> bool:
        stay = self.stay
        if stay.guard.stops(key, self._app.key_time, too_early=False):
            self.tell("Let go of that key, then press it again.")
            return True
        if stay.note:
            stay.note = ""
            self.draw()
        if not stay.is_open:
            return False
        if key in _PAGES:
            await self._turn_to(_PAGES[key])
        elif key == "m":  # Even between two tables, or the letters after it would be moves.
            stay.is_typing = True
        elif key == "u":
            self._mute(not stay.client.muted)
        elif key == "j":
            stay.client.ask(Sit())
        elif not self._says_phrase(key):
            return False
        self.draw()
        return True

    async def _turn_to(self, page: RoomPage) -> None:
        if screen := self.room_screen:
            screen.showing = page
        elif self.stay.client.room and not self.stay.place.is_stale:
            await self.stay.table.interrupt(partial(self.open, page))

    def _mute(self, muted: bool) -> None:
        self.stay.client.muted = muted
        self._recent.clear()
        self.tell("Chat is muted: you will not see what others say." if muted else "Chat is on.")

    def _says_phrase(self, key: str) -> bool:
        phrase = next((hint.label for hint in self.stay.phrase_keys() if hint.key == key), "")
        if phrase:
            self.stay.client.ask(Say(phrase))
        return bool(phrase)
