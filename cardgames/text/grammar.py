"""Who a sentence is about."""

from collections.abc import Iterable
from dataclasses import dataclass

from cardgames.engine.cards import Card


@dataclass(frozen=True, slots=True)
class Subject:
    """The reader ("You win") or someone else ("Ana wins")."""

    name: str
    is_me: bool = False

    def __str__(self) -> str:
        return "You" if self.is_me else self.name

    @property
    def owns(self) -> str:
        return "Your" if self.is_me else f"{self.name}'s"

    def does(self, verb: str, third_person: str = "") -> str:
        """The subject with a verb that agrees with it."""
        return f"You {verb}" if self.is_me else f"{self.name} {third_person or verb + 's'}"


def uncapitalised(label: str) -> str:
    """For the middle of a sentence. A name in it keeps its capital."""
    return label[:1].lower() + label[1:]


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: list[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def named(cards: Iterable[Card]) -> str:
    """As in "the 2 of Clubs and Ace of Hearts"."""
    return f"the {listed([str(card) for card in cards])}"
