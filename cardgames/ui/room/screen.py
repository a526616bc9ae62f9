"""The room's own screen, which lies over the table and has several pages."""

from enum import StrEnum
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Region

from cardgames.net.protocol import Cancel, Lock, Phase, Remove, RoomView, Stand, Start
from cardgames.net.room_client import COULD_RETURN, LOCKED, ONLY_THE_HOST
from cardgames.table.messages import Command
from cardgames.table.scene import Action, Page
from cardgames.ui.bars import Buttons, Hint
from cardgames.ui.canvas import GAP, Canvas, Felt, wrap, wrapped, write_lines
from cardgames.ui.keys import key
from cardgames.ui.look import stylesheet
from cardgames.ui.room.game_form import NextGameScreen
from cardgames.ui.room.invitation import Invitation, QrCode, invitation_lines, size_of, who_is_here
from cardgames.ui.room.lobby import paint_lobby, paint_standings
from cardgames.ui.room.session import RoomSession
from cardgames.ui.screens.base import QUIT, RULES, BaseScreen

_WIDEST, _TALLEST = 104, 26
_LEAST_BESIDE_CODE = 34
_PEOPLE_IN_SIGHT = 6
_PRIVATE = "Private: whoever has this link plays as you. Open it on your other device."
_KEEP_OPEN = "Then leave this window open, since it runs the table."


class RoomPage(StrEnum):
    LOBBY = "Lobby"
    STANDINGS = "Standings"
    INVITATION = "Invitation"
    PRIVATE_LINK = "Private link"


class _RoomFelt(Felt):
    def paint(self, canvas: Canvas) -> None:
        if isinstance(self.screen, RoomScreen):
            self.screen.paint(canvas)


