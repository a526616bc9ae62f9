"""One set-up form for a family of games, whose first row chooses among them."""

from collections.abc import Callable, Mapping, Sequence

from textual.widget import Widget

from cardgames.table.entry import Offer
from cardgames.table.options import Options
from cardgames.ui.screens.setup import SetupScreen, Then
from cardgames.ui.widgets.fields import PromptChoice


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
