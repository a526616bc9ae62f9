"""The settings, and what each may be."""

from dataclasses import dataclass, field, fields
from decimal import Decimal
from typing import Any, NamedTuple

from cardgames.engine.blackjack.house import CHOICES, HouseRules
from cardgames.engine.errors import BadValue, quoted
from cardgames.engine.money import CHIP, parse_chips
from cardgames.tables.clock import DEFAULT_DELAY_MS, LONGEST_DELAY_MS
from cardgames.tables.names import DEFAULT_NAME, clean_name
from cardgames.tables.snap.computer import SPEED_NAMES


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = DEFAULT_NAME
    snap_speed: str = "normal"
    delay_ms: int = DEFAULT_DELAY_MS
    theme: str = "dark"
    card_style: str = "two-colour"
    motion: bool = True
    bell: bool = False
    coach: str = "off"
    yardstick: str = "basic"
    count: str = "off"
    casino: HouseRules = field(default_factory=HouseRules)


class Key(NamedTuple):
    """`allowed` is a few words, a range of numbers, or the type `bool` or `str`."""

    comment: str
    allowed: Any

    @property
    def choices(self) -> str:
        if isinstance(self.allowed, range):
            return f"a whole number from {self.allowed[0]:,} to {self.allowed[-1]:,}"
        return {bool: "true or false", str: "any text"}.get(self.allowed) or ", ".join(self.allowed)


KEYS = {
    "name": Key("The first player's name", str),
    "snap_speed": Key("The computer's speed at Snap, for the first player", SPEED_NAMES),
    "delay_ms": Key("The placement delay", range(LONGEST_DELAY_MS + 1)),
    "theme": Key("Colours", ("dark", "light", "high-contrast")),
    "card_style": Key("Cards", ("two-colour", "four-colour", "letters")),
    "motion": Key("Short animations", bool),
    "bell": Key("Ring the terminal's bell on a snap", bool),
    "coach": Key(
        "The Blackjack coach, on request or correcting each move", ("off", "request", "correct")
    ),
    "yardstick": Key("What the coach measures you by", ("basic", "hi-lo", "exact")),
    "count": Key("The Hi-Lo count at the Casino table", ("off", "shown", "asked")),
}
CASINO_KEYS = {rule.name: Key("", CHOICES.get(rule.name, bool)) for rule in fields(HouseRules)}
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}


def spelling(word: str) -> str:
    """Letter case, and the choice of space, hyphen or underscore, make no difference."""
    return "_".join(
        word.lower().replace("color", "colour").replace("-", " ").replace("_", " ").split()
    )


def read_value(name: str, key: Key, value: object) -> object:
    """A value as its writer meant it, or `BadValue` naming the key."""
    text = str(value).strip()
    if isinstance(value, bool):
        text = text.lower()
    elif isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 20:
        text = f"{value:f}"  # 1e3 is 1000, and 1.000 keeps the zeros that make it ambiguous.
    if key.allowed is str and not isinstance(value, dict | list):
        return clean_name(text)
    if key.allowed is bool and text.lower() in _TRUTHS:
        return _TRUTHS[text.lower()]
    if (
        isinstance(key.allowed, range)
        and (number := _whole(text)) is not None
        and number in key.allowed
    ):
        return number
    for word in key.allowed if isinstance(key.allowed, tuple) else ():
        if spelling(word) == spelling(text):
            return word
    raise BadValue(f"{name} cannot be {quoted(text)}: use {key.choices}.")


def _whole(text: str) -> int | None:
    if text.endswith(".000"):  # A thousand to some people, and one to others.
        return None
    try:
        amount = parse_chips(text)
    except BadValue:
        return None
    return None if amount % CHIP else amount // CHIP
