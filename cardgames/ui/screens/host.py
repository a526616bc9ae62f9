"""Opening a table for friends."""

from dataclasses import replace
from functools import partial

from textual.widget import Widget

from cardgames.engine.errors import BadValue, CardGamesError, quoted
from cardgames.net.address import DEFAULT_PORT, EVERYWHERE, LOOPBACK
from cardgames.net.client import RemoteClient, Visit
from cardgames.net.listening_socket import ListeningSocket
from cardgames.net.server import Server
from cardgames.table.common_options import SEATS
from cardgames.table.entry import Offer
from cardgames.table.names import clean_name
from cardgames.table.options import Choices
from cardgames.ui.screens.dealer import dealers_view
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.screens.game_fields import GameFields
from cardgames.ui.screens.room.invitation import HOST_AGAIN, Hosting
from cardgames.ui.screens.room.usher import shared_table
from cardgames.ui.widgets.fields import Choice, text_box

_WHO = {LOOPBACK: "No, only this computer", EVERYWHERE: "Yes, anyone with the code"}


class HostScreen(FormScreen):
    heading = "Host a table"
    note = "For friends on other computers, let others on the network join."
    submit_label = "Open the table"

    def fields(self) -> dict[str, Widget]:
        self._who = Choice(_WHO, LOOPBACK)
        self._game = GameFields(self.app.user.games)
        self._sits = Choice({True: "Yes", False: "No, show the dealer's view"}, True)
        self._name_box = text_box(self.app.user.player.name)
        self._port = text_box(str(DEFAULT_PORT))
        return {
            "Others on the network?": self._who,
            **self._game.controls,
            "Take a seat yourself?": self._sits,
            "Your name": self._name_box,
            "Port": self._port,
        }

    def on_choice_changed(self, event: Choice.Changed) -> None:
        self._game.changed(event.choice)

    async def submit(self) -> None:
        clean_name(self._name_box.value)  # Refuse these here, while they can still be mended.
        _port(self._port.value)
        await self._game.ask_the_rest(self, "Host", self._open_table)

    async def _open_table(self, offer: Offer, asked: Choices) -> None:
        user, table = self.app.user, offer.table
        game = user.games.tables[table].game
        choices = Choices({**asked.given, SEATS: self._game.seats}).over(user.settings)
        make_table = partial(game.new_table, game.setup(table.name, choices, hosted=True))
        name = clean_name(self._name_box.value)
        listening = ListeningSocket(self._who.value, _port(self._port.value))
        server = Server(listening, user.games, make_table, self.app.clock, first_choices=choices)
        await server.start()
        if not self._sits.value:
            await self.app.play(dealers_view(server, HOST_AGAIN))
            return
        client = RemoteClient(
            Visit(replace(server.listening.own_address, code=server.first.code), name), user.games
        )
        try:
            await client.join()
        except CardGamesError:
            await server.stop()
            raise
        hosting = Hosting(server, server.first, owns=True, way_in=HOST_AGAIN)
        await self.app.play(shared_table(user.games, client, hosting))


def _port(typed: str) -> int:
    if not (typed.strip().isdecimal() and int(typed) <= 65535):
        raise BadValue(f"{quoted(typed)} is not a port: give a number up to 65535.")
    return int(typed)
