"""The line above the footer: the room's keys, or the chat that is being typed."""

from rich.cells import cell_len

from cardgames.ui.canvas import Canvas
from cardgames.ui.screens.room.session import RoomSession
from cardgames.ui.widgets.bars import keys_width, paint_keys
from cardgames.ui.widgets.painted import Painted, inks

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
