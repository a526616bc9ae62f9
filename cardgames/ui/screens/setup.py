"""A form made from tables' options, and the one that asks them before a game at this computer."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from textual.widget import Widget

from cardgames.engine.errors import BadValue
from cardgames.storage.answers import Form, recall, remember
from cardgames.table.entry import Games, Offer
from cardgames.table.options import Choices, Options, singly
from cardgames.table.scene import Page
from cardgames.ui.screens.form import Choice, FormScreen, OptionFields, Rows

Then = Callable[[Offer, Choices], Awaitable[None]]


class TableForm(FormScreen):
    """Every offer's rows are there, and those that apply show, so that browsing loses nothing."""

    choices: Choices
    """The last that went together."""

    def option_rows(self, fields: Mapping[Offer, OptionFields], first: Offer) -> Rows:
        """Offers may share their `fields`, which must call `changed`. `game` picks the offer."""
        self._fields = fields
        self.game = Choice({offer: offer.title for offer in fields}, first, self.changed)
        return list(dict.fromkeys(row for each in fields.values() for row in each.controls.items()))

    @property
    def offer(self) -> Offer:
        return self.game.value

    @property
    def own_fields(self) -> OptionFields:
        return self._fields[self.offer]

    def asked(self) -> Options:
        """The chosen offer's options that apply now."""
        raise NotImplementedError

    def hidden(self) -> list[Widget]:
        every = {control for each in self._fields.values() for control in each.controls.values()}
        return list(every.difference(self.own_fields.controls_for(self.asked())))

    def on_mount(self) -> None:
        self.changed()

    def changed(self) -> None:
        self.workers.cancel_node(self)
        self.hide_fields(self.hidden())
        self.show_help()
        try:
            self.choices = self.own_fields.choices
        except BadValue as error:
            self.show_note(str(error), error=True)
        else:
            self.choices_changed()

    def choices_changed(self) -> None:
        """Say something about them."""
        self.show_note(self.note)

    def until_changed(self, work: Callable[[], Any]) -> None:
        """Takes a function, since a coroutine that is cancelled before it starts would warn."""
        self.run_worker(work)


class SetupScreen(TableForm):
    """For one table, or a family that shares its rows. It may ask `only` some of the options.

    Choices that have a key in the settings are saved there. `then` gets the rest, which are kept
    for this form alone: a game's command never sees them.
    """

    def __init__(
        self, first: Offer, then: Then, notes: Callable[[Offer], str], only: Options = ()
    ) -> None:
        super().__init__()
        self._offers = offers = self.app.user.games.family_of(first) or [first]
        self._first, self._then, self._note_for, self._only = first, then, notes, only
        self._options = only or _merged([offer.table.form for offer in offers])
        self._unsaved = tuple(option for option in singly(self._options) if not option.setting)
        self._key = offers[0].table.name

    @staticmethod
    async def comment(choices: Choices) -> str:
        """A remark on these choices, which a host's form shows too."""
        return ""

    def rows(self) -> Rows:
        last = recall(Form.SET_UP).under(self._key).still_offered(self._unsaved)
        self.choices = Choices(last).over(self.app.user.settings)
        fields = OptionFields(self._options, self.choices, self.changed)
        rows = self.option_rows(dict.fromkeys(self._offers, fields), self._first)
        return [("Game", self.game), *rows] if len(self._offers) > 1 else rows

    def asked(self) -> Options:
        return self._only or self.offer.asks(self.offer.table.form, self.own_fields.picked)

    def changed(self) -> None:
        self.heading, self.note = self.offer.title, self._note_for(self.offer)
        self.game.help = f"{self.offer.about}."
        super().changed()
        self.show_bars()

    def page(self) -> Page:
        return self.app.user.games.page(self.offer, self.choices)

    async def submit(self) -> None:
        choices, asked = self.own_fields.choices, self.asked()

        async def go_on() -> None:
            rest = choices.unsaved(asked).over(self.app.user.settings)
            await self._then(self.offer, self.offer.settle(rest))

        await self.app.change_settings(choices.as_settings(asked), go_on)
        if answers := {o.name: self.own_fields.answers[o.name] for o in self._unsaved}:
            remember(Form.SET_UP, {self._key: answers})


def setup_screen_class(games: Games, offer: Offer) -> type[SetupScreen]:
    own = offer.table.form_screen
    kind: type[SetupScreen] = games.tables[offer.table].load(own) if own else SetupScreen
    return kind


def _merged(forms: Sequence[Options]) -> Options:
    """Each option once, in the place that it has in its own form."""
    merged = list(forms[0])
    for form in forms[1:]:
        for position, option in enumerate(form):
            if option not in merged:
                merged.insert(merged.index(form[position - 1]) + 1 if position else 0, option)
    return tuple(merged)
