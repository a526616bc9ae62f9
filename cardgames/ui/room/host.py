"""Opening a table for friends, and the server's own screens."""

from dataclasses import replace
from functools import partial

from rich.text import Text

from cardgames.engine.errors import BadValue, CardGamesError, quoted
from cardgames.net.address import DEFAULT_PORT, EVERYWHERE, LOOPBACK
from cardgames.net.client.remote import RemoteClient, Visit
from cardgames.net.room.dealer import DealersClient
from cardgames.net.room.room import Room
from cardgames.net.room_client import seats_at
from cardgames.net.server.listening import ListeningSocket
from cardgames.net.server.server import Server
from cardgames.storage.answers import Answers, Form, recall, remember
from cardgames.table.clock import Alarm
from cardgames.table.entry import Games, Offer
from cardgames.table.grammar import count
from cardgames.table.names import clean_name
from cardgames.table.options import Choices
from cardgames.ui.bars import Hint
from cardgames.ui.room.controls import shared_table
from cardgames.ui.room.game_form import GameForm, hosted_offers, options_to_ask
from cardgames.ui.room.invitation import ADD_LAN, CLOSES_FOR_ALL, HOST_AGAIN, Hosting
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.screens.form import Choice, Rows, text_box
from cardgames.ui.screens.menu import ListScreen

_ADD_LAN = "Only this computer can join. To let others in, start it with --lan."
_MOST_OTHER_ADDRESSES = 4  # Containers can add dozens, which would crowd out the tables.
_WHO = {LOOPBACK: "No, only this computer", EVERYWHERE: "Yes, anyone with the code"}
_SITS = {True: "Yes", False: "No, show the dealer's view"}


class HostScreen(GameForm):
    """Rules for an evening are remembered here alone, so they never change the host's casino."""

    heading = "Host a table"
    submit_label = "Open the table"

    def rows(self) -> Rows:
        last, player = recall(Form.HOST), self.app.user.player.name
        first = _first_offer(self.app.user.games, last)
        options = (seats_at(first.table), *options_to_ask(first.table))
        given = last.under("options").still_offered(options)
        self._who = Choice(_WHO, EVERYWHERE if last.read("lan", False) else LOOPBACK)
        self._who.help = "For friends on other computers, let others on the network join."
        self._sits = Choice(_SITS, last.read("sits", True))
        self._sits.help = "The dealer's view shows no hands, so everyone may look at it."
        self._name_box = text_box(last.name_of(player) or player, help_="What friends will see.")
        self._port = text_box(str(last.read("port", DEFAULT_PORT)), help_="0 takes any free port.")
        return [
            ("Others on the network?", self._who),
            *self.game_rows(first, lambda offer: given if offer is first else {}),
            ("Take a seat yourself?", self._sits),
            ("Your name", self._name_box),
            ("Port", self._port),
        ]

    async def submit(self) -> None:
        name, port = clean_name(self._name_box.value), _port(self._port.value)
        user, table, choices = self.app.user, self.offer.table, self.chosen()
        game = user.games.tables[table].game
        make_table = partial(game.new_table, game.setup(table.name, choices, hosted=True))
        listening = ListeningSocket(self._who.value, port)
        server = Server(listening, user.games, make_table, self.app.clock)
        await server.start()
        self._remember(choices, name, port)
        await self._enter(server, name)

    def _remember(self, choices: Choices, name: str, port: int) -> None:
        last = Answers(
            table=self.offer.table.name,
            title=self.offer.title,
            options=dict(choices.given),
            lan=self._who.value == EVERYWHERE,
            sits=self._sits.value,
            player=self.app.user.player.name,
            name=name,
            port=port,
        )
        remember(Form.HOST, last)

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


def _first_offer(games: Games, last: Answers) -> Offer:
    """The game last hosted, or else one that needs no explaining."""
    return max(
        hosted_offers(games),
        key=lambda o: (
            o.table.name == last.get("table"),
            o.title == last.get("title"),
            o.table.for_new_hosts,
        ),
    )


def _port(typed: str) -> int:
    if not (typed.strip().isdecimal() and int(typed) <= 65535):
        raise BadValue(f"{quoted(typed)} is not a port: give a number up to 65535.")
    return int(typed)


def dealers_view(server: Server, way_in: str = ADD_LAN) -> BaseScreen:
    """Leaving this screen stops the server. If it then cannot save, the app ends and says so."""
    hosting = Hosting(server, server.first, owns=True, way_in=way_in)
    screen = TableListScreen(server) if server.is_open else _watch(hosting)
    server.on_loss = lambda loss: screen.app.exit(return_code=1, message=Text(loss))
    return screen


def _watch(hosting: Hosting) -> BaseScreen:
    return shared_table(hosting.server.games, DealersClient(hosting.room, hosting.owns), hosting)


class TableListScreen(ListScreen):
    heading = "Dealer's view"

    def __init__(self, server: Server) -> None:
        super().__init__()
        self._server = server
        self._rooms: list[Room] = []

    def on_mount(self) -> None:
        self._tick = Alarm(self.app.clock)
        self._list_tables()

    async def on_unmount(self) -> None:
        self._tick.cancel()
        await self._server.stop()

    def _list_tables(self) -> None:
        """Once a second, since a busy server changes far faster than anyone can read."""
        server = self._server
        self._rooms = list(server.rooms.values())
        link = Hosting(server, server.first, owns=True).invitation().link
        above = [
            *([_ADD_LAN] if server.listening.is_private else []),
            f"Join the first table:  {server.address(server.first).join_command}",
            *([f"In a browser:          {link}"] if link else []),
            *(
                f"Or:                    {address.join_command}"
                for address in server.other_addresses(server.first)[:_MOST_OTHER_ADDRESSES]
            ),
            f"Start a new one:       {server.listening.address.join_command} --new",
            "",
            f"{'Code':<10}{'Seats':<8}{'Watching':<10}Players",
        ]
        self.listing.show(above, len(self._rooms), lambda position: _line(self._rooms[position]))
        self.show_bars()
        self._tick.set(1, self._list_tables)

    def status(self) -> str:
        guests = sum(len(room.guests) for room in self._rooms)
        return f"{count(len(self._rooms), 'table')} · {guests:,} connected"

    def hints(self) -> list[Hint]:
        return [Hint("up down", "Move"), Hint("enter", "Watch")]

    def at_stake(self) -> str:
        return CLOSES_FOR_ALL if any(room.guests for room in self._server.rooms.values()) else ""

    def warning(self) -> str:
        return self._server.warning

    async def choose(self, position: int) -> None:
        await self.app.open(_watch(Hosting(self._server, self._rooms[position], owns=False)))


def _line(room: Room) -> str:
    players = room.table.players.values()
    names = ", ".join(p.name if p.connected else f"{p.name} (away)" for p in players)
    return f"{room.code:<9} {f'{len(players)}/{room.table.seats}':<8}{room.watchers:<10}{names}"
