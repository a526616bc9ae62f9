"""Being in a room: which screen is on show, what the room says, and its keys at any table."""

from collections import deque
from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len
from textual import events

from cardgames.engine.errors import BadValue
from cardgames.net.protocol import Away, Back, Chat, Fill, Phase, RoomView, Say, Sit
from cardgames.net.room_client import RoomListener
from cardgames.table.entry import Games
from cardgames.table.messages import TableUpdate
from cardgames.ui.bars import Hint, keys_width, paint_keys
from cardgames.ui.canvas import Canvas, Painted, inks
from cardgames.ui.room.game_form import NextGameScreen
from cardgames.ui.room.invitation import Hosting
from cardgames.ui.room.screen import RoomPage, RoomScreen
from cardgames.ui.room.session import Client, RoomSession
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.shell import Shell

CHAT_SECONDS = 20
"""How long a line stays under the table."""
NOTE_SECONDS = 20
_PAGES = {"o": RoomPage.LOBBY, "g": RoomPage.STANDINGS, "i": RoomPage.INVITATION}
_PRIVATE_LINK = ("number_sign", "#")  # As typed, and as clicked. Every letter is taken.
_NOT_FOR_CHAT = ("ctrl+c", "ctrl+z")
_SPARE_KEYS = ("u", "g")
"""They give way to the names of those in line."""
_DEALT_MEANWHILE = "You have been dealt in. Finish choosing, or go back with Esc to play."


def shared_table(games: Games, client: Client, hosting: Hosting | None = None) -> BaseScreen:
    """The screen of the room's current game. Closing it, or a later game's, leaves the room."""
    return RoomControls(games, client, hosting).session.table


