"""The drills: of counts, of the chart, and of the index plays."""

import asyncio
import time
from collections import deque
from dataclasses import replace

from textual.geometry import Region

from cardgames.engine.cards import Card
from cardgames.table.clock import Alarm
from cardgames.table.scene import Page
from cardgames.ui.bars import Hint
from cardgames.ui.canvas import Canvas
from cardgames.ui.keys import key

from ...felt import draw_tray
from .. import drills
from ..advice import Advice, Spot, Yardstick
from ..advisor import advise, strategy_move
from ..casino import Casino
from ..decisions import Decisions
from ..progress import Skill
from ..words import count_name, counting_page, describe_spot, signed, tell_start, tell_tags
from .base import grade_saved, indices_in, think
from .quiz import Question, QuizFelt, QuizScreen

_WITHIN_DECKS = 0.5
_TRAY_WIDTH, _TALLEST_TRAY = 15, 21


class CountScreen(QuizScreen):
    """A drill of the player's counting system, which `?` explains."""

    skill = Skill.COUNT

    @property
    def decks(self) -> int:
        return self.casino.rules.decks

    def page(self) -> Page:
        return counting_page(self.system, self.decks)


class CountCheck(CountScreen):
    """The question that the Casino table asks now and then."""

    heading = "Count check"
    one_question = True

    def __init__(self, casino: Casino, running: int, true: int) -> None:
        super().__init__()
        self.casino, system = casino, casino.system
        and_true = f", and the true count {true:+}" if system.has_true_count else ""
        why = f"The running count is {running:+}{and_true}."
        self._only = Question("The running count?", (running,), [why])

    async def next_question(self) -> Question:
        return self._only


class TrueCountDrill(CountScreen):
    heading = "True count"

    async def next_question(self) -> Question:
        running, unseen = drills.conversion(self.decks, self.app.chance)
        true, decks = self.system.count(running, unseen), unseen / 52
        why = f"{running:+} / {decks:g} is {running / decks:+.2f}, rounded down to {true:+}."
        prompt = f"Running count {running:+}, decks left {decks:g}. True count?"
        return Question(prompt, (true,), [why])


class TrayFelt(QuizFelt):
    share = 0.0

    def paint(self, canvas: Canvas) -> None:
        height = min(_TALLEST_TRAY, canvas.height - 4)
        top = (canvas.height - height - 1) // 2
        left = (canvas.width - _TRAY_WIDTH) // 2
        draw_tray(canvas, Region(left, top, _TRAY_WIDTH, height), self.share)
        text, ink = self._banner
        canvas.centre(top + height + 1, f" {text} ", ink)


class TrayDrill(CountScreen):
    heading = "Discard tray"
    FELT = TrayFelt

    felt: TrayFelt

    async def next_question(self) -> Question:
        # With one deck, "a half" would never be wrong.
        decks = max(2, self.decks)
        cards = drills.discards(decks, self.app.chance)
        self.felt.share, gone = cards / 52 / decks, round(cards / 52, 1)
        self.messages.say(f"Full, the tray holds {decks} decks. Within half a deck is right.")
        why = f"It holds {gone:.1f}, which leaves {decks - gone:.1f} to divide the count by."
        return Question("How many decks are gone?", (gone,), [why], within=_WITHIN_DECKS)


class RunningCountDrill(CountScreen):
    """For a system with no true count, whose count is carried through a shoe from far below 0."""

    heading = "Running count"

    async def next_question(self) -> Question:
        system = self.system
        before, cards = drills.round_to_count(system, self.decks, self.app.chance)
        tags = [system.tag(card.points) for card in cards]
        after = before + sum(tags)
        self.messages.say(tell_start(system, self.decks))
        why = f"These cards count {' '.join(map(signed, tags))}, so {before:+} becomes {after:+}."
        prompt = f"The count was {before:+}. And with all these cards?"
        return Question(prompt, (after,), [why, tell_tags(system)], cards=cards)


