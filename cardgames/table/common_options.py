"""The options that most games have."""

from cardgames.engine.cards import Card, parse_cards
from cardgames.table.clock import DEFAULT_DELAY_MS, LONGEST_DELAY_MS
from cardgames.table.names import read_names
from cardgames.table.options import Option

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
    lenient=True,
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
    lenient=True,
)

SEATS = "seats"
"""The name of the option that the host's form asks along with the game."""


def seats_option(fewest: int, most: int, usual: int = 2, lenient: bool = False) -> Option[int]:
    allowed = range(fewest, most + 1)
    return Option(SEATS, usual, allowed, "The number of seats.", "Seats", lenient=lenient)
