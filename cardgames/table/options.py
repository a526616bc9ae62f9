"""A choice that a player can make, declared once, and those that most games have.

Its flag, its row in a form, its key in the settings and its error message all come from this.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

from cardgames.engine.cards import Card, parse_cards
from cardgames.engine.errors import BadValue, quoted
from cardgames.engine.money import CHIP, parse_chips
from cardgames.table.clock import DEFAULT_DELAY_MS, LONGEST_DELAY_MS
from cardgames.table.names import read_names

T = TypeVar("T", covariant=True)
Value = str | int | bool
"""What an option may be given on the wire."""
Labels = Mapping[Any, str]
"""An option's values, each in words."""
Values = Mapping[str, Any]
"""The values of several options, each of its own option's type."""

_YES_NO = {True: "Yes", False: "No"}
_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True)
_TRUTHS |= dict.fromkeys(("false", "no", "off", "0"), False)


def spelling(word: str) -> str:
    """Letter case, and the choice of space, hyphen or underscore, make no difference."""
    return "_".join(
        word.lower().replace("color", "colour").replace("-", " ").replace("_", " ").split()
    )


def word_set(text: str) -> set[str]:
    """Words with commas between them may come in any order."""
    return {spelling(word) for word in text.split(",")}


def read_truth(text: str) -> bool | None:
    return _TRUTHS.get(text.lower())


def read_whole(text: str) -> int | None:
    with suppress(ValueError):
        return int(text)
    if text.endswith(".000"):  # A thousand to some people, and one to others.
        return None
    with suppress(ValueError):
        whole, part = divmod(parse_chips(text), CHIP)
        return None if part else whole
    return None


@dataclass(frozen=True, eq=False)
class Option(Generic[T]):
    name: str
    """With hyphens for its underscores, this is the flag."""
    default: T
    allowed: range | tuple[str, ...] | type[bool] | Callable[[str], T]
    """Whole numbers, a few words, yes or no, or a function that reads the typed text."""
    help: str
    label: str = ""
    """Its row in a form."""
    labels: Labels = field(default_factory=dict)
    """The values that a form offers, in words. By default it offers all that are allowed."""
    example: str = ""
    """If it has one, its row is a box in which to type a list."""
    setting: str = ""
    """Its key in settings.toml, if it is kept there: `section.key` under a heading."""
    personal: bool = False
    """Each player keeps their own."""
    inherited: bool = False
    """A player who has not chosen their own has the first player's, rather than the default."""
    suggested: T | None = None
    """What the menus offer until a value is saved. A game's own command keeps to the default."""
    practice: bool = False
    """Any value but the default makes the game practice."""
    full_screen: bool = False
    """Plain mode refuses it."""
    switches: bool = False
    """Each word but the default is a flag by itself."""

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    def as_flag(self, value: object) -> str:
        if isinstance(value, bool):
            return self.flag if value else f"--no-{self.flag[2:]}"
        return f"{self.flag} {value}"

    @property
    def offered(self) -> Labels:
        if self.labels:
            return self.labels
        if isinstance(self.allowed, range | tuple):
            return {value: str(value).capitalize() for value in self.allowed}
        return _YES_NO

    @property
    def in_words(self) -> str:
        """What is allowed."""
        if isinstance(self.allowed, range):
            if self.allowed[0] == self.allowed[-1] or self.allowed.step > 1:
                return " or ".join(f"{number:,}" for number in self.allowed)
            return f"a whole number from {self.allowed[0]:,} to {self.allowed[-1]:,}"
        if isinstance(self.allowed, tuple):
            has_commas = any("," in word for word in self.allowed)
            return (" or " if has_commas else ", ").join(self.allowed)
        return "true or false" if self.allowed is bool else "any text"

    def read(self, typed: str, called: str) -> T:
        """The value that its writer meant, or `BadValue` naming the option as they `called` it."""
        allowed, text = self.allowed, typed.strip()
        value: object
        if isinstance(allowed, range):
            number = read_whole(text)
            value = number if number is not None and number in allowed else None
        elif isinstance(allowed, tuple):
            value = next((word for word in allowed if word_set(word) == word_set(text)), None)
        elif allowed is bool:
            value = read_truth(text)
        else:
            return allowed(text)
        if value is None:
            raise BadValue(f"{called} cannot be {quoted(text)}: use {self.in_words}.")
        return cast(T, value)


