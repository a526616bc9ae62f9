"""What a room adds to any game's screen: its keys, recent chat, and notes from the server."""

from collections import deque
from functools import partial

from rich.cells import cell_len
from textual import events

from cardgames.engine.errors import BadValue
from cardgames.net.client.remote import RemoteClient
from cardgames.net.protocol import Away, Back, Chat, Fill, Say, Sit
from cardgames.ui.bars import Hint, keys_width, paint_keys
from cardgames.ui.canvas import Canvas, Painted, inks
from cardgames.ui.room.screen import RoomPage, RoomScreen
from cardgames.ui.room.session import RoomSession
from cardgames.ui.shell import Shell

_SPARE_KEYS = ("u", "g")
"""They give way to the names of those in line."""


class RoomBar(Painted):
    COMPONENT_CLASSES = inks("key draft cursor")

    def __init__(self, session: RoomSession) -> None:
        super().__init__()
        self._session = session

    def paint(self, canvas: Canvas) -> None:
        if self._session.input.is_open:
            self._paint_draft(canvas)
        elif keys := self._session.hints():
            line, spare = self._line(), canvas.width - keys_width(keys, 2) - 2
            if line and cell_len(line[0]) > spare:
                keys = [hint for hint in keys if hint.key not in _SPARE_KEYS]
            room = canvas.width - paint_keys(canvas, keys, widest_gap=2) - 1
            news = next((news for news in self._news() if cell_len(news) <= room), "")
            canvas.write(canvas.width - 1 - cell_len(news), 0, news)

    def _news(self) -> list[str]:
        """Longest first: the first that fits is shown."""
        room, news = self._session.client.room, self._people_and_plans()
        if room and room.locked:
            news = [*(f"Locked · {each}" for each in news), "Locked"]
        if line := self._line():
            return [*(f"{line[0]} · {each}" for each in news), *line]
        return news

    def _line(self) -> list[str]:
        """For the host, who can make room. Longest first."""
        names = self._session.client.line if self._session.client.is_host else []
        return [
            f"In line: {', '.join(names[:shown])} +{len(names) - shown}".removesuffix(" +0")
            for shown in range(len(names), 0, -1)
        ]

    def _people_and_plans(self) -> list[str]:
        session = self._session
        if not (room := session.client.room):
            return []
        seated = sum(bool(person.seat) for person in room.people)
        guests = f"{seated} seated, {len(room.people) - seated} watching"
        if room.next:
            return [f"Next: {room.next} · {guests}", f"Next: {room.next}"]
        if place := session.client.place_in_line:
            return [place, "In line"]
        if session.hosting and not session.client.me:  # A player has the address in the title.
            address = str(session.invitation.address)
            link = session.invitation.link or address
            return [f"{link} · {guests}", link, address, guests]
        return [guests]

    def _paint_draft(self, canvas: Canvas) -> None:
        typing = self._session.input
        draft = typing.draft
        used = f" {len(draft.text):3}/{typing.limit} "
        left, right = canvas.write(1, 0, typing.prompt, "key"), canvas.width - len(used)
        before, after = draft.text[: draft.cursor], draft.text[draft.cursor :] or " "
        while before and cell_len(before) > right - left - 2:
            before = before[1:]
        canvas.write(left, 0, " " * (right - left), "draft")
        x = canvas.write(left, 0, before, "draft")
        canvas.write(canvas.write(x, 0, after[0], "cursor"), 0, after[1:], "draft")
        canvas.write(right, 0, used)


CHAT_SECONDS = 20
"""How long a line stays under the table."""
NOTE_SECONDS = 20
_PAGES = {"o": RoomPage.LOBBY, "g": RoomPage.STANDINGS, "i": RoomPage.INVITATION}
_PRIVATE_LINK = ("number_sign", "#")  # As typed, and as clicked. Every letter is taken.
_NOT_FOR_CHAT = ("ctrl+c", "ctrl+z")


