"""Opening a table for friends."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial

from textual.widget import Widget

from cardgames.engine.blackjack.events import Variant
from cardgames.engine.blackjack.house import MOST_CASINO_SEATS, HouseRules
from cardgames.engine.errors import BadValue, CardGamesError, quoted
from cardgames.net.address import DEFAULT_PORT, EVERYWHERE, LOOPBACK
from cardgames.net.client import RemoteChair, Visit
from cardgames.net.door import Door
from cardgames.net.rooms import TableMaker
from cardgames.net.server import Server
from cardgames.tables.blackjack.table import BlackjackTable
from cardgames.tables.blackjack.view import TURN_SECONDS, BlackjackSetup
from cardgames.tables.names import clean_name
from cardgames.tables.snap.table import SnapTable
from cardgames.tables.snap.view import SnapSetup
from cardgames.ui.screens.dealer import dealers_view
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.screens.house import HouseScreen
from cardgames.ui.screens.screen_for import screen_for
from cardgames.ui.widgets.fields import YES_NO, Choice, text_box
from cardgames.ui.widgets.invitation import Invitation
from cardgames.ui.widgets.rule_fields import SnapFields

_GAMES = {Variant.SHOWDOWN: "Showdown", Variant.CASINO: "Casino Blackjack", "snap": "Snap"}
_WHO = {LOOPBACK: "No, only this computer", EVERYWHERE: "Yes, anyone with the code"}


class HostScreen(FormScreen):
    heading = "Host a table"
    note = "For friends on other computers, let others on the network join."
    submit_label = "Open the table"

    def fields(self) -> dict[str, Widget]:
        self._who = Choice(_WHO, LOOPBACK)
        self._game = Choice(_GAMES, Variant.SHOWDOWN)
        self._seats = Choice({n: str(n) for n in range(1, MOST_CASINO_SEATS + 1)}, 2)
        self._coach = Choice(YES_NO, False)
        self._sits = Choice({True: "Yes", False: "No, show the dealer's view"}, True)
        self._name_box = text_box(self.games.home.player.name)
        self._port = text_box(str(DEFAULT_PORT))
        return {
            "Others on the network?": self._who,
            "Game": self._game,
            "Blackjack seats": self._seats,
            "Allow the Casino coach?": self._coach,
            "Take a seat yourself?": self._sits,
            "Your name": self._name_box,
            "Port": self._port,
        }

    async def submit(self) -> None:
        clean_name(self._name_box.value)  # Refuse these here, while they can still be mended.
        _port(self._port.value)
        if self._game.value is Variant.SHOWDOWN:
            await self._open_blackjack(None)
        elif self._game.value is Variant.CASINO:
            await self.games.open(HouseScreen(self._open_blackjack))
        else:
            await self.games.open(SnapVariantsScreen(self._open_snap))

    async def _open_blackjack(self, rules: HouseRules | None) -> None:
        seats, delay_ms = self._seats.value, self.games.home.settings.delay_ms
        setup = BlackjackSetup(
            self._game.value, rules, seats, delay_ms, TURN_SECONDS, coach=self._coach.value
        )
        await self._open_table(partial(BlackjackTable, setup))

    async def _open_snap(self, setup: SnapSetup) -> None:
        await self._open_table(partial(SnapTable, replace(setup, online=True)))

    async def _open_table(self, make_table: TableMaker) -> None:
        name = clean_name(self._name_box.value)
        door = Door(self._who.value, _port(self._port.value))
        server = Server(door, make_table, self.games.clock)
        await server.start()
        if not self._sits.value:
            await self.games.play(dealers_view(server))
            return
        chair = RemoteChair(Visit(replace(server.door.own_address, code=server.first.code), name))
        try:
            await chair.join()
        except CardGamesError:
            await server.stop()
            raise
        screen = screen_for(chair)
        screen.invitation = Invitation(server, server.first, owns=True)
        await self.games.play(screen)


class SnapVariantsScreen(FormScreen):
    heading = "Host Snap"
    submit_label = HostScreen.submit_label

    def __init__(self, then: Callable[[SnapSetup], Awaitable[None]]) -> None:
        super().__init__()
        self._variants, self._then = SnapFields("First seat's head start"), then

    def fields(self) -> Mapping[str, Widget]:
        return self._variants.controls

    async def submit(self) -> None:
        await self._then(self._variants.setup)


def _port(typed: str) -> int:
    if not (typed.strip().isdecimal() and int(typed) <= 65535):
        raise BadValue(f"{quoted(typed)} is not a port: give a number up to 65535.")
    return int(typed)
