"""A sitting's result in three parts, and its mistakes, each of which can be played again."""

from collections.abc import Sequence

from textual.app import ComposeResult

from cardgames.table.grammar import count
from cardgames.ui.bars import Hint
from cardgames.ui.screens.menu import ListScreen

from ...entry import YARDSTICK
from ...rules.systems import HI_LO, System
from .. import remembered
from ..advice import Yardstick
from ..bets import GradedBet, bet_summary, wrong_bet_line
from ..casino import Casino
from ..sitting import Graded, Sitting, review
from ..words import count_name, mistake_line, name_table, review_lines, unseen_cards
from .base import grade, think
from .drills import move_question
from .quiz import Question, QuizScreen


class ReviewScreen(ListScreen):
    heading = "Review"

    def __init__(
        self, casino: Casino, yardstick: Yardstick, sitting: Sitting, bets: Sequence[GradedBet]
    ) -> None:
        super().__init__()
        self._table, self._yardstick = sitting.view.rules, yardstick
        self._casino = casino
        self._sitting, self._bets = sitting, list(bets)
        self._mistakes: list[Graded] = []

    def on_mount(self) -> None:
        self.listing.show(["The coach is going over your moves…"], 0, str)
        self.run_worker(self._review(self._sitting))

    async def _review(self, sitting: Sitting) -> None:
        yardstick = self._yardstick
        rounds, decisions = list(sitting.rounds), list(sitting.decisions)
        graded = [await grade(decision, yardstick) for decision in decisions]
        tables = {played.table for played in rounds}
        edges = {table: await think(remembered.edge, table) for table in tables}
        found = review(rounds, graded, edges.__getitem__)
        self._mistakes = found.costliest_first
        unit = "chips" if any(edges) or self._bets else "wins less losses"
        named = _named(yardstick, sitting.system)
        above = [
            name_table(self._table, sitting.system),
            f"{count(len(rounds), 'round')}, in {unit}. Yardstick: {named}.",
            *review_lines(found),
            "",
            *bet_summary(self._bets),
            f"{count(len(self._mistakes), 'mistake')} in {count(len(graded), 'move')}"
            + (", the costliest first:" if self._mistakes else ""),
        ]
        wrong = [bet for bet in self._bets if not bet.is_right]
        wrong.sort(key=lambda bet: (-bet.cost, -bet.added_risk))
        if wrong:
            above[-1] = above[-1].removesuffix(":") + ". Then the bets:"
        lines = [*map(mistake_line, self._mistakes), *map(wrong_bet_line, wrong)]
        self.listing.show(above, len(lines), lines.__getitem__)
        self.show_bars()

    def hints(self) -> list[Hint]:
        is_a_move = self.listing.position < len(self._mistakes)
        return [Hint("up down", "Move"), Hint("enter", "Play it again", is_a_move)]

    def action_move(self, step: int) -> None:
        super().action_move(step)
        self.show_bars()

    async def choose(self, position: int) -> None:
        if position < len(self._mistakes):
            await self.app.open(SecondTry(self._casino, self._mistakes[position]))


def _named(yardstick: Yardstick, system: System) -> str:
    """The published indices are Hi-Lo's, so another system is graded by its own."""
    if system != HI_LO and yardstick in (Yardstick.HI_LO, Yardstick.OWN):
        return f"{system.title} with indices"
    return YARDSTICK.labels[yardstick]


class SecondTry(QuizScreen):
    heading = "Play it again"
    one_question = True

    def __init__(self, casino: Casino, mistake: Graded) -> None:
        super().__init__()
        self.casino, self._mistake = casino, mistake

    def subtitle(self) -> ComposeResult:
        if self._mistake.decision.spot.table:
            yield from super().subtitle()

    async def next_question(self) -> Question:
        decision, advice = self._mistake.decision, self._mistake.advice
        if advice.count is not None:
            self.messages.say(f"The {count_name(self.system)} was {advice.count:+}.")
        elif advice.yardstick is Yardstick.EXACT:
            self.messages.say(unseen_cards(decision.spot))
        return move_question(decision.spot, decision.cards, advice)
