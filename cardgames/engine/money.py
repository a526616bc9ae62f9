"""Chips. Every amount is a whole number of hundredths of a chip, never a float."""

CHIP = 100


def chips(hundredths: int, signed: bool = False) -> str:
    """Write an amount as "1,250" or "8.40"; `signed` adds a plus to a gain."""
    whole, part = divmod(abs(hundredths), CHIP)
    sign = "-" if hundredths < 0 else "+" if signed and hundredths else ""
    return f"{sign}{whole:,}.{part:02}" if part else f"{sign}{whole:,}"
