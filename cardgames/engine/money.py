"""Chips. Every amount is a whole number of hundredths of a chip, never a float."""

import re

from cardgames.engine.errors import BadValue, quoted

CHIP = 100
FRESH_BANKROLL = 1000
"""In whole chips."""
_AMOUNT = re.compile(r"([-+]?)(\d{0,13}|\d{1,3}(?:,\d{3}){1,4})(?:\.(\d{0,2})0*)?")


def parse_chips(typed: str) -> int:
    """Read an amount such as "25", "1,000" or "8.40"."""
    found = _AMOUNT.fullmatch(typed.strip())
    if not found or not (found[2] or found[3]):
        raise BadValue(f"{quoted(typed)} is not a number of chips.")
    size = int(found[2].replace(",", "") or 0) * CHIP + int((found[3] or "").ljust(2, "0"))
    return -size if found[1] == "-" else size


def as_number(hundredths: int) -> float:
    """For JSON alone: the nearest float prints as the exact amount."""
    return hundredths / CHIP


def chips(hundredths: int, signed: bool = False) -> str:
    """Write an amount as "1,250" or "8.40"; `signed` adds a plus to a gain."""
    whole, part = divmod(abs(hundredths), CHIP)
    sign = "-" if hundredths < 0 else "+" if signed and hundredths else ""
    return f"{sign}{whole:,}.{part:02}" if part else f"{sign}{whole:,}"
