"""Drills whose answer is a move: the chart, and Hi-Lo's index plays."""

import time
from collections import deque

from cardgames.coach import drills
from cardgames.coach.advice import Advice, Spot, Yardstick
from cardgames.engine.cards import Card
from cardgames.storage.decisions import Decisions
from cardgames.text.coach import COUNTING_PAGE, describe_spot, tell_advice
from cardgames.text.rules import Page
from cardgames.ui import thinking
from cardgames.ui.screens.quiz import Question, QuizScreen


def move_question(spot: Spot, cards: tuple[Card, ...], advice: Advice) -> Question:
    right = tuple(move for move in spot.moves if not advice.cost(move))
    return Question(
        f"{describe_spot(spot).capitalize()}?", right, tell_advice(spot, advice), spot, cards
    )


class StrategyDrill(QuizScreen):
    def __init__(self, kind: str) -> None:
        super().__init__()
        self.heading = f"Strategy drill: {kind}"
        self._kind = kind
        self._recent: deque[drills.Cell] = deque(maxlen=3)

    async def next_question(self) -> Question:
        home = self.games.home
        self._saved = Decisions(home.history, home.player.key)
        await thinking.grade_saved(self._saved, lambda done, of: None)
        due = self._saved.due(time.time())
        cell = drills.next_cell(self._kind, due, self._recent, self.games.chance)
        self._recent.append(cell)
        spot = drills.spot_in(home.settings.casino, cell, self.games.chance)
        advice = await thinking.advise(spot, Yardstick.BASIC)
        if cell in due:
            self.messages.say("You have missed this one before.")
        return move_question(spot, drills.cards_for(spot, self.games.chance), advice)

    def answered(self, right: bool) -> None:
        self._saved.drilled(self._recent[-1], right, time.time())


class IndexDrill(QuizScreen):
    heading = "Index plays"

    def page(self) -> Page:
        return COUNTING_PAGE

    async def next_question(self) -> Question:
        rules, chance = self.games.home.settings.casino, self.games.chance
        indices = await thinking.fitting_indices(rules)
        spot, index, count = drills.index_play(rules, indices, chance)
        move = await thinking.strategy_move(spot, count)
        side = "at or above" if count >= index else "below"
        why = f"The index is {index:+}, and {count:+} is {side} it: {move}."
        prompt = f"True count {count:+}: {describe_spot(spot)}?"
        return Question(prompt, (move,), [why], spot, drills.cards_for(spot, chance))
