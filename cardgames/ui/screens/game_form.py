"""A form on which a host chooses a game, its seats and its options."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from cardgames.engine.errors import BadValue
from cardgames.net.room_client import seat_span, seats_at
from cardgames.table.entry import Games, Offer, TableKind
from cardgames.table.grammar import listed
from cardgames.table.options import DELAY, SEATS, Choices, Options
from cardgames.ui.fields import Choice, OptionFields, PromptChoice
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.screens.setup import setup_screen_class


class GameForm(FormScreen):
    """Every game has its own rows, hidden unless it is chosen, so that browsing loses nothing."""

    DEFAULT_CLASSES = "-fixed-height"

    def game_rows(
        self, first: Offer, given: Callable[[Offer], Mapping[str, Any]], people: int = 0
    ) -> list[tuple[str, Widget]]:
        """It starts on the game `first`, with seats for the `people`, and with what is `given`."""
        user = self.app.user
        offers = hosted_offers(user.games)
        self._game = PromptChoice({o: o.title for o in offers}, first, self._game_changed)
        self._about, self._left_out = Static(), Static()
        self._people = people
        self._seats_wanted = people or given(first).get(SEATS, seats_at(first.table).default)
        self._seats = PromptChoice({}, self._seats_wanted, self._seats_changed)
        self._options = {
            offer: OptionFields(
                offer.asks(options_to_ask(offer.table)),
                Choices(given(offer)).over(user.settings),
            )
            for offer in offers
        }
        options = [row for fields in self._options.values() for row in fields.controls.items()]
        seats = [("Seats", self._seats), ("", self._left_out)]
        return [("Game", self._game), ("", self._about), *seats, *options]

    def players(self) -> list[str]:
        """Those who want to play, in the order that they would get seats."""
        return []

    @property
    def offer(self) -> Offer:
        offer: Offer = self._game.value
        return offer

    @property
    def choices(self) -> Choices:
        """What the chosen game's rows say. May raise `BadValue`."""
        rows = self._options[self.offer].choices
        return self.offer.settle(Choices({**rows.given, SEATS: self._seats.value}).over(rows))

    def on_mount(self) -> None:
        self._game_changed()

    def on_choice_changed(self, event: Choice.Changed) -> None:
        fields = self._options[self.offer]
        if event.choice in fields.controls.values():
            fields.changed(event.choice)
            self._describe()

    def _game_changed(self) -> None:
        self._offer_seats()
        self._show_rows()
        self._describe()

    def _seats_changed(self) -> None:
        self._seats_wanted = self._seats.value
        self._show_rows()

    def _show_rows(self) -> None:
        others = [fields for offer, fields in self._options.items() if offer is not self.offer]
        hidden = [control for fields in others for control in fields.controls.values()]
        seats = self._seats.value or max(self._seats.options)  # No number means all of them.
        if left_out := self.players()[seats:]:
            self._left_out.update(
                Content(f"No seat for {listed(left_out)}, who would wait in line.")
            )
        self.hide_fields(hidden if left_out else [*hidden, self._left_out])

    def _offer_seats(self) -> None:
        """The number wanted is kept while browsing past a game that has fewer seats."""
        seats, wanted = seats_at(self.offer.table), self._seats_wanted
        span = seat_span(self.offer.table)
        nearest = min(seats.offered, key=lambda offered: abs(offered - wanted))
        self._seats.options = {
            n: f"{words} (it seats {span})" for n, words in seats.offered.items()
        }
        self._seats.choose(nearest if self._people or nearest == wanted else seats.default)

    def _describe(self) -> None:
        self.workers.cancel_node(self)
        self._about.update(Content(_about(self.app.user.games, self.offer)))
        try:
            choices = self._options[self.offer].choices
        except BadValue as error:
            self.show_note(str(error), error=True)
        else:
            self.show_note(self.note)
            # A function, since a coroutine that is cancelled before it starts gives a warning.
            work: Callable[[], Any] = partial(self._add_comment, self.offer, choices)
            self.run_worker(work)

    async def _add_comment(self, offer: Offer, choices: Choices) -> None:
        form = setup_screen_class(self.app.user.games.tables[offer.table], offer)
        if comment := await form.comment(choices):
            self._about.update(Content(f"{_about(self.app.user.games, offer)}\n{comment}"))


def hosted_offers(games: Games) -> list[Offer]:
    """Each game's usual table comes before its others."""
    tables = [t for entry in games for t in sorted(entry.tables, key=lambda t: not t.usual)]
    return [offer for table in tables if table.serve is not None for offer in table.offers]


def options_to_ask(table: TableKind) -> Options:
    """All but the seats: those of the form for local play, and then those that only a host has."""
    hosted = (*table.rules, *(table.serve or ()))
    ordered = dict.fromkeys(option for option in (*table.form, *hosted) if option in hosted)
    return tuple(o for o in ordered if o.label and o not in (seats_at(table), DELAY))


def _about(games: Games, offer: Offer) -> str:
    """A table of a game that has several says only how it differs from the others."""
    entry = games.tables[offer.table]
    return f"{offer.about}. {entry.about}." if len(entry.tables) > 1 else f"{offer.about}."
