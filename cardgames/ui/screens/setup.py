"""The form that asks a table's options, or a family's, before it is played."""

from collections.abc import Awaitable, Callable, Mapping, Sequence

from textual.widget import Widget

from cardgames.engine.errors import BadValue
from cardgames.storage.last_table import load_last_played, save_last_played
from cardgames.table.entry import GameEntry, Offer
from cardgames.table.options import Choices, Options, singly
from cardgames.table.scene import Page
from cardgames.ui.fields import Choice, OptionFields, PromptChoice, still_offered
from cardgames.ui.screens.form import FormScreen

Then = Callable[[Offer, Choices], Awaitable[None]]


class SetupScreen(FormScreen):
    """Choices that have a key in the settings are saved there.

    `then` gets the rest, which are kept for this form alone: a game's command never sees them.
    """

    def __init__(self, offer: Offer, options: Options, then: Then) -> None:
        super().__init__()
        self.heading = offer.title
        self._offer, self._options, self._then = offer, options, then

    def fields(self) -> Mapping[str, Widget]:
        self._key = self._offer.table.name
        self._unsaved = tuple(option for option in singly(self._options) if not option.setting)
        last = still_offered(self._unsaved, load_last_played().get(self._key, {}))
        self.choices = Choices(last).over(self.app.user.settings)
        """The last that went together."""
        self._fields = OptionFields(self._options, self.choices, self._lay_out)
        return self._fields.controls

    def _lay_out(self) -> None:
        """For a form whose rows come and go. This runs before the next key is handled."""

    def page(self) -> Page:
        return self.app.user.games.page(self._offer, self.choices)

    def on_choice_changed(self, event: Choice.Changed) -> None:
        self._fields.changed(event.choice)
        try:
            self.choices = self._fields.choices
        except BadValue as error:
            self.workers.cancel_node(self)
            self.show_note(str(error), error=True)
        else:
            self.choices_changed()

    @staticmethod
    async def comment(choices: Choices) -> str:
        """A remark on these choices, which a host's form shows too."""
        return ""

    def choices_changed(self) -> None:
        """For a form that comments on them."""

    async def submit(self) -> None:
        choices = self._fields.choices

        async def go_on() -> None:
            rest = choices.unsaved(self._options).over(self.app.user.settings)
            await self._then(self._offer, self._offer.settle(rest))

        await self.app.change_settings(choices.as_settings(self._options), go_on)
        if answers := {o.name: self._fields.answers[o.name] for o in self._unsaved}:
            save_last_played(self._key, answers)


def setup_screen_class(entry: GameEntry, offer: Offer) -> type[SetupScreen]:
    own = offer.table.form_screen
    kind: type[SetupScreen] = entry.load(own) if own else SetupScreen
    return kind


class FamilySetupScreen(SetupScreen):
    """Every game's rows are there, and those that apply show, so no choice is lost."""

    def __init__(self, offers: Sequence[Offer], then: Then, note: Callable[[Offer], str]) -> None:
        super().__init__(offers[0], _merged([offer.table.form for offer in offers]), then)
        self._offers, self._note_for = offers, note

    def fields(self) -> Mapping[str, Widget]:
        titles = {offer: offer.title for offer in self._offers}
        self._game = PromptChoice(titles, self._offers[0], self._lay_out)
        return {"Game": self._game, **super().fields()}

    def on_mount(self) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        self._offer = offer = self._game.value
        self.heading, self._options = offer.title, offer.asks(offer.table.form, self._fields.picked)
        shown = {option.label for option in self._options}
        self.hide_fields([c for label, c in self._fields.controls.items() if label not in shown])
        others = ", ".join(other.title for other in self._offers if other is not offer)
        self.show_note(f"{offer.about}.\nOther games: {others}.\n\n{self._note_for(offer)}")
        self.show_bars()


def _merged(forms: Sequence[Options]) -> Options:
    """Each option once, in the place that it has in its own form."""
    merged = list(forms[0])
    for form in forms[1:]:
        for position, option in enumerate(form):
            if option not in merged:
                merged.insert(merged.index(form[position - 1]) + 1 if position else 0, option)
    return tuple(merged)
