"""A choice that a player can make, declared once.

Its flag, its row in a form, its key in the settings and its error message all come from this.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from cardgames.engine.errors import BadValue, quoted
from cardgames.table.spelling import read_truth, read_whole, word_set

T = TypeVar("T")
Value = str | int | bool
"""What an option may be given on the wire."""

_YES_NO = {True: "Yes", False: "No"}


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
    labels: Mapping[Any, str] = field(default_factory=dict)
    """The values that a form offers, in words. By default it offers all that are allowed."""
    example: str = ""
    """If it has one, its row is a box in which to type a list."""
    setting: str = ""
    """Its key in settings.toml, if it is kept there: `section.key` under a heading."""
    personal: bool = False
    """Each player keeps their own. No two such settings may allow the same word."""
    inherited: bool = False
    """A player who has not chosen their own has the first player's, rather than the default."""
    suggested: T | None = None
    """What the menus offer until a value is saved. A game's own command keeps to the default."""
    practice: bool = False
    """Any value but the default makes the game practice."""
    full_screen: bool = False
    """Plain mode refuses it."""
    lenient: bool = False
    """A table that has no use for the flag lets it pass."""
    switches: bool = False
    """Each word but the default is a flag by itself."""

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def offered(self) -> Mapping[Any, str]:
        if self.labels:
            return self.labels
        if isinstance(self.allowed, range | tuple):
            return {value: str(value).capitalize() for value in self.allowed}
        return _YES_NO

    @property
    def in_words(self) -> str:
        """What is allowed."""
        if isinstance(self.allowed, range):
            if self.allowed[0] == self.allowed[-1]:  # A seed's range is too long for `len`.
                return f"{self.allowed[0]:,}"
            return f"a whole number from {self.allowed[0]:,} to {self.allowed[-1]:,}"
        if isinstance(self.allowed, tuple):
            has_commas = any("," in word for word in self.allowed)
            return (" or " if has_commas else ", ").join(self.allowed)
        return "true or false" if self.allowed is bool else "any text"

    def read(self, typed: str, called: str) -> T:
        """The value that its writer meant, or `BadValue` naming the option as they `called` it."""
        allowed, text = self.allowed, typed.strip()
        value: Any
        if isinstance(allowed, range):
            value = (
                number if (number := read_whole(text)) is not None and number in allowed else None
            )
        elif isinstance(allowed, tuple):
            value = next((word for word in allowed if word_set(word) == word_set(text)), None)
        elif allowed is bool:
            value = read_truth(text)
        else:
            return allowed(text)
        if value is None:
            raise BadValue(f"{called} cannot be {quoted(text)}: use {self.in_words}.")
        return value  # type: ignore[no-any-return]


@dataclass(frozen=True, eq=False)
class OptionGroup(Generic[T]):
    """Options that together make one value, which has a field named after each.

    `make` may refuse a mix of them. A preset sets them all at once.
    """

    label: str
    make: Callable[..., T]
    options: tuple[Option[Any], ...]
    presets: Mapping[str, T]

    def values_of(self, whole: T) -> dict[str, Any]:
        return {option.name: getattr(whole, option.name) for option in self.options}

    def preset_of(self, whole: T) -> str:
        return next((name for name, preset in self.presets.items() if preset == whole), "Custom")


Options = tuple[Option[Any] | OptionGroup[Any], ...]


def singly(options: Iterable[Option[Any] | OptionGroup[Any]]) -> list[Option[Any]]:
    """With each group replaced by its members."""
    return [
        member
        for option in options
        for member in (option.options if isinstance(option, OptionGroup) else (option,))
    ]


@dataclass(frozen=True)
class Choices:
    """A value for any option: the one `given` by its name, or else its setting, or its default."""

    given: Mapping[str, Any] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)

    def __getitem__(self, option: Option[T] | OptionGroup[T]) -> T:
        if isinstance(option, OptionGroup):
            return option.make(**{member.name: self[member] for member in option.options})
        saved = self.settings.get(option.setting, option.default)
        value: T = self.given.get(option.name, saved)
        return value

    def has(self, option: Option[Any]) -> bool:
        """Whether it was given, rather than left to the settings."""
        return option.name in self.given

    def over(self, settings: "Choices") -> "Choices":
        return Choices(self.given, settings.settings)

    def as_settings(self, options: Options) -> dict[str, Any]:
        """Those of the `options` that were given and have a key in the settings, by that key."""
        return {o.setting: self[o] for o in singly(options) if o.setting and self.has(o)}

    def unsaved(self, options: Options) -> "Choices":
        """The rest of them."""
        return Choices({o.name: self[o] for o in singly(options) if self.has(o) and not o.setting})
