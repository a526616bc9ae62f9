"""The line above the footer: the room's keys, or the chat that is being typed."""

from rich.cells import cell_len

from cardgames.net.room_messages import LONGEST_CHAT
from cardgames.ui.canvas import Canvas
from cardgames.ui.screens.room.stay import Stay
from cardgames.ui.widgets.bars import paint_keys
from cardgames.ui.widgets.painted import Painted, inks


class RoomBar(Painted):
    COMPONENT_CLASSES = inks("key draft cursor")

    def __init__(self, stay: Stay) -> None:
        super().__init__()
        self._stay = stay
        self.display = stay.client.has_room

    def paint(self, canvas: Canvas) -> None:
        if self._stay.is_typing:
            self._paint_draft(canvas)
        elif keys := self._stay.hints():
            room = canvas.width - paint_keys(canvas, keys, widest_gap=2) - 1
            news = next((news for news in self._news() if cell_len(news) <= room), "")
            canvas.write(canvas.width - 1 - cell_len(news), 0, news)

    def _news(self) -> list[str]:
        """The first that fits is shown."""
        stay = self._stay
        if not (room := stay.client.room):
            return []
        seated = sum(bool(person.seat) for person in room.people)
        guests = f"{seated} seated, {len(room.people) - seated + room.unnamed} watching"
        if room.next:
            return [f"Next: {room.next} · {guests}", f"Next: {room.next}"]
        if stay.me and stay.me.in_line:
            return ["You are in line for a seat", "In line"]
        if stay.hosting and not stay.me:  # A player has the address in the title.
            address = str(stay.invitation.address)
            link = stay.invitation.link or address
            return [f"{link} · {guests}", link, address, guests]
        return [guests]

    def _paint_draft(self, canvas: Canvas) -> None:
        draft = self._stay.draft
        used = f" {len(draft.text):3}/{LONGEST_CHAT} "
        left, right = canvas.write(1, 0, "Say: ", "key"), canvas.width - len(used)
        before, after = draft.text[: draft.cursor], draft.text[draft.cursor :] or " "
        while before and cell_len(before) > right - left - 2:
            before = before[1:]
        canvas.write(left, 0, " " * (right - left), "draft")
        x = canvas.write(left, 0, before, "draft")
        canvas.write(canvas.write(x, 0, after[0], "cursor"), 0, after[1:], "draft")
        canvas.write(right, 0, used)
