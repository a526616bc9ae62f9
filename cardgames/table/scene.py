"""A scene: what is on a table and what a seat may do, with nothing of how it looks.

A front end that draws scenes can play every game. They go on the wire as they are, so the names
here belong to the protocol: add to them, but never rename one.
"""

import textwrap
from enum import StrEnum, auto

from msgspec import Struct

from cardgames.engine.cards import Card


class Page(Struct, frozen=True):
    """Sections are a heading and its points."""

    title: str
    sections: dict[str, list[str]]

    def __str__(self) -> str:
        lines = [self.title]
        for heading, points in self.sections.items():
            lines += ["", heading]
            for point in points:
                lines += textwrap.wrap(point, 78, initial_indent="- ", subsequent_indent="  ")
        return "\n".join(lines)


class Tone(StrEnum):
    QUIET = auto()
    PLAIN = auto()
    ALERT = auto()
    WIN = auto()
    LOSE = auto()


class Status(Struct, frozen=True):
    text: str
    tone: Tone = Tone.QUIET


class Unit(StrEnum):
    """What kind of thing a figure is, so that a front end can show it well."""

    CARDS = auto()
    TIME = auto()
    POINTS = auto()
    CHIPS = auto()
    COUNT = auto()
    SUIT = auto()
    TOTAL = auto()
    """What a hand adds up to."""
    STATE = auto()
    """A word or two that matters, such as "bust" or "out"."""
    PING = auto()


class Figure(Struct, omit_defaults=True):
    """`text` has its unit, as in "400 ms". It may be a `seat`'s, and may name a `suit`."""

    label: str
    text: str
    kind: Unit
    seat: int | None = None
    suit: str = ""


class Result(Struct):
    """How the last race, hand, round or game went."""

    text: str
    tone: Tone
    winners: tuple[int, ...] = ()
    figures: list[Figure] = []
    ends_game: bool = False


class Seat(Struct):
    """`state` is a word or two, such as "away" or "ready".

    `rank` is 1 for whoever is ahead, 2 for the next, and so on; 0 if nobody is ahead.
    """

    seat: int
    name: str
    score: str
    state: str
    mine: bool
    to_move: bool
    computer: bool = False
    rank: int = 0


def ranks(scores: dict[int, int]) -> dict[int, int]:
    """Each seat's `rank`, where the highest score leads."""
    level = len(set(scores.values())) < 2
    return {
        seat: 0 if level else 1 + sum(other > score for other in scores.values())
        for seat, score in scores.items()
    }


BEST, GOOD = "best", "good"
"""The marks on a card that the coach would choose, and on one that is about as good."""


class Mark(Struct):
    """A word or a figure to show by one of a place's cards."""

    card: Card
    text: str


class Lie(StrEnum):
    """Where a seat's place belongs."""

    AT_SEAT = "seat"
    IN_TRICK = "trick"
    """In the middle, on that seat's side."""
    ASIDE = auto()
    """Its cards are counted, and need not be drawn."""


class Place(Struct):
    """A hand or a pile of `count` cards. `cards` are those to draw, with None for a back."""

    name: str
    label: str
    count: int
    cards: tuple[Card | None, ...]
    seat: int | None = None
    note: str = ""
    to_move: bool = False
    """Where a seat may have several hands, this is the one that must decide.

    In a trick, it is the card that is winning.
    """
    figures: list[Figure] = []
    """What `note` says, taken apart."""
    marks: list[Mark] = []
    lies: Lie = Lie.AT_SEAT


class Sheet(Struct):
    """A small table to show on request, by its `key`. Each column may have a card."""

    label: str
    key: str
    columns: list[str]
    rows: list[list[str]]
    cards: tuple[Card, ...] = ()


class Amount(Struct):
    """A request's amount counts `unit` for each one that the player types."""

    least: int
    most: int
    usual: int
    unit: int


class Choice(Struct):
    label: str
    key: str
    move: str
    words: tuple[str, ...] = ()


class Pick(Struct):
    """The move is the codes of any `count` of these `cards`, joined by `+`."""

    count: int
    cards: tuple[Card, ...]


class Action(Struct):
    """Something that `seats` may ask for. One that is not `enabled` would be refused.

    It sends `move`, or the move of one of its `choices`. It may hang on a `card`, need an
    `amount`, or be `timed` as the scene's race says. `words` are other names to type for it.
    """

    label: str
    key: str
    move: str
    seats: tuple[int, ...]
    enabled: bool = True
    words: tuple[str, ...] = ()
    card: Card | None = None
    choices: tuple[Choice, ...] = ()
    amount: Amount | None = None
    timed: bool = False
    picked: str = ""
    """Where its choices make no difference, the move to send without asking."""
    price: str = ""
    place: str = ""
    """Touching the place of this name does the same."""
    asks: str = ""
    """A heading for its choices, of which the move `usual` is the one to offer first."""
    usual: str = ""
    pick: Pick | None = None
    """It asks for several cards. Its `move` is then one legal choice of them."""


class Race(Struct):
    """A timed action names the last `card` that `counts`, and the ms since that was first shown.

    Card 0 is none. With `restart`, what was shown before is forgotten. A key that is being held
    may not answer a card that is `winnable`, but the seats that have `raced` are holding nothing.
    """

    card: int = 0
    counts: bool = False
    winnable: bool = False
    restart: bool = False
    raced: tuple[int, ...] = ()


class Moved(Struct):
    """Cards that went from one named place to another."""

    source: str
    target: str
    count: int = 1


class Scene(Struct, kw_only=True):
    name: str
    title: str
    """The name, and then any notes such as the deal's number."""
    state: int
    """The number that a move must name."""
    seats: list[Seat]
    places: list[Place]
    status: Status
    seconds: int | None = None
    question: str = ""
    """What someone who cannot see the table must know before they act."""
    actions: list[Action]
    race: Race | None = None
    moved: list[Moved]
    sentences: list[str]
    asides: list[str] = []
    """What has just changed on the table, for someone who cannot see it."""
    banner: Status | None = None
    warning: str = ""
    rules: Page | None = None
    """A server sends this with a client's first scene."""

    # These last: the newest scene has them all, however long ago they came about.
    result: Result | None = None
    waiting: str = ""
    """Who or what the table waits for, besides a move. `seconds` counts down for it."""
    goal: str = ""
    """What to look out for, in a few words."""
    figures: list[Figure] = []
    sheets: list[Sheet] = []
    advice: str = ""
    """What the coach has to say."""
    notes: list[str] = []
    """From a server: what was done for you, what you missed and who left, since your last move."""
