"""Opening a table for friends."""

from dataclasses import replace
from functools import partial
from typing import Any

from textual.widget import Widget

from cardgames.engine.errors import BadValue, CardGamesError, quoted
from cardgames.net.address import DEFAULT_PORT, EVERYWHERE, LOOPBACK
from cardgames.net.client import RemoteClient, Visit
from cardgames.net.listening_socket import ListeningSocket
from cardgames.net.server import Server
from cardgames.table.common_options import DELAY, SEATS
from cardgames.table.entry import GameEntry, Offer, TableKind
from cardgames.table.names import clean_name
from cardgames.table.options import Choices, Option, Options, singly
from cardgames.ui.screens.dealer import dealers_view
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.screens.setup import setup_screen
from cardgames.ui.screens.table import table_screen
from cardgames.ui.widgets.fields import Choice, text_box
from cardgames.ui.widgets.invitation import Invitation

_WHO = {LOOPBACK: "No, only this computer", EVERYWHERE: "Yes, anyone with the code"}


class HostScreen(FormScreen):
    heading = "Host a table"
    note = "For friends on other computers, let others on the network join."
    submit_label = "Open the table"

    def fields(self) -> dict[str, Widget]:
        self._who = Choice(_WHO, LOOPBACK)
        tables = [table for entry in self.app.user.games for table in _hosted_tables(entry)]
        usual = next((table for table in tables if table.usual), tables[0])
        self._game = Choice({o: o.title for table in tables for o in table.offers}, usual.offers[0])
        self._seats = Choice(_seats(usual).offered, _seats(usual).default)
        self._seats_wanted = self._seats.value
        self._sits = Choice({True: "Yes", False: "No, show the dealer's view"}, True)
        self._name_box = text_box(self.app.user.player.name)
        self._port = text_box(str(DEFAULT_PORT))
        return {
            "Others on the network?": self._who,
            "Game": self._game,
            "Seats": self._seats,
            "Take a seat yourself?": self._sits,
            "Your name": self._name_box,
            "Port": self._port,
        }

    def on_choice_changed(self, event: Choice.Changed) -> None:
        """Passing a game with fewer seats on the way to another does not lose the number."""
        if event.choice is self._seats:
            self._seats_wanted = self._seats.value
        elif event.choice is self._game:
            seats, wanted = _seats(self._game.value.table), self._seats_wanted
            self._seats.options = dict(seats.offered)
            self._seats.choose(wanted if wanted in seats.offered else seats.default)

    async def submit(self) -> None:
        clean_name(self._name_box.value)  # Refuse these here, while they can still be mended.
        _port(self._port.value)
        offer: Offer = self._game.value
        if not (asked := offer.asks(_left_to_ask(offer.table))):
            await self._open_table(offer, offer.settle(Choices()))
            return
        form = setup_screen(self.app.user.games.tables[offer.table], offer, asked, self._open_table)
        form.heading, form.submit_label = f"Host {offer.title}", self.submit_label
        await self.app.open(form)

    async def _open_table(self, offer: Offer, asked: Choices) -> None:
        user, table = self.app.user, offer.table
        game = user.games.tables[table].game
        choices = Choices({**asked.given, SEATS: self._seats.value}).over(user.settings)
        make_table = partial(game.new_table, game.setup(table.name, choices, hosted=True))
        name = clean_name(self._name_box.value)
        listening = ListeningSocket(self._who.value, _port(self._port.value))
        server = Server(listening, user.games, make_table, self.app.clock, first_choices=choices)
        await server.start()
        if not self._sits.value:
            await self.app.play(dealers_view(server))
            return
        client = RemoteClient(
            Visit(replace(server.listening.own_address, code=server.first.code), name), user.games
        )
        try:
            await client.join()
        except CardGamesError:
            await server.stop()
            raise
        screen = table_screen(user.games, client)
        screen.invitation = Invitation(server, server.first, owns=True)
        await self.app.play(screen)


def _hosted_tables(entry: GameEntry) -> list[TableKind]:
    """The usual one first."""
    return sorted((t for t in entry.tables if t.serve is not None), key=lambda t: not t.usual)


def _left_to_ask(table: TableKind) -> Options:
    """In the order of the form for playing here, and then those that only a host has."""
    hosted = (*table.rules, *(table.serve or ()))
    ordered = dict.fromkeys(option for option in (*table.form, *hosted) if option in hosted)
    return tuple(o for o in ordered if o.label and o not in (_seats(table), DELAY))


def _seats(table: TableKind) -> Option[Any]:
    return next(option for option in singly(table.serve or ()) if option.name == SEATS)


def _port(typed: str) -> int:
    if not (typed.strip().isdecimal() and int(typed) <= 65535):
        raise BadValue(f"{quoted(typed)} is not a port: give a number up to 65535.")
    return int(typed)