class RoomControls:
    def __init__(self, session: RoomSession) -> None:
        self.session = session
        self._recent: deque[tuple[float, Chat]] = deque(maxlen=5)
        self._notes: deque[tuple[float, str]] = deque(maxlen=2)

    @property
    def _app(self) -> Shell:
        return self.session.table.app

    @property
    def room_screen(self) -> RoomScreen | None:
        return next((s for s in self._app.screen_stack if isinstance(s, RoomScreen)), None)

    async def open(self, page: RoomPage) -> None:
        if self._app.screen is self.session.table:
            await self._app.open(RoomScreen(self.session, page))

    def to_table(self) -> None:
        if self.room_screen:
            self._app.back_to(self.session.table)

    # Showing what has been said.

    def cut_off(self, reason: str, for_good: bool) -> None:
        self.session.input.message.give_back()
        self.session.feedback = reason
        self.session.table.cut_off(reason, for_good)
        if for_good:
            self._app.call_later(self.to_table)
        self.draw()

    def tell(self, feedback: str) -> None:
        if self.room_screen:
            self.session.feedback = feedback
        else:
            self.session.table.refused(feedback)
        self.draw()

    def show_note(self, note: str) -> None:
        """It goes under the title, where no key, move or chat can push it out."""
        self._notes.append((self._app.clock.now() + NOTE_SECONDS, note))
        self.draw()

    def chatted(self, chat: Chat) -> None:
        if chat.name == self.session.client.name:
            self.session.input.message.heard(chat.text)
        self._recent.append((self._app.clock.now(), chat))
        self.draw()

    def draw(self) -> None:
        if not self.session.table_client.is_stale and hasattr(self.session.table, "view"):
            self.session.table.show_bars()
            self.refresh()

    # `RoomHooks`, which each screen calls.

    def refresh(self) -> None:
        if self.session.table_client.is_stale:
            return
        session, since = self.session, self._app.clock.now() - CHAT_SECONDS
        recent = [chat for at, chat in self._recent if at > since or session.input.is_open]
        session.table.messages.chat([f"{chat.name}: {chat.text}" for chat in recent])
        if (screen := self.room_screen) and screen.is_mounted:
            screen.draw()
        if session.hosting and session.hosting.has_closed and not session.table.lost:
            self.cut_off("Everyone has left, so this table has closed.", for_good=True)

    def new_bar(self) -> RoomBar:
        return RoomBar(self.session)

    def hints(self) -> list[Hint]:
        session = self.session
        phrases = [Hint(h.key.upper(), f'Say "{h.label}"') for h in session.phrase_keys()]
        device = Hint("#", "A private link, to change device", session.client.me is not None)
        keys = [*session.hints(), device, *phrases] if session.is_open else []
        return [hint for hint in keys if hint.enabled]

    def footer(self) -> list[Hint]:
        session = self.session
        return session.input.hints(session.phrases) if session.input.is_open else []

    def warning(self) -> str:
        session, now = self.session, self._app.clock.now()
        notes = [note for until, note in self._notes if now < until]
        if session.is_open and (away := session.client.away_news):
            notes.append(f"{away} Press any key to come back.")
        return " ".join([session.hosting.server.warning if session.hosting else "", *notes]).strip()

    def at_stake(self) -> str:
        session = self.session
        own_guests = isinstance(session.client, RemoteClient) and session.is_open
        return session.hosting.at_stake(own_guests) if session.hosting else ""

    # `Presence`, which the app calls.

    def touched(self) -> None:
        self.session.client.come_back()

    def set_away(self, away: bool) -> None:
        self.session.client.ask(Away() if away else Back())

    # Keys.

    def handle_typing(self, event: events.Event) -> bool:
        session = self.session
        if not session.input.is_open:
            return False
        try:
            if isinstance(event, events.Paste):
                session.input.type(" ".join(event.text.splitlines()))
            elif isinstance(event, events.Key) and event.key not in _NOT_FOR_CHAT:
                self._type_key(event)
            else:
                return self._clicked_away(event)
        except BadValue as error:
            self.tell(str(error))
        self.draw()
        return True

    def _type_key(self, event: events.Key) -> None:
        session = self.session
        session.feedback = ""
        if event.key in ("enter", "escape"):  # If held, they would go on to make a move or leave.
            session.guard.deaden(event.key, min(event.time, self._app.clock.now()))
        if not self._says_phrase(event.key):
            session.input.press(event, session.phrases)

    def _clicked_away(self, event: events.Event) -> bool:
        """A click on a button presses its key, which must then not be typed."""
        if isinstance(event, events.MouseDown) and event.screen_y < self._app.size.height - 2:
            self.session.input.is_open = False
            self.draw()
        return False

    async def handle_key(self, key: str) -> bool:
        session = self.session
        if session.guard.stops(key, self._app.key_time, too_early=False):
            self.tell("Let go of that key, then press it again.")
            return True
        if session.feedback:
            session.feedback = ""
            self.draw()
        if not session.is_open:
            return False
        if key in _PAGES:
            await self._turn_to(_PAGES[key])
        elif key in _PRIVATE_LINK and session.client.me:
            await self._turn_to(RoomPage.PRIVATE_LINK)
        elif key == "m":  # Also while the game changes, or the letters after it would be moves.
            session.input.open_for_chat()
        elif key == "u":
            self._mute(not session.client.muted)
        elif key in ("j", "f"):
            session.client.ask(Sit() if key == "j" else Fill())
        elif not self._says_phrase(key):
            return False
        self.draw()
        return True

    async def _turn_to(self, page: RoomPage) -> None:
        if screen := self.room_screen:
            screen.showing = page
        elif self.session.client.room and not self.session.table_client.is_stale:
            await self.session.table.interrupt(partial(self.open, page))

    def _mute(self, muted: bool) -> None:
        self.session.client.muted = muted
        self._recent.clear()
        self.tell("Chat is muted: you will not see what others say." if muted else "Chat is on.")

    def _says_phrase(self, key: str) -> bool:
        phrase = next((hint.label for hint in self.session.phrase_keys() if hint.key == key), "")
        if phrase:
            self.session.client.ask(Say(phrase))
        return bool(phrase)