class CountDownDrill(CountScreen):
    """Space starts. With a `pace_ms` of 0 it also turns each card."""

    heading = "Count down a deck"
    skill = Skill.COUNT_DOWN
    BINDINGS = [key("space", "turn")]

    def __init__(self, pace_ms: int) -> None:
        super().__init__()
        self._pace_ms = pace_ms
        self._cards: list[Card] = []
        self._turned = 0
        self._began = self._covered_at = 0.0
        self._done = asyncio.Event()

    def on_mount(self) -> None:
        self._alarm = Alarm(self.app.clock)
        self.app.app_suspend_signal.subscribe(self, self._on_ctrl_z, immediate=True)
        self.app.app_resume_signal.subscribe(self, self._on_foreground, immediate=True)

    def _on_ctrl_z(self, _app: object) -> None:
        if self.app.screen is self:
            self.on_screen_suspend()

    def _on_foreground(self, _app: object) -> None:
        if self.app.screen is self:
            self.on_screen_resume()

    def on_unmount(self) -> None:
        self._alarm.cancel()

    def on_screen_suspend(self) -> None:
        """The cards and the clock wait while a page covers them."""
        self._alarm.cancel()
        self._covered_at = self.app.clock.now()

    def on_screen_resume(self) -> None:
        if self._cards and self._turned:
            self._began += self.app.clock.now() - self._covered_at
            if self._pace_ms:
                self._alarm.set(self._pace_ms / 1000, self._turn)

    async def next_question(self) -> Question:
        self._cards, self._turned = drills.count_down(self.app.chance), 0
        self._done.clear()
        whole = signed(self.system.imbalance)
        held_back = f"Start from 0. A few cards are held back, so the count need not be {whole}."
        self.messages.say(tell_tags(self.system), held_back)
        self.draw()
        await self._done.wait()
        count = self.system.running((card.points for card in self._cards), decks=1)
        seconds = self.app.clock.now() - self._began
        self.deck_ms = round(seconds * 1000 * 52 / len(self._cards))
        why = f"The count is {count:+}. That was {len(self._cards)} cards in {seconds:.1f} s."
        self._cards = []
        return Question("The running count?", (count,), [why])

    def hints(self) -> list[Hint]:
        if not self._cards:
            return super().hints()
        return [Hint("space", "Next card" if self._turned else "Start", not self._alarm.is_set)]

    def draw(self) -> None:
        super().draw()
        if self._cards:
            turned = f"{self._turned} of {len(self._cards)}"
            banner = (turned, "print") if self._turned else ("Ready?", "gold")
            self.felt.show(tuple(self._cards[: self._turned][-1:]), banner)

    def action_turn(self) -> None:
        if self._cards and not self._alarm.is_set:
            self._turn()

    def _turn(self) -> None:
        if self._turned == len(self._cards):
            self._done.set()
            return
        if not self._turned:
            self._began = self.app.clock.now()
        self._turned += 1
        if self._pace_ms:
            self._alarm.set(self._pace_ms / 1000, self._turn)
        self.draw()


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
            await grade_saved(self._saved, lambda done, of: None)
        due = self._saved.due(time.time())
        cell = drills.next_cell(self._kind, due, self._recent, self.app.chance)
        self._recent.append(cell)
        spot = drills.spot_in(self.casino.rules, cell, self.app.chance)
        advice = await think(advise, spot, Yardstick.BASIC)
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
        indices = await indices_in(casino)
        while True:  # Until the answer is this index's, and not that of a move that comes first.
            spot, index, count = drills.index_play(casino.rules, indices, chance)
            spot, move = replace(spot, system=self.system.name), index.at(count)
            if move is await think(strategy_move, spot, count, casino.strategy):
                break
        side = "at or above" if count >= index.start else "below"
        why = f"The index is {index.start:+}, and {count:+} is {side} it: {move}."
        prompt = f"{count_name(self.system).capitalize()} {count:+}: {describe_spot(spot)}?"
        return Question(prompt, (move,), [why], spot, drills.cards_for(spot, chance))
