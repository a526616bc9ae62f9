"""The rows of a host's form that choose a game and its seats."""

from collections.abc import Collection
from typing import Any

from cardgames.table.common_options import DELAY, SEATS
from cardgames.table.entry import GameEntry, Games, Offer, TableKind
from cardgames.table.options import Choices, Option, Options, singly
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.screens.setup import Then, setup_screen
from cardgames.ui.widgets.fields import Choice


class GameFields:
    """It starts on one of `first`, if given, and with seats for so many `people`."""

    def __init__(self, games: Games, first: Collection[TableKind] = (), people: int = 0) -> None:
        tables = [table for entry in games for table in _hosted_tables(entry)]
        start = max(tables, key=lambda table: (table in first, table.usual))
        self._game = Choice({o: o.title for t in tables for o in t.offers}, start.offers[0])
        self._seats = Choice(_seats(start).offered, _seats(start).default)
        self._people, self._wanted = people, people or self._seats.value
        self._offer_seats()
        self.controls = {"Game": self._game, "Seats": self._seats}

    @property
    def offer(self) -> Offer:
        offer: Offer = self._game.value
        return offer

    @property
    def seats(self) -> int:
        seats: int = self._seats.value
        return seats

    def changed(self, choice: Choice) -> None:
        """Passing a game with fewer seats on the way to another does not lose the number."""
        if choice is self._seats:
            self._wanted = self._seats.value
        elif choice is self._game:
            self._offer_seats()

    async def ask_the_rest(self, asker: FormScreen, heading: str, then: Then) -> None:
        """On a second form, if the game has more options. Its title ends the `heading`."""
        offer, app = self.offer, asker.app
        if not (asked := offer.asks(left_to_ask(offer.table))):
            await then(offer, offer.settle(Choices()))
            return
        form = setup_screen(app.user.games.tables[offer.table], offer, asked, then)
        form.heading, form.submit_label = f"{heading} {offer.title}", asker.submit_label
        await app.open(form)

    def _offer_seats(self) -> None:
        seats = _seats(self.offer.table)
        nearest = min(seats.offered, key=lambda offered: abs(offered - self._wanted))
        self._seats.options = dict(seats.offered)
        self._seats.choose(nearest if self._people or nearest == self._wanted else seats.default)


def left_to_ask(table: TableKind) -> Options:
    """In the order of the form for playing here, and then those that only a host has."""
    hosted = (*table.rules, *(table.serve or ()))
    ordered = dict.fromkeys(option for option in (*table.form, *hosted) if option in hosted)
    return tuple(o for o in ordered if o.label and o not in (_seats(table), DELAY))


def _hosted_tables(entry: GameEntry) -> list[TableKind]:
    """The usual one first."""
    return sorted((t for t in entry.tables if t.serve is not None), key=lambda t: not t.usual)


def _seats(table: TableKind) -> Option[Any]:
    return next(option for option in singly(table.serve or ()) if option.name == SEATS)
