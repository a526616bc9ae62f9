"""The form that asks a table's options, before it is played."""

from collections.abc import Awaitable, Callable, Mapping

from textual.widget import Widget

from cardgames.engine.errors import BadValue
from cardgames.table.entry import GameEntry, Offer
from cardgames.table.options import Choices, Options
from cardgames.table.page import Page
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.widgets.fields import Choice
from cardgames.ui.widgets.option_fields import OptionFields

Then = Callable[[Offer, Choices], Awaitable[None]]


class SetupScreen(FormScreen):
    """Choices that have a key in the settings are saved there. `then` gets the rest."""

    def __init__(self, offer: Offer, options: Options, then: Then) -> None:
        super().__init__()
        self.heading = offer.title
        self._offer, self._options, self._then = offer, options, then

    def fields(self) -> Mapping[str, Widget]:
        self.choices = self.first_choices()
        """The last that went together."""
        self._fields = OptionFields(self._options, self.choices)
        return self._fields.controls

    def first_choices(self) -> Choices:
        return self.app.user.settings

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
        self.app.user.change(choices.as_settings(self._options))
        rest = choices.unsaved(self._options).over(self.app.user.settings)
        await self._then(self._offer, self._offer.settle(rest))


def setup_screen_class(entry: GameEntry, offer: Offer) -> type[SetupScreen]:
    own = offer.table.form_screen
    kind: type[SetupScreen] = entry.load(own) if own else SetupScreen
    return kind
