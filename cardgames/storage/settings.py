"""The settings that belong to no game, and reading any setting's value."""

from decimal import Decimal
from typing import Any

from cardgames.engine.errors import BadValue, quoted
from cardgames.table.common_options import DELAY
from cardgames.table.entry import Games
from cardgames.table.names import DEFAULT_NAME, clean_name
from cardgames.table.options import Option, Options

NAME = Option("name", DEFAULT_NAME, clean_name, "The first player's name.", setting="name")
THEME = Option(
    "theme",
    "dark",
    ("dark", "light", "high-contrast"),
    "The colours of every screen.",
    "Theme",
    setting="theme",
)
CARD_STYLE = Option(
    "card_style",
    "two-colour",
    ("two-colour", "four-colour", "letters"),
    "How the suits are drawn.",
    "Cards",
    setting="card_style",
)
MOTION = Option("motion", True, bool, "Short animations.", "Animations", setting="motion")


def every_setting(games: Games) -> Options:
    """Those that new players take from the first follow the first's name."""
    own = [option for option in games.settings if isinstance(option, Option) and option.inherited]
    rest = [option for option in games.settings if option not in own]
    return (NAME, *own, DELAY, THEME, CARD_STYLE, MOTION, *rest)


def read_value(option: Option[Any], value: object) -> object:
    """A value from the file as its writer meant it, or `BadValue` naming the key."""
    key, text = option.setting.rpartition(".")[2], str(value)
    if isinstance(value, bool):
        text = text.lower()
    elif isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 20:
        text = f"{value:f}"  # 1e3 is 1000, and 1.000 keeps the zeros that make it ambiguous.
    elif isinstance(value, dict | list):
        raise BadValue(f"{key} cannot be {quoted(text)}: use {option.in_words}.")
    return option.read(text, key)
