"""Drills whose answer is a move: the chart, and the index plays."""

import time
from collections import deque
from dataclasses import replace

from cardgames.engine.cards import Card
from cardgames.games.blackjack.coach import drills
from cardgames.games.blackjack.coach.advice import Advice, Spot, Yardstick
from cardgames.games.blackjack.coach.count_words import count_name
from cardgames.games.blackjack.coach.decisions import Decisions
from cardgames.games.blackjack.coach.marks import Skill
from cardgames.games.blackjack.coach.words import describe_spot
from cardgames.games.blackjack.screens import coach_worker
from cardgames.games.blackjack.screens.count_drills import CountScreen
from cardgames.games.blackjack.screens.quiz import Question, QuizScreen


def move_question(spot: Spot, cards: tuple[Card, ...], advice: Advice) -> Question:
    right = tuple(move for move in spot.moves if not advice.cost(move))
    return Question(f"{describe_spot(spot).capitalize()}?", right, [], spot, cards, advice=advice)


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
        spot = drills.spot_in(self.casino.rules, cell, self.app.chance)
        advice = await coach_worker.advise(spot, Yardstick.BASIC)
        if cell in due:
            self.messages.say("You have missed this one before.")
        return move_question(spot, drills.cards_for(spot, self.app.chance), advice)

    def answered(self, right: bool) -> None:
        self._saved.drilled(self._recent[-1], right, time.time())


class IndexDrill(CountScreen):
    heading = "Index plays"
    skill = Skill.INDEX

    async def next_question(self) -> Question:
        casino, chance = self.casino, self.app.chance
        indices = await coach_worker.indices_in(casino)
        while True:  # Until the answer is this index's, and not that of a move that comes first.
            spot, index, count = drills.index_play(casino.rules, indices, chance)
            spot, move = replace(spot, system=self.system.name), index.at(count)
            if move is await coach_worker.strategy_move(spot, count, casino.strategy):
                break
        side = "at or above" if count >= index.start else "below"
        why = f"The index is {index.start:+}, and {count:+} is {side} it: {move}."
        prompt = f"{count_name(self.system).capitalize()} {count:+}: {describe_spot(spot)}?"
        return Question(prompt, (move,), [why], spot, drills.cards_for(spot, chance))
