"""Indices as a table of words."""

from cardgames.games.blackjack.coach.indices.plays import LEARNT, USUAL_SPREAD, Found
from cardgames.games.blackjack.coach.strategy import Index, Indices
from cardgames.games.blackjack.coach.values import ACE, letter
from cardgames.games.blackjack.rules.systems import System

HEADINGS = ("Hand", "Upcard", "Index", "At or above", "Below")
Row = tuple[str, str, str, str, str]
_COLUMNS = "{:>3}  {:<10} {:<6} {:>5}  {:<12} {:<10} {:>7}"


def index_rows(indices: Indices) -> list[Row]:
    """Under `HEADINGS`: insurance, and then the plays in their own order."""
    plays = [play_row(row, upcard, index) for (row, upcard, _), index in indices.plays.items()]
    return [insurance_row(indices.insurance), *plays]


def listing(found: Found, system: System) -> list[str]:
    """Every play, numbered from the one that is worth most."""
    rows = [(found.insurance_worth, insurance_row(found.insurance))]
    rows += [(play.worth, play_row(play.row, play.upcard, play.rule)) for play in found.plays]
    rows.sort(key=lambda row: -row[0])
    lines = [_COLUMNS.format(n, *row, f"{worth:.4f}") for n, (worth, row) in enumerate(rows, 1)]
    return [
        _COLUMNS.format("", *HEADINGS, "Worth"),
        *lines,
        f"An index is a {'true' if system.has_true_count else 'running'} count in {system.title}. "
        "Consider surrender, then a split, then the rest.",
        f"Worth: the gain over the chart, in least bets per 100 rounds, betting 1-{USUAL_SPREAD}.",
        f"--strategy own plays by insurance and the best {LEARNT - 1} others.",
    ]


def insurance_row(start: int) -> Row:
    return "Insurance", letter(ACE), _signed(start), "insure", "decline"


def play_row(row: str, upcard: int, index: Index) -> Row:
    kind, which = row[0], row[1:]
    hand = {"H": f"Hard {which}", "S": f"Soft {which}", "P": f"Pair {which},{which}"}[kind]
    return hand, letter(upcard), _signed(index.start), index.move.value, index.otherwise.value


def _signed(count: int) -> str:
    return f"{count:+}" if count else "0"
