"""A sitting's mistakes, and where its result came from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cardgames.games.blackjack.coach.advice import Advice
from cardgames.games.blackjack.coach.sitting import Decision, Played
from cardgames.games.blackjack.coach.values import CasinoRules


@dataclass(frozen=True, slots=True)
class Graded:
    decision: Decision
    advice: Advice

    @property
    def loss(self) -> float:
        """In hundredths of a chip, on average."""
        return self.advice.cost(self.decision.move) * self.decision.bet


@dataclass(frozen=True, slots=True)
class Review:
    """In hundredths of a chip. Luck is whatever the other two parts leave of the result."""

    result: int
    house_edge: int
    mistakes: int
    costliest_first: list[Graded]

    @property
    def luck(self) -> int:
        return self.result - self.house_edge - self.mistakes


def review(
    rounds: Sequence[Played], graded: Sequence[Graded], edge: Callable[[CasinoRules], float]
) -> Review:
    errors = sorted((move for move in graded if move.loss), key=lambda move: -move.loss)
    return Review(
        sum(played.net for played in rounds),
        round(sum(played.first_bet * edge(played.table) for played in rounds)),
        -round(sum(move.loss for move in errors)),
        errors,
    )
