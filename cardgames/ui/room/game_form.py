"""The form on which a host chooses a game, its seats and its options: the first, or the next."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from cardgames.engine.errors import BadValue
from cardgames.net.protocol import Next, RoomView
from cardgames.net.room.next_game import next_table
from cardgames.net.room_client import is_on_table, options_for, seat_span, seats_at
from cardgames.table.entry import Games, Offer, TableKind
from cardgames.table.grammar import listed
from cardgames.table.options import (
    DELAY,
    SEATS,
    TURN_SECONDS,
    Choices,
    Option,
    Options,
    Value,
    singly,
)
from cardgames.ui.room.session import RoomSession
from cardgames.ui.screens.form import Choice, OptionFields, Rows
from cardgames.ui.screens.setup import TableForm, setup_screen_class

_UNDER_WAY = {False: "Play it out first", True: "Stop it now"}


def hosted_offers(games: Games) -> list[Offer]:
    """Each game's usual table comes before its others."""
    tables = [t for entry in games for t in sorted(entry.tables, key=lambda t: not t.usual)]
    return [offer for table in tables if table.serve is not None for offer in table.offers]


def options_to_ask(table: TableKind) -> Options:
    """All but the seats: those of the form for local play, and then those that only a host has."""
    hosted = (*table.rules, *(table.serve or ()))
    ordered = dict.fromkeys(option for option in (*table.form, *hosted) if option in hosted)
    return tuple(o for o in ordered if o.label and o not in (seats_at(table), DELAY))


class GameForm(TableForm):
    DEFAULT_CLASSES = "-fixed-height"

    def game_rows(
        self, first: Offer, given: Callable[[Offer], Mapping[str, object]], people: int = 0
    ) -> Rows:
        """It starts on the game `first`, with seats for the `people`, and with what is `given`."""
        user = self.app.user
        fields = {
            offer: OptionFields(
                offer.asks(options_to_ask(offer.table)),
                Choices(given(offer)).over(user.settings),
                self.changed,
            )
            for offer in hosted_offers(user.games)
        }
        options = self.option_rows(fields, first)
        self._about, self._left_out = Static(), Static()
        self._people, self.game.help = people, "The host can choose another between games."
        self._seats_wanted = people or Choices(given(first))[seats_at(first.table)]
        self._seats = Choice({}, self._seats_wanted, self._seats_changed)
        self._seats.help = "How many play at once. Anyone else waits in line."
        seats = [("Seats", self._seats), ("", self._left_out)]
        return [("Game", self.game), ("", self._about), *seats, *options]

    def players(self) -> list[str]:
        """Those who want to play, in the order that they would get seats."""
        return []

    def asked(self) -> Options:
        return self.offer.asks(options_to_ask(self.offer.table))

    def chosen(self) -> Choices:
        """The options and the seats. May raise `BadValue`."""
        rows = self.own_fields.choices
        return self.offer.settle(Choices({**rows.given, SEATS: self._seats.value}).over(rows))

    def hidden(self) -> list[Widget]:
        return super().hidden() if self._unseated() else [*super().hidden(), self._left_out]

    def changed(self) -> None:
        self._offer_seats()
        if names := self._unseated():
            self._left_out.update(Content(f"No seat for {listed(names)}, who would wait in line."))
        self._describe()
        super().changed()

    def choices_changed(self) -> None:
        super().choices_changed()
        self.until_changed(self._add_comment)

    def _unseated(self) -> list[str]:
        seats = self._seats.value or max(self._seats.options)  # No number means all of them.
        return self.players()[seats:]

    def _seats_changed(self) -> None:
        self._seats_wanted = self._seats.value
        self.changed()

    def _offer_seats(self) -> None:
        """The number wanted is kept while browsing past a game that has fewer seats."""
        seats, wanted = seats_at(self.offer.table), self._seats_wanted
        span = seat_span(self.offer.table)
        nearest = min(seats.offered, key=lambda offered: abs(offered - wanted))
        self._seats.options = {
            n: f"{words} (it seats {span})" for n, words in seats.offered.items()
        }
        self._seats.choose(nearest if self._people or nearest == wanted else seats.default)

    def _describe(self, comment: str = "") -> None:
        """A table of a game that has several says only how it differs from the others."""
        offer, entry = self.offer, self.app.user.games.tables[self.offer.table]
        about = f"{offer.about}. {entry.about}." if len(entry.tables) > 1 else f"{offer.about}."
        self._about.update(Content(f"{about}\n{comment}".rstrip()))

    async def _add_comment(self) -> None:
        form = setup_screen_class(self.app.user.games, self.offer)
        if comment := await form.comment(self.choices):
            self._describe(comment)


class NextGameScreen(GameForm):
    """It opens on this table's own rules, and saves nothing in the host's settings."""

    heading = "The next game"
    submit_label = "Play it next"
    note = "Everyone comes along. With too few seats, the rest wait in line."

    def __init__(self, session: RoomSession, room: RoomView) -> None:
        super().__init__()
        self._session, self._room = session, room

    def rows(self) -> Rows:
        offers = hosted_offers(self.app.user.games)
        first = max(offers, key=lambda offer: (is_on_table(offer, self._room), len(offer.given)))
        self._now = Choice(_UNDER_WAY, False)
        self._now.help = "A game that is stopped counts for nobody."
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
        app, table, chosen = self.app, self.offer.table.name, dict(self.chosen().given)
        # Refuse here what the server would, while the form can still be mended.
        next_table(Next(table, chosen), app.user.games, app.clock)
        request = Next(table, options_for(self.offer, self._room) | chosen, self._now.value)
        lobby = app.screen_stack[app.screen_stack.index(self) - 1]
        if is_dealt_in := self._session.client.is_dealt_in:
            self._session.guard.deaden("enter", app.key_time)  # Held, it would play a card.
        app.back_to(self._session.table if is_dealt_in else lobby)
        self._session.client.ask(request)


def _read(option: Option[Value], value: Value) -> Value:
    """A default may be a value that no flag can give."""
    return option.default if value == option.default else option.read(str(value), option.label)
