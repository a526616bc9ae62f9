"""Snap, Slapjack and Ratscrew, as the list of games has them, and their options."""

from dataclasses import replace
from functools import partial

from cardgames.table import options
from cardgames.table.entry import GameEntry, NamedRules, Offer, Poster, RecordKind, TableKind

from .matches import FEWEST_SEATS, MOST_SEATS, RATSCREW, SLAPJACK, SNAP

SANDWICHES = options.Option(
    "sandwiches",
    False,
    bool,
    "The top card also matches the third: 8, Q, 8.",
    "Sandwiches",
    {False: "No", True: "Yes: 8, Q, 8 is a match"},
)
BOTH, DOUBLES, SANDWICHES_ONLY, NO_SLAPS = "doubles,sandwiches", "doubles", "sandwiches", "none"
SLAPS = options.Option(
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
FIRST_TO = options.Option(
    "first_to",
    0,
    range(1, 100),
    "Play to a number of piles, in place of the last card.",
    "Winner",
    {0: "Last to run out of cards"} | {n: f"First to {n} piles" for n in (3, 5, 10)},
)
HEAD_START = options.Option(
    "head_start_ms",
    0,
    range(5001),
    "Comes off the left player's time (seat 1's) in each race, to even things up.",
    "First seat's head start",
    {0: "None"} | {ms: f"{ms:,} ms" for ms in (100, 200, 300, 500, 750, 1000)},
)
SEATS = options.seats_option(FEWEST_SEATS, MOST_SEATS)
LOCAL_SEATS = replace(
    SEATS, labels={n: f"{n}: computers take any left over" for n in SEATS.offered} | {2: "2"}
)

SPEEDS = {"relaxed": 2000, "easy": 1200, "normal": 800, "fast": 550, "lightning": 400}
"""The computer's mean reaction, in ms."""
ADAPTIVE = "adaptive"
SPEED = options.Option(
    "speed",
    "normal",
    (*SPEEDS, ADAPTIVE),
    "How quickly the computer reacts to a match.",
    "Computer's speed",
    {name: f"{name.title()}: about {ms:,} ms" for name, ms in SPEEDS.items()}
    | {ADAPTIVE: "Adaptive: follows your pace"},
    setting="snap_speed",
    personal=True,
    inherited=True,
    suggested=ADAPTIVE,
)
REACTION: options.Option[int | None] = options.Option(
    "reaction_ms", None, range(60_001), "An exact reaction instead."
)
COMPUTER, TWO_PLAYERS, DRILL = "computer", "two-players", "drill"
MODE = options.Option(
    "mode",
    COMPUTER,
    (COMPUTER, TWO_PLAYERS, DRILL),
    "Race the computer or a friend, or time twenty matches alone in the drill.",
    "Who plays",
    {
        COMPUTER: "Against the computer",
        TWO_PLAYERS: "Two at this keyboard",
        DRILL: "Reaction drill",
    },
    switches=True,
)
TWO_NAMES = replace(
    options.NAMES,
    help='The left player and then the right, as "Ann, Bo".',
    label="Names",
    example="Player, Friend",
)
BELL = options.Option(
    "bell",
    False,
    bool,
    "Ring the terminal's bell as a race ends.",
    "Bell in a race",
    setting="bell",
)

ONLINE, BEGGAR = "online", "beggar"


def mode_of(choices: options.Choices) -> str:
    """Giving names is as good as asking for two players."""
    return TWO_PLAYERS if choices[TWO_NAMES] and not choices.has(MODE) else choices[MODE]


def needless(game: str, choices: options.Choices) -> options.Options:
    """The rows of the form that make no difference, given the others."""
    mode = mode_of(choices)
    has_races = game != RATSCREW or choices[SLAPS] != NO_SLAPS
    has_computer = mode == COMPUTER or (mode == TWO_PLAYERS and choices[SEATS] > FEWEST_SEATS)
    applies = (
        (TWO_NAMES, mode == TWO_PLAYERS),
        (LOCAL_SEATS, mode != DRILL),
        (SPEED, has_races and has_computer),
        (FIRST_TO, mode != DRILL),
        (
            options.DELAY,
            has_computer or mode == DRILL or game == RATSCREW,
        ),  # It shows a debt's last card.
        (HEAD_START, has_races and mode != DRILL),
    )
    return tuple(option for option, matters in applies if not matters)


def record_name(game: str, mode: str) -> str:
    """What the history calls a game that was played in a `MODE`, or `ONLINE`. These are stored."""
    if (game, mode) == (SNAP, DRILL):
        return DRILL
    return game + {COMPUTER: "", TWO_PLAYERS: "-two"}.get(mode, f"-{mode}")


_BEGGAR = NamedRules(
    "Beggar-My-Neighbour", "m", "Pay for pictures, with no racing", {SLAPS.name: NO_SLAPS}
)
_BEGGAR_RECORDS = (
    RecordKind(BEGGAR, _BEGGAR.title),
    RecordKind(record_name(BEGGAR, TWO_PLAYERS), "Beggar", "two players"),
    RecordKind(record_name(BEGGAR, ONLINE), "Beggar", "online"),
)
_ON_WELCOME = {"j": "l", "r": "w"}
"""There, j joins a table and r reads the rules."""
_PILES = {SNAP: "7S 7H", SLAPJACK: "4C JD", RATSCREW: "8D QS 8C", BEGGAR: "KH 3S 9D"}


def _poster(offer: Offer) -> Poster:
    key, game = _ON_WELCOME.get(offer.key, offer.key), BEGGAR if offer.given else offer.table.name
    picture = f"You: ## | {_PILES[game]} | Computer: ##"
    return Poster(key, [offer], f"{FEWEST_SEATS}-{MOST_SEATS}", picture, game)


def _entry(name: str, key: str, aim: str, matches: options.Options = ()) -> GameEntry:
    title = name.title()
    table = TableKind(
        name,
        title,
        key,
        aim,
        rules=(*matches, FIRST_TO),
        play=(SEATS, SPEED, REACTION, MODE, TWO_NAMES, HEAD_START, BELL, options.DELAY),
        serve=(SEATS, HEAD_START, options.TURN_SECONDS, options.DELAY),
        replay=(SEATS,),
        form=(MODE, TWO_NAMES, LOCAL_SEATS, SPEED, *matches, FIRST_TO, options.DELAY, HEAD_START),
        plain_form=(SPEED,),
        needless=partial(needless, name),
        variants=(_BEGGAR,) if name == RATSCREW else (),
    )
    drill = "Reaction drill" if name == SNAP else f"{title} drill"
    return GameEntry(
        package=__package__,
        name=name,
        title=title,
        about=aim,
        game_class="game:Slap",
        screen="screen:SlapScreen",
        tables=(table,),
        records=(
            RecordKind(name, title),
            RecordKind(record_name(name, TWO_PLAYERS), title, "two players"),
            RecordKind(record_name(name, DRILL), drill, scored=False),
            RecordKind(record_name(name, ONLINE), title, "online"),
            *(_BEGGAR_RECORDS if name == RATSCREW else ()),
        ),
        posters=tuple(map(_poster, table.offers)),
        family=SNAP,
        settings=(SPEED, BELL),
    )


ENTRIES = [
    _entry(SNAP, "s", "Spot the pair before anyone else", (SANDWICHES,)),
    _entry(SLAPJACK, "j", "Slap every Jack before anyone else"),
    _entry(RATSCREW, "r", "Pay for pictures, and slap pairs", (SLAPS,)),
]
