"""Choosing a Casino table's rules, with the edge that they give the house."""

from cardgames.table.options import Choices
from cardgames.ui.screens.setup import SetupScreen

from ...entry import HOUSE
from ..words import tell_edge
from .base import edge


class HouseScreen(SetupScreen):
    @staticmethod
    async def comment(choices: Choices) -> str:
        return tell_edge(await edge(choices[HOUSE]))

    def on_mount(self) -> None:
        self.choices_changed()

    def choices_changed(self) -> None:
        async def work_out() -> None:
            self.show_note(await self.comment(self.choices))

        self.show_note("Working out the house edge…")
        self.run_worker(work_out(), exclusive=True)
