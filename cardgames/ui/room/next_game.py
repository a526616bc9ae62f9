"""The host's choice of the next game."""

from contextlib import suppress

from textual.widget import Widget

from cardgames.engine.errors import BadValue
from cardgames.net.protocol import Next, RoomView
from cardgames.net.room.next_game import NextGames
from cardgames.net.room_client import is_on_table, options_for
from cardgames.table.entry import Offer
from cardgames.table.options import TURN_SECONDS, Choices, Option, Value, singly
from cardgames.ui.fields import Choice
from cardgames.ui.room.session import RoomSession
from cardgames.ui.screens.game_form import GameForm, hosted_offers, options_to_ask

_UNDER_WAY = {False: "Play it out first", True: "Stop it now"}


def _read(option: Option[Value], value: Value) -> Value:
    """A default may be a value that no flag can give."""
    return option.default if value == option.default else option.read(str(value), option.label)


class NextGameScreen(GameForm):
    """It opens on this table's own rules, and saves nothing in the host's settings."""

    heading = "The next game"
    submit_label = "Play it next"
    note = "Everyone comes along. With too few seats, the rest wait in line."

    def __init__(self, session: RoomSession, room: RoomView) -> None:
        super().__init__()
        self._session, self._room = session, room

    def rows(self) -> list[tuple[str, Widget]]:
        offers = hosted_offers(self.app.user.games)
        first = max(offers, key=lambda offer: (is_on_table(offer, self._room), len(offer.given)))
        self._now = Choice(_UNDER_WAY, False)
        rows = self.game_rows(first, self._given, max(2, len(self.players())))
        return [*rows, ("A game under way", self._now)]

    def players(self) -> list[str]:
        return (self._session.client.room or self._room).players

    def _given(self, offer: Offer) -> dict[str, Value]:
        """The turn timer is the room's at any game. A server's values may make no sense here."""
        timer = {name: v for name, v in self._room.options.items() if name == TURN_SECONDS.name}
        own, options = timer | options_for(offer, self._room), options_to_ask(offer.table)
        with suppress(BadValue):
            given = {o.name: _read(o, own[o.name]) for o in singly(options) if o.name in own}
            for option in options:  # A group refuses values that do not go together.
                Choices(given).over(self.app.user.settings)[option]
            return given
        return {}

    def on_unmount(self) -> None:
        """The notice that a deal has begun would now only cover the table."""
        self.app.clear_notifications()

    async def submit(self) -> None:
        app, table, chosen = self.app, self.offer.table.name, dict(self.choices.given)
        # Refuse here what the server would, while the form can still be mended.
        NextGames(app.user.games, app.clock).read(Next(table, chosen), 0)
        request = Next(table, options_for(self.offer, self._room) | chosen, self._now.value)
        lobby = app.screen_stack[app.screen_stack.index(self) - 1]
        if is_dealt_in := self._session.client.is_dealt_in:
            self._session.guard.deaden("enter", app.key_time)  # Held, it would play a card.
        app.back_to(self._session.table if is_dealt_in else lobby)
        self._session.client.ask(request)
