"""Joining a table on another computer."""

from textual.widget import Widget

from cardgames.engine.errors import CardGamesError
from cardgames.net.address import LONGEST_PASTE, asks_for_new_table, parse_address
from cardgames.net.client import RemoteClient, Visit
from cardgames.table.names import clean_name
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.screens.table import table_screen
from cardgames.ui.widgets.fields import Choice, text_box

_WAYS = {"play": "Take a seat", "watch": "Watch", "new": "Start a new table there"}


class JoinScreen(FormScreen):
    """Given a `visit`, it sets off at once, and stays only if that fails."""

    heading = "Join a table"
    note = "Type or paste the address that the host sees."
    submit_label = "Join"

    def __init__(self, visit: Visit | None = None) -> None:
        super().__init__()
        self._visit = visit

    def fields(self) -> dict[str, Widget]:
        visit = self._visit or self.app.last_visit
        self._address = text_box(
            str(visit.address) if visit else "", "HOST:PORT/CODE", LONGEST_PASTE
        )
        self._name_box = text_box(visit.name if visit else self.app.user.player.name)
        way = "watch" if visit and visit.watch else "new" if visit and visit.new else "play"
        self._way = Choice(_WAYS, way)
        return {"Address": self._address, "Your name": self._name_box, "To": self._way}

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
            self.app.last_visit = client.visit
            self.app.call_later(self.app.play, table_screen(self.app.user.games, client))