@dataclass(frozen=True, eq=False)
class OptionGroup(Generic[T]):
    """Options that together make one value, which has a field named after each.

    `make` may refuse a mix of them. A preset sets them all at once.
    """

    label: str
    make: Callable[..., T]
    options: tuple[Option[object], ...]
    presets: Mapping[str, T]

    def values_of(self, whole: object) -> dict[str, Any]:
        return {option.name: getattr(whole, option.name) for option in self.options}

    def preset_of(self, whole: object) -> str:
        return next((name for name, preset in self.presets.items() if preset == whole), "Custom")


Options = tuple[Option[Any] | OptionGroup[Any], ...]


def singly(options: Iterable[Option[object] | OptionGroup[object]]) -> list[Option[Any]]:
    """With each group replaced by its members."""
    return [
        member
        for option in options
        for member in (option.options if isinstance(option, OptionGroup) else (option,))
    ]


@dataclass(frozen=True)
class Choices:
    """A value for any option: the one `given` by its name, or else its setting, or its default."""

    given: Values = field(default_factory=dict)
    settings: Values = field(default_factory=dict)

    def __getitem__(self, option: Option[T] | OptionGroup[T]) -> T:
        if isinstance(option, OptionGroup):
            return option.make(**{member.name: self[member] for member in option.options})
        saved = self.settings.get(option.setting, option.default)
        value: T = self.given.get(option.name, saved)
        return value

    def has(self, option: Option[object]) -> bool:
        """Whether it was given, rather than left to the settings."""
        return option.name in self.given

    def over(self, settings: "Choices") -> "Choices":
        return Choices(self.given, settings.settings)

    def as_settings(self, options: Options) -> dict[str, object]:
        """Those of the `options` that were given and have a key in the settings, by that key."""
        return {o.setting: self[o] for o in singly(options) if o.setting and self.has(o)}

    def unsaved(self, options: Options) -> "Choices":
        """The rest of them."""
        return Choices({o.name: self[o] for o in singly(options) if self.has(o) and not o.setting})


SEED: Option[int | None] = Option(
    "seed", None, range(2**64 + 1), "Deal number N: the same cards every time.", practice=True
)
CARDS: Option[tuple[Card, ...]] = Option(
    "cards",
    (),
    parse_cards,
    'Stack these, as "AC 10D", on top of the first deck or shoe.',
    practice=True,
)
DELAY = Option(
    "delay_ms",
    DEFAULT_DELAY_MS,
    range(LONGEST_DELAY_MS + 1),
    "The placement delay: the pace of the computer's cards.",
    "Placement delay",
    {ms: f"{ms:,} ms" for ms in (200, 400, 600, 800, 1200, 1600, 2000)},
    setting="delay_ms",
)
NAMES: Option[tuple[str, ...]] = Option(
    "names",
    (),
    read_names,
    'Those who share this keyboard, as "Ann, Bo".',
    "Sharing this keyboard",
    example="Nobody; or names, as Ann, Bo",
    full_screen=True,
)
TURN_SECONDS = Option(
    "turn_seconds",
    30,
    range(1, 3601),
    "The seconds for a turn, counted only while someone is kept waiting.",
    "Time for a turn",
    {10: "10 s", 20: "20 s", 30: "30 s", 60: "1 minute", 120: "2 minutes", 300: "5 minutes"},
)

SEATS = "seats"
"""The name of the option that the host's form asks along with the game."""


def names_its_cards(choices: Choices) -> bool:
    return choices[SEED] is not None or bool(choices[CARDS])


def check_cards_are_named(choices: Choices) -> None:
    """For a command about one particular deal."""
    if not names_its_cards(choices):
        raise BadValue("Name the cards with --cards, or a deal number with --seed.")


def seats_option(fewest: int, most: int, usual: int = 2) -> Option[int]:
    """It defaults to the number of seats that is nearest to `usual`."""
    default = min(max(usual, fewest), most)
    return Option(SEATS, default, range(fewest, most + 1), "The number of seats.", "Seats")
