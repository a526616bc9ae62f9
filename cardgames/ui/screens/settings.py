"""The settings form, and picking or adding a player."""

from textual.widget import Widget

from cardgames.engine.money import chips
from cardgames.storage.settings import NAME, every_setting
from cardgames.table.entry import Offer
from cardgames.table.names import clean_name
from cardgames.table.options import Choices, Option, OptionGroup
from cardgames.ui.bars import Hint
from cardgames.ui.screens.form import FormScreen, Lead, OptionFields, text_box
from cardgames.ui.screens.menu import ListScreen
from cardgames.ui.screens.setup import setup_screen_class
from cardgames.ui.shell import Shell


class SettingsScreen(FormScreen):
    """A group of settings has one row, which leads to its table's own form."""

    heading = "Settings"
    submit_label = "Save"

    def fields(self) -> dict[str, Widget]:
        user = self.app.user
        user.read_again()
        self._name_box = text_box(user.settings[NAME], help_="What the table calls you.")
        every = every_setting(user.games)
        self._options = tuple(o for o in every if isinstance(o, Option) and o is not NAME)
        self._fields = OptionFields(self._options, user.settings)
        self._groups: dict[Widget, OptionGroup[object]] = {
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


def _form_for(app: Shell, group: OptionGroup[object]) -> FormScreen:
    async def saved(_offer: Offer, _choices: Choices) -> None:
        app.back_to_welcome()

    games = app.user.games
    offer = next(offer for offer in games.offers if group in offer.table.form)
    form = setup_screen_class(games, offer)(offer, saved, lambda _: "", only=(group,))
    form.submit_label = "Save"
    return form


class PlayersScreen(ListScreen):
    heading = "Players"

    def on_mount(self) -> None:
        user = self.app.user
        self._players = user.players
        lines = [
            f"{p.name}, with {chips(user.history.bankroll(p.key))} chips" for p in self._players
        ]
        lines.append("Add a player")
        above = ["Each player has their own bankroll, bests and computer's speed.", ""]
        self.listing.show(above, len(lines), lines.__getitem__)

    def hints(self) -> list[Hint]:
        return [Hint("up down", "Move"), Hint("enter", "Choose")]

    async def choose(self, position: int) -> None:
        if position == len(self._players):
            await self.app.open(NewPlayerScreen())
        else:
            self.app.follow_ups.clear()
            self.app.user.pick(self._players[position])
            await self.close()


class NewPlayerScreen(FormScreen):
    heading = "Add a player"
    submit_label = "Add"

    def fields(self) -> dict[str, Widget]:
        self._name_box = text_box("")
        return {"Name": self._name_box}

    async def submit(self) -> None:
        self.app.user.pick_by_name(self._name_box.value, add=True)
        self.app.follow_ups.clear()
        self.app.back_to_welcome()
