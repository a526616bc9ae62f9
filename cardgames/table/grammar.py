"""Who a sentence is about, and when."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from cardgames.engine.cards import Card

_is_past = ContextVar("is_past", default=False)
is_past = _is_past.get


@contextmanager
def in_the_past() -> Iterator[None]:
    """Within this, every verb is given in the past tense."""
    token = _is_past.set(True)
    try:
        yield
    finally:
        _is_past.reset(token)


_IRREGULAR = {
    "bet": "bet",
    "break": "broke",
    "come": "came",
    "draw": "drew",
    "get": "got",
    "give": "gave",
    "go": "went",
    "have": "had",
    "lead": "led",
    "lose": "lost",
    "shoot": "shot",
    "sit": "sat",
    "split": "split",
    "stand": "stood",
    "stick": "stuck",
    "take": "took",
    "win": "won",
}


def tensed(verb: str, present: str = "") -> str:
    """The `present` form, which by default is the verb itself, unless this is `in_the_past`."""
    if not is_past():
        return present or verb
    return _IRREGULAR.get(verb) or f"{verb.removesuffix('e')}ed"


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
        return f"{self} {self.verb(verb, third_person)}"

    def verb(self, verb: str, third_person: str = "") -> str:
        if verb == "are" and is_past():
            return "were" if self.is_me else "was"
        return tensed(verb, verb if self.is_me else third_person or f"{verb}s")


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


def minutes(seconds: int) -> str:
    """As a clock shows them: "3:07"."""
    return f"{seconds // 60}:{seconds % 60:02}"
