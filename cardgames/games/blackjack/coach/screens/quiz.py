"""A screen that asks questions, each answered with a move or a number."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.geometry import Region

from cardgames.engine.cards import Card
from cardgames.ui.bars import Buttons, Hint, Messages
from cardgames.ui.canvas import Canvas, Felt
from cardgames.ui.card_art import draw_hand, largest
from cardgames.ui.keys import KeyGuard, key, number_keys
from cardgames.ui.look import stylesheet

from ...rules.events import Move
from ...rules.systems import System
from ...story import MOVE_KEYS, MOVES_BY_KEY
from ..advice import Advice, Spot
from ..progress import Marks, Skill
from ..words import name_at, tell_advice
from .base import CoachScreen


class QuizFelt(Felt):
    _cards: tuple[Card, ...] = ()
    _banner = ("", "")

    def show(self, cards: tuple[Card, ...], banner: tuple[str, str]) -> None:
        """The last of `cards` is the upcard; a card by itself is shown large."""
        self._cards, self._banner = cards, banner
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        text, ink = self._banner
        *hand, upcard = self._cards or (None,)
        size = largest(canvas.width, (canvas.height - 5) // 2 if hand else canvas.height - 4)
        line = canvas.height // 2 + (size.height // 2 + 1 if upcard and not hand else 0)
        canvas.centre(line, f" {text} " if text else "", ink)
        if upcard:
            draw_hand(canvas, Region(0, line - 1 - size.height, canvas.width, 1), size, [upcard])
        if hand:
            canvas.centre(line - 2 - size.height, "Dealer", "print")
            area = Region(0, line + 2, canvas.width, size.height)
            draw_hand(canvas, area, largest(area.width, area.height, len(hand)), hand)


@dataclass(frozen=True, slots=True)
class Question:
    """With a `spot` the answer is a move, and otherwise a number. Each of `right` will do.

    A number that is judged by eye may have a fraction, and be `within` so much of right.
    With `advice`, the explanation ends by pricing the move that was made.
    """

    prompt: str
    right: tuple[Move | float, ...]
    explanation: list[str]
    spot: Spot | None = None
    cards: tuple[Card, ...] = ()
    within: float = 0
    advice: Advice | None = None

    def accepts(self, answer: Move | float) -> bool:
        if isinstance(answer, Move):
            return answer in self.right
        numbers = (right for right in self.right if not isinstance(right, Move))
        return any(round(abs(answer - right), 6) <= self.within for right in numbers)

    def explain(self, answer: Move | float) -> list[str]:
        if self.spot and self.advice and isinstance(answer, Move):
            return [*self.explanation, *tell_advice(self.spot, self.advice, answer)]
        return self.explanation


class QuizScreen(CoachScreen):
    CSS_PATH = stylesheet("table")
    BINDINGS = [
        *(key(letter, f"answer('{move}')") for letter, move in MOVES_BY_KEY.items()),
        *number_keys("type", minus="-", plus="+", full_stop=".", comma=".", backspace=""),
        key("up", "step(1)"),
        key("down", "step(-1)"),
        key("enter", "go_on"),
    ]
    FELT = QuizFelt
    one_question = False
    skill: Skill | None = None
    """What its answers count toward, in the player's progress."""
    deck_ms: int | None = None
    """For a drill against the clock: the time of the latest try, scaled to a whole deck."""

    def __init__(self) -> None:
        super().__init__()
        self.felt, self.messages, self._buttons = self.FELT(), Messages(), Buttons()
        self.question: Question | None = None
        self._verdict: bool | None = None
        self._typed = ""
        self._asked = self._right = 0
        self._guard = KeyGuard()

    @property
    def system(self) -> System:
        return self.casino.system

    async def next_question(self) -> Question:
        raise NotImplementedError

    def answered(self, right: bool) -> None:
        """For a drill that keeps track."""

    def body(self) -> ComposeResult:
        yield from (self.felt, self._buttons, self.messages)

    def on_mount(self) -> None:
        self._move_on()

    def _move_on(self) -> None:
        self.question, self._verdict, self._typed = None, None, ""
        self.messages.clear()
        self.draw()
        self.run_worker(self._ask(), exclusive=True)

    async def _ask(self) -> None:
        self.question = await self.next_question()
        self.draw()

    def status(self) -> str:
        return f"{self._right} right of {self._asked}" if self._asked else ""

    def hints(self) -> list[Hint]:
        if self.question is None:
            return []
        if self._verdict is not None:
            return [Hint("enter", "Go back" if self.one_question else "Next")]
        if spot := self.question.spot:
            return [Hint(MOVE_KEYS[move], name_at(spot, move).title()) for move in spot.moves]
        return [Hint("enter", "Answer"), Hint("up", "More"), Hint("down", "Less")]

    def footer(self) -> list[Hint]:
        return [hint for hint in super().footer() if not self._buttons.has(hint.key)]

    def draw(self) -> None:
        question = self.question
        if question is None:
            self.felt.show((), ("Thinking…", "print"))
        elif self._verdict is None:
            typed = "" if question.spot else f" {self._typed}_"
            self.felt.show(question.cards, (question.prompt + typed, "gold"))
        else:
            self.felt.show(
                question.cards, ("Right!", "win") if self._verdict else ("Not quite", "lose")
            )
        self._buttons.show(self.hints())
        self.show_bars()

    @property
    def _wants_a_number(self) -> bool:
        return bool(self.question and not self.question.spot and self._verdict is None)

    def action_answer(self, move: str) -> None:
        if self.question and self.question.spot and self._verdict is None:
            if move in self.question.spot.moves:
                self._mark(self.question, Move(move))
            else:
                self.messages.hint(f"You cannot {move} here.")

    def action_type(self, character: str) -> None:
        if self._wants_a_number:
            self._typed = (self._typed + character)[:4] if character else self._typed[:-1]
            self.draw()

    def action_step(self, step: int) -> None:
        if self.question and self._wants_a_number:
            number = (self._number() or 0) + step * (self.question.within or 1)
            self._typed = f"{max(0, number):g}" if self.question.within else f"{number:+g}"
            self.draw()

    def _number(self) -> float | None:
        try:
            return (float if self.question and self.question.within else int)(self._typed)
        except ValueError:
            return None

    async def action_go_on(self) -> None:
        if self._guard.stops("enter", self.app.key_time):
            return  # A second tap would skip the verdict.
        if self._verdict is not None and self.one_question:
            await self.close()
        elif self._verdict is not None:
            self._move_on()
        elif self.question and self._wants_a_number:
            if (number := self._number()) is None:
                whole, any_number = "whole number, such as 3 or -2", "number, such as 2 or 2.5"
                self.messages.hint(f"Type a {any_number if self.question.within else whole}.")
            else:
                self._guard.deaden("enter", self.app.key_time)
                self._mark(self.question, number)

    def _mark(self, question: Question, answer: Move | float) -> None:
        self._verdict = question.accepts(answer)
        self._asked += 1
        self._right += self._verdict
        self.messages.say(*question.explain(answer), whole=True)
        if self.skill:
            user = self.app.user
            marks = Marks(user.history, user.player.key, self.system)
            marks.add(self.skill, self._verdict, self.deck_ms)
            user.history.commit()
        self.answered(self._verdict)
        self.draw()
