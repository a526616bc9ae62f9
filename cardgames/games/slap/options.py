"""The slap games' options."""

from dataclasses import replace

from cardgames.games.slap.rules.matches import FEWEST_SEATS, MOST_SEATS, SNAP
from cardgames.games.slap.table.computer import ADAPTIVE, SLOWEST_MS, SPEED_NAMES, SPEEDS
from cardgames.table.common_options import seats_option
from cardgames.table.options import Option

SANDWICHES = Option(
    "sandwiches",
    False,
    bool,
    "The top card also matches the third: 8, Q, 8.",
    "Sandwiches",
    {False: "No", True: "Yes: 8, Q, 8 is a match"},
)
BOTH, DOUBLES, SANDWICHES_ONLY, NO_SLAPS = "doubles,sandwiches", "doubles", "sandwiches", "none"
SLAPS = Option(
    "slaps",
    BOTH,
    (BOTH, DOUBLES, SANDWICHES_ONLY, NO_SLAPS),
    "What is a match. With none, the game is Beggar-My-Neighbour.",
    "Matches",
    {
        BOTH: "Doubles and sandwiches",
        DOUBLES: "Doubles: 8, 8",
        SANDWICHES_ONLY: "Sandwiches: 8, Q, 8",
        NO_SLAPS: "None: Beggar-My-Neighbour",
    },
)
FIRST_TO = Option(
    "first_to",
    0,
    range(1, 100),
    "The first to N piles wins.",
    "Winner",
    {0: "Last to run out of cards"} | {n: f"First to {n} piles" for n in (3, 5, 10)},
)
HEAD_START = Option(
    "head_start_ms",
    0,
    range(5001),
    "Comes off the time of seat 1, which is on the left.",
    "First seat's head start",
    {0: "None"} | {ms: f"{ms:,} ms" for ms in (100, 200, 300, 500, 750, 1000)},
)
SEATS = seats_option(FEWEST_SEATS, MOST_SEATS)
LOCAL_SEATS = replace(
    SEATS, labels={n: f"{n}: computers take any left over" for n in SEATS.offered} | {2: "2"}
)

SPEED = Option(
    "speed",
    "normal",
    SPEED_NAMES,
    "The computer's speed in a race.",
    "Computer's snap speed",
    {name: f"{name.title()}: about {ms:,} ms" for name, ms in SPEEDS.items()}
    | {ADAPTIVE: "Adaptive: follows your pace"},
    setting="snap_speed",
    personal=True,
    inherited=True,
    suggested=ADAPTIVE,
)
REACTION: Option[int | None] = Option(
    "reaction_ms", None, range(SLOWEST_MS + 1), "An exact reaction instead."
)
COMPUTER, TWO_PLAYERS, DRILL = "computer", "two-players", "drill"
MODE = Option(
    "mode",
    COMPUTER,
    (COMPUTER, TWO_PLAYERS, DRILL),
    "Who plays.",
    "Who plays",
    {
        COMPUTER: "Against the computer",
        TWO_PLAYERS: "Two at this keyboard",
        DRILL: "Reaction drill",
    },
    switches=True,
)
BELL = Option(
    "bell", False, bool, "Ring the terminal's bell on a snap.", "Bell on a snap", setting="bell"
)

ONLINE = "online"


def record_name(game: str, mode: str) -> str:
    """What the history calls a game that was played in a `MODE`, or `ONLINE`. These are stored."""
    if (game, mode) == (SNAP, DRILL):
        return DRILL
    return game + {COMPUTER: "", TWO_PLAYERS: "-two"}.get(mode, f"-{mode}")