class RoomControls(RoomListener):
    """Screens change through the app's queue, so keys typed earlier reach the earlier screen."""

    def __init__(self, games: Games, client: Client, hosting: Hosting | None) -> None:
        self.session = RoomSession(games, client, hosting, self)
        self.session.table.room_controls = client.room_listener = self
        self._recent: deque[tuple[float, Chat]] = deque(maxlen=5)
        self._notes: deque[tuple[float, str]] = deque(maxlen=2)
        self._phase: str | None = None
        self._room_before_moving: RoomView | None = None
        self._has_arrived = False

    @property
    def _app(self) -> Shell:
        return self.session.table.app

    @property
    def _room_screen(self) -> RoomScreen | None:
        return next((s for s in self._app.screen_stack if isinstance(s, RoomScreen)), None)

    # From screen to screen.

    def moved(self) -> None:
        self.session.is_stale, self._room_before_moving = True, self.session.client.room
        self._app.call_later(self._change_table)

    async def _change_table(self) -> None:
        app, session = self._app, self.session
        if session.table not in app.screen_stack:
            return
        session.is_changing_table = True
        with app.batch_update():
            app.back_to(session.table)
            await app.pop_screen()  # It must be gone before the session's game and seats change.
            session.new_table()
            session.table.room_controls, self._phase = self, None
            await app.open(session.table)

    def _follow_phase(self) -> None:
        """The first deal shows the table to all. Later deals do so only for those who play."""
        room = self.session.client.room
        if room is None or room is self._room_before_moving or room.phase == self._phase:
            return
        was, self._phase = self._phase, room.phase
        if was is None:
            self._app.call_later(self._show_lobby)
        elif was == Phase.LOBBY or self.session.client.is_dealt_in:
            self._app.call_later(self._show_deal)

    async def _show_lobby(self) -> None:
        invites = self.session.client.is_host and not self._has_arrived
        self._has_arrived = True
        if self._phase == Phase.LOBBY and self.session.is_open:
            await self._open(RoomPage.INVITATION if invites else RoomPage.LOBBY)

    def _show_deal(self) -> None:
        """A host who is choosing keeps the form, or quick rounds would never let them finish."""
        if not any(isinstance(screen, NextGameScreen) for screen in self._app.screen_stack):
            self._to_table()
        elif self.session.client.is_dealt_in:
            self._app.notify(_DEALT_MEANWHILE, severity="warning")

    async def _turn_to(self, page: RoomPage) -> None:
        if screen := self._room_screen:
            screen.showing = page
        elif self.session.client.room and not self.session.is_stale:
            await self.session.table.interrupt(partial(self._open, page))

    async def _open(self, page: RoomPage) -> None:
        if self._app.screen is self.session.table:
            await self._app.open(RoomScreen(self.session, page))

    def _to_table(self) -> None:
        if self._room_screen:
            self._app.back_to(self.session.table)

    # What the table and the room say.

    def show(self, updates: Sequence[TableUpdate]) -> None:
        if self.session.table.trouble:
            self.session.feedback = ""
        self.session.table.show(updates)
        if self._phase is None:  # The dealer's client knows its room as soon as it is open.
            self._follow_phase()

    def refused(self, reason: str) -> None:
        self.session.input.message.give_back()
        self._tell(reason)

    def cut_off(self, reason: str, for_good: bool) -> None:
        self.session.input.message.give_back()
        self.session.feedback = reason
        self.session.table.cut_off(reason, for_good)
        if for_good:
            self._app.call_later(self._to_table)
        self._draw()

    def room_changed(self, room: RoomView) -> None:
        if not self.session.is_stale:
            self._follow_phase()
            self._draw()

    def chatted(self, chat: Chat) -> None:
        if chat.name == self.session.client.name:
            self.session.input.message.heard(chat.text)
        self._recent.append((self._app.clock.now(), chat))
        self._draw()

    def noted(self, note: str) -> None:
        """It goes under the title, where no key, move or chat can push it out."""
        self._notes.append((self._app.clock.now() + NOTE_SECONDS, note))
        self._draw()

    def left_alone(self) -> None:
        self.noted("Everyone else has left the table. Press f to add computers.")

    def renamed(self, name: str) -> None:
        self._tell(f"You are now {name}.")

    def _tell(self, feedback: str) -> None:
        if self._room_screen:
            self.session.feedback = feedback
        else:
            self.session.table.refused(feedback)
        self._draw()

    def _draw(self) -> None:
        if not self.session.is_stale and hasattr(self.session.table, "view"):
            self.session.table.show_bars()
            self.refresh()

    # `RoomHooks`, which the screens and the app call.

    def refresh(self) -> None:
        if self.session.is_stale:
            return
        session, since = self.session, self._app.clock.now() - CHAT_SECONDS
        recent = [chat for at, chat in self._recent if at > since or session.input.is_open]
        session.table.messages.chat([f"{chat.name}: {chat.text}" for chat in recent])
        if (screen := self._room_screen) and screen.is_mounted:
            screen.draw()
        if session.hosting and session.hosting.has_closed and not session.table.lost:
            self.cut_off("Everyone has left, so this table has closed.", for_good=True)

    def new_bar(self) -> Painted:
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
        own_guests = session.is_guest and session.is_open
        return session.hosting.at_stake(own_guests) if session.hosting else ""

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
            self._tell(str(error))
        self._draw()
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
            self._draw()
        return False

    async def handle_key(self, key: str) -> bool:
        session = self.session
        if session.guard.stops(key, self._app.key_time):
            self._tell("Let go of that key, then press it again.")
            return True
        if session.feedback:
            session.feedback = ""
            self._draw()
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
        self._draw()
        return True

    def _mute(self, muted: bool) -> None:
        self.session.client.muted = muted
        self._recent.clear()
        self._tell("Chat is muted: you will not see what others say." if muted else "Chat is on.")

    def _says_phrase(self, key: str) -> bool:
        phrase = next((hint.label for hint in self.session.phrase_keys() if hint.key == key), "")
        if phrase:
            self.session.client.ask(Say(phrase))
        return bool(phrase)


class RoomBar(Painted):
    COMPONENT_CLASSES = inks("key draft cursor")

    def __init__(self, session: RoomSession) -> None:
        super().__init__()
        self._session = session

    def paint(self, canvas: Canvas) -> None:
        if self._session.input.is_open:
            self._paint_draft(canvas)
        elif keys := self._session.hints():
            if isinstance(self.screen, RoomScreen) and self.screen.buttons.display:
                keys = [hint for hint in keys if not self.screen.buttons.has(hint.key)]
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
