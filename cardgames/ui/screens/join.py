"""Joining a table on another computer."""

from textual.widget import Widget

from cardgames.engine.errors import CardGamesError
from cardgames.net.client import RemoteClient, Visit
from cardgames.net.pasted import LONGEST_PASTE, asks_for_new_table, parse_address
from cardgames.storage.last_table import LastTable, load_last_table, save_last_table
from cardgames.table.names import clean_name
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.screens.room.usher import shared_table
from cardgames.ui.widgets.fields import Choice, text_box

_WAYS = {"play": "Take a seat", "watch": "Watch", "new": "Start a new table there"}


class JoinScreen(FormScreen):
    """Given a `visit`, it sets off at once, and stays only if that fails."""

    heading = "Join a table"
    note = "Type or paste the link or the address that the host sees."
    submit_label = "Join"

    def __init__(self, visit: Visit | None = None) -> None:
        super().__init__()
        self._visit = visit

    def fields(self) -> dict[str, Widget]:
        address, name, way = self._to_start_with()
        self._address = text_box(address, "The link, or HOST:PORT/CODE", LONGEST_PASTE)
        self._name_box = text_box(name)
        self._way = Choice(_WAYS, way)
        return {"Address": self._address, "Your name": self._name_box, "To": self._way}

    def _to_start_with(self) -> tuple[str, str, str]:
        player = self.app.user.player
        if visit := self._visit:
            way = "watch" if visit.watch else "new" if visit.new else "play"
            return str(visit.address), visit.name, way
        if not (last := load_last_table()):
            return "", player.name, "play"
        self.note = "Enter joins your last table again. Or type or paste another link."
        name = last.name if last.player == player.name else ""
        return last.address, name or player.name, "watch" if last.watch else "play"

    def on_mount(self) -> None:
        if self._visit:
            self._set_off(self._visit)

    async def submit(self) -> None:
        way = "new" if asks_for_new_table(self._address.value) else self._way.value
        address = parse_address(self._address.value, new=way == "new")
        name = clean_name(self._name_box.value)
        tls = self._visit.tls if self._visit else None
        self._set_off(Visit(address, name, way == "watch", way == "new", tls))

    def _set_off(self, visit: Visit) -> None:
        if not any(worker.node is self and not worker.is_finished for worker in self.workers):
            self.show_note(f"Connecting to {visit.address.server}…")
            self.run_worker(self._join(visit))

    async def _join(self, visit: Visit) -> None:
        client = RemoteClient(visit, self.app.user.games)
        try:
            await client.join()
        except CardGamesError as error:
            self.show_note(str(error), error=True)
        else:
            player = self.app.user.player.name
            save_last_table(LastTable(client.address, player, visit.name, visit.watch))
            self.app.call_later(self.app.play, shared_table(self.app.user.games, client))
