"""Joining a table on another computer."""

from textual.widget import Widget

from cardgames.engine.errors import CardGamesError
from cardgames.net.address import LONGEST_PASTE, asks_for_new_table, parse_address
from cardgames.net.client.remote import RemoteClient, Visit
from cardgames.net.protocol import NetError
from cardgames.storage.answers import Answers, Form, recall, remember
from cardgames.table.names import DEFAULT_NAME, clean_name, sanitize
from cardgames.ui.room.controls import shared_table
from cardgames.ui.screens.form import Choice, FormScreen, text_box

_WAYS = {
    "play": "Take a seat",
    "watch": "Watch",
    "new": "Start a new table there",
    "line": "Watch, and join the line",
}
_OFFER_THE_LINE = "Press Enter to watch, and join the line for a seat."


class JoinScreen(FormScreen):
    """Given a `visit` with a name, it joins at once, and stays open only if that fails."""

    heading = "Join a table"
    note = "Type or paste the link or the address that the host sees."
    submit_label = "Join"

    def __init__(self, visit: Visit | None = None) -> None:
        super().__init__()
        self._visit = visit

    def fields(self) -> dict[str, Widget]:
        address, name, way = self._to_start_with()
        self._address = text_box(address, "The link, or HOST:PORT/CODE", LONGEST_PASTE)
        self._address.line_break = "¶"  # It may fall inside a link, where a space may not.
        self._name_box = text_box(name, DEFAULT_NAME, help_="What the others will call you.")
        self._way = Choice(_WAYS, way)
        self._way.help = "A watcher sees the table and can chat, but sees nobody's hand."
        return {"Address": self._address, "Your name": self._name_box, "To": self._way}

    def _to_start_with(self) -> tuple[str, str, str]:
        player = self.app.user.player
        if visit := self._visit:
            way = "watch" if visit.watch else "new" if visit.new else "play"
            return str(visit.address), visit.name, way
        last = recall(Form.JOIN)
        if not (address := sanitize(last.read("address", ""), LONGEST_PASTE)):
            return "", player.name, "play"
        self.note = "Enter joins your last table again. Or type or paste another link."
        way = "watch" if last.read("watch", False) else "play"
        return address, last.name_of(player.name) or player.name, way

    def on_mount(self) -> None:
        if self._visit and self._visit.name:
            self._start_joining(self._visit)
        elif self._visit:
            self.set_focus(self._name_box)
            self.show_note("What should the others call you? Type a name, and press Enter.")

    async def submit(self) -> None:
        pasted = self._address.value.replace(self._address.line_break, "\n")
        way = "new" if asks_for_new_table(pasted) else self._way.value
        address = parse_address(pasted, new=way == "new")
        if self._visit and address == self._visit.address and not address.token:
            address = self._visit.address  # With a private link's token, which the box leaves out.
        name = clean_name(self._name_box.value)
        tls = self._visit.tls if self._visit else None
        watch = way in ("watch", "line")
        self._start_joining(
            Visit(address, name, watch, way == "new", tls, wait_for_seat=way == "line")
        )

    def _start_joining(self, visit: Visit) -> None:
        if not any(worker.node is self and not worker.is_finished for worker in self.workers):
            self.show_note(f"Connecting to {visit.address.server}…")
            self.run_worker(self._join(visit))

    async def _join(self, visit: Visit) -> None:
        client = RemoteClient(visit, self.app.user.games)
        try:
            await client.join()
        except CardGamesError as error:
            self.show_note(str(error), error=True)
            if isinstance(error, NetError) and error.has_a_line and not visit.watch:
                self._way.choose("line")
                self.show_note(f"{error}\n{_OFFER_THE_LINE}", error=True)
        else:
            last = Answers(
                address=client.address,
                player=self.app.user.player.name,
                name=client.visit.name,
                watch=visit.watch and not visit.wait_for_seat,
            )
            remember(Form.JOIN, last)
            self.app.call_later(self.app.play, shared_table(self.app.user.games, client))
