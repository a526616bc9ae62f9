"""Drills whose answer is a move: the chart, and Hi-Lo's index plays."""

import time
from collections import deque

from cardgames.engine.cards import Card
from cardgames.games.blackjack.coach import drills
from cardgames.games.blackjack.coach.advice import Advice, Spot, Yardstick
from cardgames.games.blackjack.coach.decisions import Decisions
from cardgames.games.blackjack.coach.marks import Skill
from cardgames.games.blackjack.coach.words import COUNTING_PAGE, describe_spot, tell_advice
from cardgames.games.blackjack.options import HOUSE
from cardgames.games.blackjack.screens import coach_worker
from cardgames.games.blackjack.screens.quiz import Question, QuizScreen
from cardgames.table.page import Page


def move_question(spot: Spot, cards: tuple[Card, ...], advice: Advice) -> Question:
    right = tuple(move for move in spot.moves if not advice.cost(move))
    return Question(
        f"{describe_spot(spot).capitalize()}?", right, tell_advice(spot, advice), spot, cards
    )


class StrategyDrill(QuizScreen):
    skill = Skill.PLAY

    def __init__(self, kind: str) -> None:
        super().__init__()
        self.heading = f"Strategy drill: {kind}"
        self._kind = kind
        self._recent: deque[drills.Cell] = deque(maxlen=3)

    async def next_question(self) -> Question:
        user = self.app.user
        self._saved = Decisions(user.history, user.player.key)
        if not self._recent:  # A drill adds no decisions, so once is enough.
            await coach_worker.grade_saved(self._saved, lambda done, of: None)
        due = self._saved.due(time.time())
        cell = drills.next_cell(self._kind, due, self._recent, self.app.chance)
        self._recent.append(cell)
        spot = drills.spot_in(user.settings[HOUSE], cell, self.app.chance)
        advice = await coach_worker.advise(spot, Yardstick.BASIC)
        if cell in due:
            self.messages.say("You have missed this one before.")
        return move_question(spot, drills.cards_for(spot, self.app.chance), advice)

    def answered(self, right: bool) -> None:
        self._saved.drilled(self._recent[-1], right, time.time())


class IndexDrill(QuizScreen):
    heading = "Index plays"
    skill = Skill.PLAY

    def page(self) -> Page:
        return COUNTING_PAGE

    async def next_question(self) -> Question:
        rules, chance = self.app.user.settings[HOUSE], self.app.chance
        indices = await coach_worker.fitting_indices(rules)
        spot, index, count = drills.index_play(rules, indices, chance)
        move = await coach_worker.strategy_move(spot, count)
        side = "at or above" if count >= index else "below"
        why = f"The index is {index:+}, and {count:+} is {side} it: {move}."
        prompt = f"True count {count:+}: {describe_spot(spot)}?"
        return Question(prompt, (move,), [why], spot, drills.cards_for(spot, chance))
