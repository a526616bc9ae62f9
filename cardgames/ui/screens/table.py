"""What every game's table screen has: a client, a felt, messages and buttons."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace
from rich.console import Console
from textual import events
from textual._compositor import CompositorUpdate
from textual.app import ComposeResult

from cardgames.storage.local import RemoteGameRecorder
from cardgames.table.client import WATCHING, TableClient, my_seat_among
from cardgames.table.clock import Alarm
from cardgames.table.contract import ShownGame
from cardgames.table.entry import Games
from cardgames.table.messages import NoticeKind, Request, SeatedView, Update
from cardgames.table.options import Choices
from cardgames.table.scene import Page, Status, Tone
from cardgames.ui.bars import Buttons, Hint, Messages, keys_width
from cardgames.ui.canvas import Canvas, Felt, Painted, fit
from cardgames.ui.keys import KeyGuard, key
from cardgames.ui.look import LETTERS, stylesheet
from cardgames.ui.screens.base import BaseScreen

View = TypeVar("View", bound=SeatedView)

Banner = tuple[str, str]
"""A line of status, and its ink."""


class TableFelt(Felt, Generic[View]):
    view: View | None = None
    my_seat: int | None = None
    banner: Banner = ("", "")

    def show(self, view: View, my_seat: int | None, banner: Banner) -> None:
        self.view, self.my_seat, self.banner = view, my_seat, banner
        self.redraw()

    def show_past(
        self, game: ShownGame[View, object], update: Update[View, object], seat: int
    ) -> None:
        self.show(update.view, seat, ("", "print"))

    @property
    def has_halves(self) -> bool:
        """Whether a figure may use half blocks."""
        return LETTERS not in self.app.get_line_filters()

    def paint_banner(self, canvas: Canvas, y: int) -> None:
        """A long list of names gives way to the countdown after it."""
        text, ink = self.banner
        head, dot, tail = text.rpartition(" · ")
        if tail.endswith(" s"):
            text = fit(head, canvas.width - 2 - len(dot + tail)) + dot + tail
        canvas.centre(y, f" {text} " if text else "", ink)


class _Frame(CompositorUpdate):
    def __init__(self, text: str) -> None:
        self._text = text

    def render_segments(self, console: Console) -> str:
        return self._text


Event = TypeVar("Event")

_STORY = Hint("slash", "Story")
_INKS = {
    Tone.QUIET: "print",
    Tone.PLAIN: "bold",
    Tone.ALERT: "gold",
    Tone.WIN: "win",
    Tone.LOSE: "lose",
}


class TableScreen(BaseScreen, Generic[View, Event]):
    """A game's own gives its `FELT`, its keys and `draw`. It knows its table by its views alone."""

    CSS_PATH = [stylesheet("table")]
    BINDINGS = [key("slash,pageup", "story")]
    FELT: ClassVar[type[TableFelt[Any]]]
    HAS_BUTTONS = True

    view: View
    latest: Update[View, Event]

    def __init__(self, game: ShownGame[View, Event], client: TableClient, choices: Choices) -> None:
        super().__init__()
        self.game, self.client = game, client
        self.felt: TableFelt[View] = self.FELT()
        self.guard = KeyGuard()
        self._view_came = 0.0
        self.messages = Messages()
        self.buttons = Buttons()
        self.trouble = ""
        self.lost = False

    @property
    def my_seat(self) -> int | None:
        return my_seat_among(self.client.seats)

    def _on_timer_update(self) -> None:
        """While nothing overlaps, a frame needs no compositor, which was a third of its time."""
        shown = self._compositor.visible_widgets
        painted = [widget for widget in reversed(shown) if isinstance(widget, Painted)]
        is_flat = len(painted) == len(shown) - 1 and self._too_small not in shown
        if is_flat and self.is_active and not (self._layout_required or self.app._batch_count):
            dirty = [widget for widget in painted if widget in self._dirty_widgets]
            self._dirty_widgets.difference_update(dirty)
            if text := "".join(code for each in dirty for code in each.changes(shown[each][0])):
                self.app._display(self, _Frame(text))  # type: ignore[arg-type]
        super()._on_timer_update()

    def body(self) -> ComposeResult:
        self.set_class(bool(self.room_controls), "-room")
        yield self.felt
        if self.HAS_BUTTONS and self.client.seats:
            yield self.buttons
        yield self.messages

    def on_mount(self) -> None:
        self._tick = Alarm(self.app.clock)
        self._recorder = RemoteGameRecorder(self.app.user, self.client)
        if self.client.is_remote and self.my_seat:
            self.messages.say(f"You have seat {self.my_seat}.")
        self.client.open(self)

    async def on_unmount(self) -> None:
        await self.client.close()
        self._tick.cancel()
        self.app.user.history.commit()

    def on_resize(self, event: events.Resize) -> None:
        """What fits in the footer depends on the width."""
        if hasattr(self, "view"):
            self.show_bars()

    def _each_second(self) -> None:
        """A shared table has a countdown, and chat that fades."""
        self._tick.set(1, self._each_second)
        self.draw()
        if self.room_controls:
            self.room_controls.refresh()

    def common_hints(self) -> list[Hint]:
        return [_STORY, Hint("pageup", "Story", enabled=False), *super().common_hints()]

    def footer(self) -> list[Hint]:
        """It leaves out what the buttons show, and the story's key if there is no room for it."""
        hints = [hint for hint in super().footer() if not self.buttons.has(hint.key)]
        fits = keys_width(hints, gap=2) <= self.app.size.width
        return [hint for hint in hints if fits or hint != _STORY]

    async def action_story(self) -> None:
        from cardgames.ui.screens.page import StoryScreen

        await self.interrupt(lambda: self.app.open(StoryScreen(self.messages.story())))

    def warning(self) -> str:
        return (self.room_controls.warning() if self.room_controls else "") or super().warning()

    def at_stake(self) -> str:
        hosting = self.room_controls.at_stake() if self.room_controls else ""
        return hosting or ("" if self.lost else self.game_at_stake())

    def kept_or_lost(self, what: str) -> str:
        history = self.app.user.history
        if history.is_locked:
            return f"This {what} is not saved yet, and may be lost."
        return f"This {what} will be {'lost' if history.problem else 'kept for next time'}."

    def page(self) -> Page:
        return self.game.rules_page_at(self.view)

    def banner(self, status: Status, seconds: int | None = None, starting: bool = False) -> Banner:
        """With what is left of the view's `seconds`, which run to a move or to the next deal."""
        if self.trouble:
            return self.trouble, _INKS[Tone.LOSE]
        if seconds is None:
            return status.text, _INKS[status.tone]
        left = self.left_of(seconds)
        return f"{status.text} · {'dealing in ' if starting else ''}{left} s", _INKS[status.tone]

    def left_of(self, seconds: int) -> int:
        return max(0, seconds - int(self.app.clock.now() - self._view_came + 0.01))

    def send(self, move: str, seat: int | None = None, **fields: int) -> None:
        if self.client.seats:
            request = Request(move, self.view.state, **fields)
            self.client.send(seat or self.client.seats[0], request)
        else:
            self.refused(WATCHING)

    def stops(self, name: str, too_early: str) -> bool:
        """Refuse a key for the reason that it is `too_early`, or has been held since it was."""
        if stopped := self.guard.stops(name, self.app.key_time, bool(too_early)):
            self.refused(too_early or "Too soon. Let go of the key for a moment.")
        return stopped

    def game_at_stake(self) -> str:
        raise NotImplementedError

    def take(self, updates: Sequence[Update[View, Event]]) -> None:
        """Say what happened. `view` is already the last one."""
        self.messages.say(*self.game.tell_all(updates, self.my_seat))

    def draw(self) -> None:
        raise NotImplementedError

    def show(self, updates: Sequence[Update[View, Event]]) -> None:
        if self.trouble:
            self.trouble = ""
            self.messages.say("Connected again.")
        self._recorder.see(updates)
        self.view, self._view_came = updates[-1].view, self.app.clock.now()
        self.latest = updates[-1]
        self.take([replace(u, notice=None) if self._is_noise(u) else u for u in updates])
        if self.client.is_remote:
            self._each_second()
        else:
            self.draw()
            self._send_frame()

    def _is_noise(self, update: Update[View, Event]) -> bool:
        """That a computer sits down, or someone at this keyboard, is plain from the felt."""
        notice = update.notice
        if not notice or notice.kind != NoticeKind.JOINED or notice.was:
            return False
        player = update.view.player(notice.seat)
        return notice.seat in self.client.seats or bool(player and player.computer)

    def show_bars(self) -> None:
        """The cards go to the terminal first."""
        self._send_frame()
        super().show_bars()

    def _send_frame(self) -> None:
        """Now, not by way of Textual's frame timer. A server could send too many for this."""
        if self.is_mounted and not self.client.is_remote:
            self._on_timer_update()

    def refused(self, reason: str) -> None:
        self.messages.hint(reason)

    def cut_off(self, reason: str, for_good: bool) -> None:
        self.trouble = "Disconnected. Esc goes back." if for_good else "Reconnecting…"
        self.lost = for_good
        self.messages.hint(reason)
        self.draw()


def table_screen(
    games: Games, client: TableClient, choices: Choices | None = None
) -> TableScreen[SeatedView, object]:
    entry = games[client.game]
    screen: TableScreen[SeatedView, object] = entry.load(entry.screen)(
        entry.game, client, choices or Choices()
    )
    return screen