class RoomScreen(BaseScreen):
    """It closes when a game starts, so a key meant for it may reach the game.

    No game may therefore use its letters.
    """

    CSS_PATH = [stylesheet("table"), stylesheet("room")]
    BINDINGS = [
        key("enter", "ready"),
        key("b", "start"),
        key("e", "next_game"),
        key("delete,backspace", "cancel"),
        key("x", "remove"),
        key("w", "stand"),
        key("z", "lock"),
        key("c", "rename_or_copy"),
        key("up", "move(-1)"),
        key("down", "move(1)"),
    ]

    def __init__(self, session: RoomSession, page: RoomPage) -> None:
        super().__init__()
        self._session, self.showing, self.room_controls = session, page, session.table.room_controls
        self._felt, self._code, self.buttons = _RoomFelt(), QrCode(), Buttons()
        self._pages = Horizontal(self._code, self._felt, id="room")
        self._chosen, self._first_row = "", 0

    @property
    def _room(self) -> RoomView:
        assert self._session.client.room
        return self._session.client.room

    @property
    def _invitation(self) -> Invitation:
        session = self._session
        is_private = self.showing is RoomPage.PRIVATE_LINK
        return session.private_invitation if is_private else session.invitation

    @property
    def _shows_link(self) -> bool:
        return self.showing in (RoomPage.INVITATION, RoomPage.PRIVATE_LINK)

    def body(self) -> ComposeResult:
        yield self._pages
        yield self.buttons

    def on_mount(self) -> None:
        self.draw()

    def on_resize(self, event: events.Resize) -> None:
        self.draw()

    def draw(self) -> None:
        self.heading = f"{self.showing} · {self._room.title}"
        self._code.show(self._invitation.link if self._shows_link and self._code_fits else "")
        self._pages.set_class(self._code.display, "-with-code")
        self.buttons.display = self.showing is RoomPage.LOBBY
        self.buttons.show(self._button_keys())
        self._felt.redraw()
        self.show_bars()

    def status(self) -> str:
        code = f"Code {self._session.invitation.address.code}"
        return f"Locked · {code}" if self._room.locked else code

    def warning(self) -> str:
        return self._session.table.warning()

    def page(self) -> Page:
        return self._session.table.page()

    # Drawing.

    def paint(self, canvas: Canvas) -> None:
        """The table's banner stays in sight, since it says whose turn it is."""
        session, room = self._session, self._room
        area = self._area(canvas)
        text, ink = session.table.felt.banner
        banner = wrap(text, area.width - 2)
        for row, line in enumerate(banner, area.y + 1):
            canvas.centre(row, f" {line} ", ink, area)
        area = area.shrink((len(banner) + 2, 0, 1, 0))
        if self.showing is RoomPage.LOBBY:
            paint_lobby(canvas, area, session, room, self._chosen)
        elif self.showing is RoomPage.STANDINGS:
            paint_standings(canvas, area, room.standings, session.client.name, self._first_row)
        else:
            self._paint_invitation(canvas, area)
        self._paint_feedback(canvas, area)

    def _area(self, canvas: Canvas) -> Region:
        """A large window's text keeps together, and beside the code if that shows."""
        x, y = max(2, (canvas.width - _WIDEST) // 2), max(0, (canvas.height - _TALLEST) // 2)
        if not self._code.display:
            return canvas.region.shrink((y, x, y, x))
        y = max(0, (canvas.height - size_of(self._invitation.link).height) // 2 - 2)
        return canvas.region.shrink((y, 2, y, 2))

    def _paint_feedback(self, canvas: Canvas, area: Region) -> None:
        """With none, a page that has no chat panel shows the last line of chat."""
        note, ink, chat = self._session.feedback, "gold", self._session.client.chat
        if not note and chat and self.showing is not RoomPage.LOBBY:
            note, ink = f"{chat[-1].name}: {chat[-1].text}", "print"
        lines = wrap(note, area.width - 2)[:3]
        for y, line in enumerate(lines, area.bottom + 1 - len(lines)):
            canvas.fill(Region(0, y, canvas.width, 1), " ", "")
            canvas.centre(y, f" {line} ", ink, area)

    def _paint_invitation(self, canvas: Canvas, area: Region) -> None:
        if self._code_fits:
            about = "Point a phone at the code, or open:"
        elif self._wants_code:
            about = "A larger window shows a QR code too. In a browser:"
        else:
            about = "In a browser:"
        lines = invitation_lines(self._invitation, area.width, about)
        if self.showing is RoomPage.PRIVATE_LINK:
            lines[:0] = [*wrapped(_PRIVATE, area.width, "gold"), GAP]
            lines += wrapped(_KEEP_OPEN, area.width) if self._session.hosting else []
        else:
            lines[:0] = [*wrapped(LOCKED, area.width, "gold"), GAP] if self._room.locked else []
            lines += who_is_here(self._room, area.width)
        write_lines(canvas, area, lines)

    @property
    def _wants_code(self) -> bool:
        """No phone can use this computer's own address."""
        invitation = self._invitation
        return (
            bool(invitation.link and self.app.has_suits) and not invitation.address.is_this_computer
        )

    @property
    def _code_fits(self) -> bool:
        if not self._wants_code:
            return False
        code, window = size_of(self._invitation.link), self.app.size
        bars = 3 + self._warning_bar.rows
        rail = 2 * self.has_class("-tall")
        width = code.width + _LEAST_BESIDE_CODE + 2 * rail
        return code.height + bars + rail <= window.height and width <= window.width

    # Keys.

    def _button_keys(self) -> list[Hint]:
        session, room = self._session, self._room
        between, plays = room.phase != Phase.PLAYING, []
        if action := self._enter_action():
            waited_for = bool(session.client.me and not session.client.me.ready)
            label = "Ready" if action.move == Command.READY else action.label
            plays.append(Hint("enter", label, action.enabled and waited_for))
        if session.client.is_host and room.next:
            plays += [Hint("e", "Next game"), Hint("delete", "Cancel it")]
        elif session.client.is_host:
            seated = sum(bool(person.seat) for person in room.people)
            plays.append(Hint("f", "Add computers", between and 0 < seated < room.seats))
            plays += [Hint("b", "Start", between and seated > 0), Hint("e", "Next game")]
        return plays + [hint for hint in session.hints() if hint.key == "j" and hint.enabled]

    def _enter_action(self) -> Action | None:
        """What Enter would do at the table to be dealt in."""
        table = self._session.table
        if self._room.phase == Phase.PLAYING or not table.client.seats:
            return None
        actions = table.game.scene([table.latest], table.client.seats).actions
        return next((action for action in actions if action.key == "enter"), None)

    def _page_keys(self) -> list[Hint]:
        session, me = self._session, self._session.client.me
        if self.showing is RoomPage.PRIVATE_LINK:
            return [Hint("c", "Copy the link"), Hint("i", "Hide it")]
        if self.showing is RoomPage.INVITATION:
            copy = Hint("c", "Copy link" if session.invitation.link else "Copy the command")
            plays = [hint for hint in self._button_keys() if hint.key in ("enter", "b")]
            return [copy, Hint("#", "Change device", me is not None), *plays]
        if self.showing is RoomPage.STANDINGS:
            return [Hint("up down", "Scroll", self._rows_hidden > 0)]
        others = bool(session.client.is_host and self._others)
        may_stand = bool(session.client.seats or (me and me.in_line))
        return [
            Hint("up down", "Choose", others or len(self._room.people) > _PEOPLE_IN_SIGHT),
            Hint("x", "Remove", others),
            Hint("w", "Leave line" if me and me.in_line else "Give up seat", may_stand),
            Hint("c", "Rename", me is not None),
            Hint("z", "Unlock" if self._room.locked else "Lock", session.client.is_host),
        ]

    def hints(self) -> list[Hint]:
        keys = [hint for hint in self._page_keys() if hint.enabled]
        listed = [*keys, *self._session.hints()]
        return [*keys, *(hint for hint in self._button_keys() if hint not in listed)]

    def common_hints(self) -> list[Hint]:
        return [RULES, Hint("escape", "Table"), QUIT]

    def footer(self) -> list[Hint]:
        """There is no room to repeat the buttons."""
        return [*self._page_keys(), *self.common_hints()]

    @property
    def _others(self) -> list[str]:
        client, room = self._session.client, self._room
        here = [person.name for person in room.people if person.name != client.name]
        return here + room.absent if client.is_host else here

    @property
    def _rows_hidden(self) -> int:
        return len(self._room.standings.rows) - (min(_TALLEST, self._felt.size.height) - 8)

    async def action_ready(self) -> None:
        self._session.guard.deaden("enter", self.app.key_time)  # Held, it would play a card.
        if (action := self._enter_action()) and action.move == Command.READY:
            self._session.table.send(Command.READY)
        elif action or self._room.phase == Phase.PLAYING:  # A bet is chosen at the table.
            await self.close()

    def action_cancel(self) -> None:
        if self.showing is RoomPage.LOBBY and self._room.next:
            self._session.client.ask(Cancel())

    def action_start(self) -> None:
        self._session.client.ask(Start())

    async def action_stand(self) -> None:
        async def stand() -> None:
            self._session.client.ask(Stand())

        await self.app.ask_first(self._session.table.game_at_stake(), "Give up your seat", stand)

    def action_rename_or_copy(self) -> None:
        if self.showing is not RoomPage.LOBBY:
            self._copy_link()
        elif self._session.client.me:
            self._session.input.open_for_name()
            self.draw()

    def action_lock(self) -> None:
        if self._is_host():
            self._session.client.ask(Lock(not self._room.locked))

    async def action_next_game(self) -> None:
        if self._is_host():
            await self.app.open(NextGameScreen(self._session, self._room))

    async def action_remove(self) -> None:
        async def lock() -> None:
            self._session.client.ask(Lock())

        async def remove(name: str) -> None:
            self._session.client.ask(Remove(name))
            if self._session.client.could_return(name):
                await self.app.ask_first(COULD_RETURN, "Lock the room", lock)

        if self.showing is not RoomPage.LOBBY or not self._is_host():
            return
        if (name := self._chosen) in self._others:
            await self.app.ask_first(f"{name} will be sent away.", "Remove", partial(remove, name))
        else:
            self._say("Choose someone with ↑ ↓ first." if self._others else "Nobody else is here.")

    def action_move(self, step: int) -> None:
        if self.showing is RoomPage.STANDINGS:
            self._first_row = max(0, min(self._first_row + step, self._rows_hidden))
        elif self.showing is RoomPage.LOBBY and (names := self._others):
            start = names.index(self._chosen) if self._chosen in names else min(0, -step)
            self._chosen = names[(start + step) % len(names)]
        self.draw()

    def _copy_link(self) -> None:
        invitation = self._invitation
        self.app.copy_to_clipboard(invitation.link or invitation.address.join_command)
        self._say("Copied, if your terminal allows it.")

    def _is_host(self) -> bool:
        if not (is_host := self._session.client.is_host):
            self._say(ONLY_THE_HOST)
        return is_host

    def _say(self, note: str) -> None:
        self._session.feedback = note
        self.draw()
