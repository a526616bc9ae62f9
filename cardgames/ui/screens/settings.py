"""The settings form."""

from typing import Any

from textual.widget import Widget

from cardgames.storage.settings import NAME, every_setting
from cardgames.table.entry import Offer
from cardgames.table.names import clean_name
from cardgames.table.options import Choices, Option, OptionGroup
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.screens.setup import setup_screen_class
from cardgames.ui.shell import Shell
from cardgames.ui.widgets.fields import Lead, text_box
from cardgames.ui.widgets.option_fields import OptionFields


class SettingsScreen(FormScreen):
    """A group of settings has one row, which leads to its table's own form."""

    heading = "Settings"
    submit_label = "Save"

    def fields(self) -> dict[str, Widget]:
        user = self.app.user
        user.read_again()
        self._name_box = text_box(user.settings[NAME])
        every = every_setting(user.games)
        self._options = tuple(o for o in every if isinstance(o, Option) and o is not NAME)
        self._fields = OptionFields(self._options, user.settings)
        self._groups: dict[Widget, OptionGroup[Any]] = {
            Lead(o.preset_of(user.settings[o]), "Enter saves these, and opens its rules."): o
            for o in every
            if isinstance(o, OptionGroup)
        }
        label = "First player's name" if len(user.players) > 1 else "Your name"
        leads = {group.label: row for row, group in self._groups.items()}
        return {label: self._name_box, **self._fields.controls, **leads}

    async def submit(self) -> None:
        name = {NAME.setting: clean_name(self._name_box.value)}
        changes = name | self._fields.choices.as_settings(self._options)
        await self.app.change_settings(changes, self._saved)

    async def _saved(self) -> None:
        self.app.apply_settings()
        if self.focused in self._groups:
            await self.app.play(_form_for(self.app, self._groups[self.focused]))
        else:
            self.app.back_to_welcome()


def _form_for(app: Shell, group: OptionGroup[Any]) -> FormScreen:
    async def saved(_offer: Offer, _choices: Choices) -> None:
        app.back_to_welcome()

    games = app.user.games
    offer = next(offer for offer in games.offers if group in offer.table.form)
    form = setup_screen_class(games.tables[offer.table], offer)(offer, (group,), saved)
    form.submit_label = "Save"
    return form
