"""Opening a table for friends."""

from dataclasses import replace
from functools import partial

from textual.widget import Widget

from cardgames.engine.errors import BadValue, CardGamesError, quoted
from cardgames.net.address import DEFAULT_PORT, EVERYWHERE, LOOPBACK
from cardgames.net.client import RemoteClient, Visit
from cardgames.net.listening_socket import ListeningSocket
from cardgames.net.room_client import seats_at
from cardgames.net.server import Server
from cardgames.storage.last_table import LastHosted, load_last_hosted, save_last_hosted
from cardgames.table.entry import Games, Offer
from cardgames.table.names import clean_name
from cardgames.table.options import Choices
from cardgames.ui.screens.dealer import dealers_view
from cardgames.ui.screens.game_form import GameForm, hosted_offers, options_to_ask
from cardgames.ui.screens.room.invitation import HOST_AGAIN, Hosting
from cardgames.ui.screens.room.navigator import shared_table
from cardgames.ui.widgets.fields import Choice, text_box
from cardgames.ui.widgets.option_fields import still_offered

_WHO = {LOOPBACK: "No, only this computer", EVERYWHERE: "Yes, anyone with the code"}


class HostScreen(GameForm):
    heading = "Host a table"
    note = "For friends on other computers, let others on the network join."
    submit_label = "Open the table"

    def rows(self) -> list[tuple[str, Widget]]:
        last, player = load_last_hosted(), self.app.user.player.name
        first = _first_offer(self.app.user.games, last)
        given = still_offered((seats_at(first.table), *options_to_ask(first.table)), last.options)
        self._who = Choice(_WHO, EVERYWHERE if last.lan else LOOPBACK)
        self._sits = Choice({True: "Yes", False: "No, show the dealer's view"}, last.sits)
        self._name_box = text_box((last.player == player and last.name) or player)
        self._port = text_box(str(DEFAULT_PORT if last.port is None else last.port))
        return [
            ("Others on the network?", self._who),
            *self.game_rows(first, lambda offer: given if offer is first else {}),
            ("Take a seat yourself?", self._sits),
            ("Your name", self._name_box),
            ("Port", self._port),
        ]

    async def submit(self) -> None:
        name, port = clean_name(self._name_box.value), _port(self._port.value)
        user, table, choices = self.app.user, self.offer.table, self._accept_choices()
        game = user.games.tables[table].game
        make_table = partial(game.new_table, game.setup(table.name, choices, hosted=True))
        listening = ListeningSocket(self._who.value, port)
        server = Server(listening, user.games, make_table, self.app.clock)
        await server.start()
        self._remember(choices, name, port)
        await self._enter(server, name)

    def _accept_choices(self) -> Choices:
        """Those that have a key in the settings are saved there."""
        user, table, choices = self.app.user, self.offer.table, self.choices
        options = self.offer.asks((seats_at(table), *options_to_ask(table)))
        user.change(choices.as_settings(options))
        return self.offer.settle(choices.unsaved(options).over(user.settings))

    def _remember(self, choices: Choices, name: str, port: int) -> None:
        last = LastHosted(
            table=self.offer.table.name,
            title=self.offer.title,
            options=dict(choices.given),
            lan=self._who.value == EVERYWHERE,
            sits=self._sits.value,
            player=self.app.user.player.name,
            name=name,
            port=port,
        )
        save_last_hosted(last)

    async def _enter(self, server: Server, name: str) -> None:
        user = self.app.user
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


def _first_offer(games: Games, last: LastHosted) -> Offer:
    """The game last hosted, or else one that needs no explaining."""
    return max(
        hosted_offers(games),
        key=lambda o: (
            o.table.name == last.table,
            o.title == last.title,
            o.table.for_new_hosts,
        ),
    )


def _port(typed: str) -> int:
    if not (typed.strip().isdecimal() and int(typed) <= 65535):
        raise BadValue(f"{quoted(typed)} is not a port: give a number up to 65535.")
    return int(typed)
