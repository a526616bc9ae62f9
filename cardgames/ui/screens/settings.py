"""The settings form."""

from textual.widget import Widget

from cardgames.storage.settings import NAME, every_setting
from cardgames.table.names import clean_name
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.widgets.fields import Choice, text_box
from cardgames.ui.widgets.option_fields import OptionFields


class SettingsScreen(FormScreen):
    heading = "Settings"
    submit_label = "Save"

    def fields(self) -> dict[str, Widget]:
        user = self.app.user
        user.read_again()
        self._name_box = text_box(user.settings[NAME])
        self._options = tuple(option for option in every_setting(user.games) if option is not NAME)
        self._fields = OptionFields(self._options, user.settings)
        label = "First player's name" if len(user.players) > 1 else "Your name"
        return {label: self._name_box, **self._fields.controls}

    def on_choice_changed(self, event: Choice.Changed) -> None:
        self._fields.changed(event.choice)

    async def submit(self) -> None:
        name = {NAME.setting: clean_name(self._name_box.value)}
        self.app.user.change(name | self._fields.choices.as_settings(self._options))
        self.app.apply_settings()
        self.app.back_to_welcome()
