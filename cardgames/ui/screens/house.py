"""Choosing a Casino table's rules."""

from collections.abc import Awaitable, Callable, Mapping

from textual.widget import Widget

from cardgames.engine.blackjack.events import Variant
from cardgames.engine.blackjack.house import HouseRules
from cardgames.engine.errors import BadValue
from cardgames.text.coach import tell_edge
from cardgames.text.rules import Page, blackjack_page
from cardgames.ui import thinking
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.widgets.fields import Choice
from cardgames.ui.widgets.rule_fields import RuleFields


class HouseScreen(FormScreen):
    heading = "Casino rules"

    def __init__(self, then: Callable[[HouseRules], Awaitable[None]]) -> None:
        super().__init__()
        self._then = then

    def fields(self) -> Mapping[str, Widget]:
        self._rules = self.games.home.settings.casino
        self._rule_fields = RuleFields(self._rules)
        return self._rule_fields.controls

    def page(self) -> Page:
        return blackjack_page(Variant.CASINO, self._rules)

    def on_choice_changed(self, event: Choice.Changed) -> None:
        try:
            self._rule_fields.changed(event.choice)
            self._rules = self._rule_fields.rules
        except BadValue as error:
            self.workers.cancel_node(self)
            self.show_note(str(error), error=True)
        else:
            self._show_edge()

    def on_mount(self) -> None:
        self._show_edge()

    def _show_edge(self) -> None:
        async def work_out() -> None:
            self.show_note(tell_edge(await thinking.edge(self._rules)))

        self.show_note("Working out the house edge…")
        self.run_worker(work_out(), exclusive=True)

    async def submit(self) -> None:
        self.games.home.change(casino=self._rule_fields.rules)
        await self._then(self._rule_fields.rules)
