"""Indices as a table of words."""

from cardgames.games.blackjack.coach.strategy import Index, Indices
from cardgames.games.blackjack.coach.values import ACE, letter

HEADINGS = ("Hand", "Upcard", "Index", "At or above", "Below")
Row = tuple[str, str, str, str, str]


def index_rows(indices: Indices) -> list[Row]:
    """Under `HEADINGS`: insurance, and then the plays in their own order."""
    plays = [play_row(row, upcard, index) for (row, upcard, _), index in indices.plays.items()]
    return [insurance_row(indices.insurance), *plays]


def insurance_row(start: int) -> Row:
    return "Insurance", letter(ACE), _signed(start), "insure", "decline"


def play_row(row: str, upcard: int, index: Index) -> Row:
    kind, which = row[0], row[1:]
    hand = {"H": f"Hard {which}", "S": f"Soft {which}", "P": f"Pair {which},{which}"}[kind]
    return hand, letter(upcard), _signed(index.start), index.move.value, index.otherwise.value


def _signed(count: int) -> str:
    return f"{count:+}" if count else "0"
