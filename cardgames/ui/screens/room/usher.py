"""Leading someone through an evening: to each new table, and to the room's screen and back."""

from collections import deque
from collections.abc import Sequence
from functools import partial

from textual import events

from cardgames.engine.errors import BadValue
from cardgames.net.client import RemoteClient
from cardgames.net.room_client import RoomListener
from cardgames.net.room_messages import Chat, Phase, RoomView, Say, Sit
from cardgames.table.entry import Games
from cardgames.table.messages import AnyUpdate
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.screens.room.bar import RoomBar
from cardgames.ui.screens.room.invitation import Hosting
from cardgames.ui.screens.room.place import Place
from cardgames.ui.screens.room.screen import RoomPage, RoomScreen
from cardgames.ui.screens.room.stay import Client, Stay
from cardgames.ui.screens.room.typist import type_key, type_text, typing_keys
from cardgames.ui.screens.table import table_screen
from cardgames.ui.shell import Shell
from cardgames.ui.widgets.bars import Hint

CHAT_SECONDS = 20
"""How long a line stays under the table."""
_PAGES = {"o": RoomPage.LOBBY, "g": RoomPage.STANDINGS, "i": RoomPage.INVITATION}
_NOT_FOR_CHAT = ("ctrl+c", "ctrl+z")


def shared_table(games: Games, client: Client, hosting: Hosting | None = None) -> BaseScreen:
    """The first of the room's tables. Closing whichever is then on show leaves the room."""
    return Usher(games, Stay(client, hosting)).stay.table


class Usher(RoomListener):
    """Screens change through the app's queue, so each key goes where it was aimed."""

    def __init__(self, games: Games, stay: Stay) -> None:
        self._games, self.stay = games, stay
        self._recent: deque[tuple[float, Chat]] = deque(maxlen=5)
        self._last_rooms: RoomView | None = None
        self._has_arrived = False
        stay.client.room_listener = self
        self._lay_table()

    @property
    def _app(self) -> Shell:
        return self.stay.table.app

    @property
    def _room_screen(self) -> RoomScreen | None:
        return next((s for s in self._app.screen_stack if isinstance(s, RoomScreen)), None)

    # From table to table.

    def _lay_table(self) -> None:
        stay, client = self.stay, self.stay.client
        address = str(stay.invitation.address) if isinstance(client, RemoteClient) else ""
        self._place = Place(client, address or client.address, self)
        self._phase: str | None = None
        stay.table, stay.note = table_screen(self._games, self._place), ""
        stay.table.company = self

    def moved(self) -> None:
        self._place.is_stale, self._last_rooms = True, self.stay.client.room
        self._app.call_later(self._change_table)

    async def _change_table(self) -> None:
        app, stack = self._app, self._app.screen_stack
        if self.stay.table in stack:
            self._place.given_up = True
            with app.batch_update():
                app.back_to(stack[stack.index(self.stay.table) - 1])
                self._lay_table()
                await app.open(self.stay.table)

    async def leave(self) -> None:
        client, hosting = self.stay.client, self.stay.hosting
        self._place.is_stale = True
        await client.close()
        if hosting and hosting.owns:
            await hosting.server.stop()

    def room_changed(self, room: RoomView) -> None:
        if not self._place.is_stale:
            self._follow_phase()
            self._draw()

    def _follow_phase(self) -> None:
        """A watcher is not torn from the room's screen by every new round."""
        room = self.stay.client.room
        if room is None or room is self._last_rooms or room.phase == self._phase:
            return
        was, self._phase = self._phase, room.phase
        if was is None:
            self._app.call_later(self._greet)
        elif was == Phase.LOBBY or (room.phase == Phase.PLAYING and self._place.seats):
            self._app.call_later(self._to_table)

    async def _greet(self) -> None:
        stay, first, self._has_arrived = self.stay, not self._has_arrived, True
        if self._phase == Phase.LOBBY and self._app.screen is stay.table and stay.is_open:
            await self._open(
                RoomPage.INVITATION if first and stay.client.is_host else RoomPage.LOBBY
            )

    async def _open(self, page: RoomPage) -> None:
        if self._app.screen is self.stay.table:
            await self._app.open(RoomScreen(self.stay, page))

    def _to_table(self) -> None:
        if self._room_screen:
            self._app.back_to(self.stay.table)

    # What the table says.

    def show(self, updates: Sequence[AnyUpdate]) -> None:
        if self.stay.table.trouble:
            self.stay.note = ""
        self.stay.table.show(updates)
        if self._phase is None:  # The dealer's client knows its room as soon as it is open.
            self._follow_phase()

    def refused(self, reason: str) -> None:
        self.stay.draft.give_back()
        self._tell(reason)

    def cut_off(self, reason: str, for_good: bool) -> None:
        self.stay.draft.give_back()
        self.stay.note = reason
        self.stay.table.cut_off(reason, for_good)
        if for_good:
            self._app.call_later(self._to_table)
        self._draw()

    def _tell(self, note: str) -> None:
        if self._room_screen:
            self.stay.note = note
        else:
            self.stay.table.refused(note)
        self._draw()

    def chatted(self, chat: Chat) -> None:
        if chat.name == self.stay.client.name:
            self.stay.draft.heard(chat.text)
        self._recent.append((self._app.clock.now(), chat))
        self._draw()

    def _draw(self) -> None:
        if not self._place.is_stale and hasattr(self.stay.table, "view"):
            self.stay.table.show_bars()
            self.keep_up()

    # What each screen of the room asks of its company.

    def keep_up(self) -> None:
        if self._place.is_stale:
            return
        stay, since = self.stay, self._app.clock.now() - CHAT_SECONDS
        recent = [chat for at, chat in self._recent if at > since or stay.is_typing]
        stay.table.messages.chat([f"{chat.name}: {chat.text}" for chat in recent])
        if (screen := self._room_screen) and screen.is_mounted:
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
            self._tell(str(error))
        self._draw()
        return True

    def _clicked_away(self, event: events.Event) -> bool:
        """A click on a button presses its key, which must then not be typed."""
        if isinstance(event, events.MouseDown) and event.screen_y < self._app.size.height - 2:
            self.stay.is_typing = False
            self._draw()
        return False

    async def takes(self, key: str) -> bool:
        stay = self.stay
        if stay.guard.stops(key, self._app.key_time, too_early=False):
            self._tell("Let go of that key, then press it again.")
            return True
        if stay.note:
            stay.note = ""
            self._draw()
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
        self._draw()
        return True

    async def _turn_to(self, page: RoomPage) -> None:
        if screen := self._room_screen:
            screen.showing = page
        elif self.stay.client.room and not self._place.is_stale:
            await self.stay.table.interrupt(partial(self._open, page))

    def _mute(self, muted: bool) -> None:
        self.stay.client.muted = muted
        self._recent.clear()
        self._tell("Chat is muted: you will not see what others say." if muted else "Chat is on.")

    def _says_phrase(self, key: str) -> bool:
        phrase = next((hint.label for hint in self.stay.phrase_keys() if hint.key == key), "")
        if phrase:
            self.stay.client.ask(Say(phrase))
        return bool(phrase)
