"""People's names, and other text from outside, made safe to show."""

import unicodedata
from collections.abc import Iterable

from cardgames.engine.errors import BadValue

LONGEST_NAME = 16
DEFAULT_NAME = "Player"
_RESERVED = ("dealer", "computer", "you")


def harmless(text: str, limit: int = 300) -> str:
    """One line with no control characters, nor the selectors that change a glyph's width."""
    spaced = " ".join(unicodedata.normalize("NFC", text[: 4 * limit]).split())
    kept = (c for c in spaced if c.isprintable() and not "\ufe00" <= c <= "\ufe0f")
    return "".join(kept).strip()[:limit]


def clean_name(typed: str) -> str:
    name = harmless(typed)
    if len(name) > LONGEST_NAME:
        raise BadValue(f"A name may have at most {LONGEST_NAME} characters.")
    return name or DEFAULT_NAME


def unique_name(name: str, others: Iterable[str]) -> str:
    """Number a name that could be mistaken for someone else at the table."""
    taken = {*_RESERVED, *(other.casefold() for other in others)}
    candidate, number = name, 1
    while candidate.casefold() in taken:
        number += 1
        candidate = f"{name[: LONGEST_NAME - 2]} {number}"
    return candidate
