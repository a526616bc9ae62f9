"""The screens' speed in a real pseudo-terminal, beside a bare Textual app. Linux only.

Each app starts with an empty `CARDGAMES_HOME`. Output is timestamped as it is read and only
later given to an emulator, so no terminal's time is counted. The bare app is one `Static` that
changes its text on each key, and its samples alternate with the game's.

A key is timed until its card is both on the felt and named in the messages. The computer's
lateness runs from the frame with the match to the frame with its snap, less its reaction. That
is mostly drawing, and changes no result, since races are judged by timestamps.
"""

import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import players
from benchmarks.checkouts import HERE, add_against
from benchmarks.report import Row, Target, command_line, p99, report
from benchmarks.timed_terminal import Size, TimedTerminal
from benchmarks.usage import cpu_seconds, resident_kib
from cardgames import Card
from tests.support.terminal import CARDGAMES

STARTS = 21
TWISTS = 150
TURNS = 125
SNAP_GAMES = 5
SOLITAIRE_MOVES = 60
IDLE_SECONDS = 10
ROUNDS = 1000
SIZES = {"80x24": (80, 24), "140x45": (140, 45), "200x55": (200, 55)}
KEY_TO_CARD = {(80, 24): 1.5, (140, 45): 2.5, (200, 55): 2.5}
"""The most that a key may take at each size, as a multiple of the bare app's time."""


def start(size: Size) -> Iterator[Row]:
    apps = [(CARDGAMES, players.WELCOME), (players.BARE, players.BARE_READY)]
    pairs = [[players.start_ms(app, size, ready) for app, ready in apps] for _ in range(STARTS + 1)]
    # The first pair only fills the bytecode and disk caches.
    ours, bare = map(median, zip(*pairs[1:], strict=True))
    measure = f"Start to welcome screen, median of {STARTS}"
    yield Row(measure, ours, "ms", bare, Target(1.25, of_ratio=True))


def blackjack(size: Size) -> Iterator[Row]:
    with players.blackjack_table(size) as table, players.bare_app(size) as bare:
        pairs = [(players.twist_ms(table), players.bare_key_ms(bare)) for _ in range(TWISTS)]
    yield from _key_rows("Blackjack", *zip(*pairs, strict=True), KEY_TO_CARD[size])


def eights(size: Size) -> Iterator[Row]:
    with players.eights_table(size) as table, players.bare_app(size) as bare:
        pairs = [(players.eights_ms(table), players.bare_key_ms(bare)) for _ in range(TURNS)]
    yield from _key_rows("Crazy Eights", *zip(*pairs, strict=True), KEY_TO_CARD[size])


def hearts(size: Size) -> Iterator[Row]:
    with players.hearts_table(size) as table, players.bare_app(size) as bare:
        pairs = [(players.hearts_ms(table), players.bare_key_ms(bare)) for _ in range(TURNS)]
    yield from _key_rows("Hearts", *zip(*pairs, strict=True), KEY_TO_CARD[size])


def klondike(size: Size) -> Iterator[Row]:
    return _solitaire(size, "Klondike", "3", "2D")


def freecell(size: Size) -> Iterator[Row]:
    return _solitaire(size, "FreeCell", "7", "8C")


def _solitaire(size: Size, game: str, key: str, code: str) -> Iterator[Row]:
    with players.solitaire_table(size, game.lower()) as table, players.bare_app(size) as bare:
        move = partial(players.solitaire_ms, table, key, Card.parse(code))
        pairs = [(move(), players.bare_key_ms(bare)) for _ in range(SOLITAIRE_MOVES)]
    yield from _key_rows(game, *zip(*pairs, strict=True), KEY_TO_CARD[size])


def slapjack(size: Size) -> Iterator[Row]:
    """A deck has too few Jacks to time races by."""
    pairs = []
    with players.bare_app(size) as bare:
        for _ in range(SNAP_GAMES):
            with players.snap_table(size, game="slapjack") as table:
                pairs += [(ms, players.bare_key_ms(bare)) for ms in players.place_cards(table)]
    yield from _key_rows("Slapjack", *zip(*pairs, strict=True), KEY_TO_CARD[size])


def snap(size: Size) -> Iterator[Row]:
    return _races(size, "snap")


def ratscrew(size: Size) -> Iterator[Row]:
    """It shows three cards, where Snap shows two and Slapjack one."""
    return _races(size, "ratscrew")


def _races(size: Size, game: str) -> Iterator[Row]:
    samples = []
    with players.bare_app(size) as bare:
        for _ in range(SNAP_GAMES):
            with players.snap_table(size, game=game) as table:
                samples += [(*ms, players.bare_key_ms(bare)) for ms in players.lose_races(table)]
    keys, snaps, bare_keys = zip(*samples, strict=True)
    yield from _key_rows(game.title(), keys, bare_keys, KEY_TO_CARD[size])
    errors = [abs(ms - players.REACTION_MS) for ms in snaps]
    yield Row(f"Computer's snap off its time, median of {len(errors)}", median(errors), "ms")
    yield Row("Computer's snap off its time, p99", p99(errors), "ms")


def _key_rows(
    game: str, ours: Sequence[float], baseline: Sequence[float], most: float | None = None
) -> Iterator[Row]:
    target = Target(most, of_ratio=True) if most else None
    name = f"{game} key to card"
    yield Row(f"{name}, median of {len(ours)}", median(ours), "ms", median(baseline), target)
    yield Row(f"{name}, p99", p99(ours), "ms", p99(baseline), Target(20))


def idle(size: Size) -> Iterator[Row]:
    with (
        players.blackjack_table(size) as blackjack,
        players.hearts_table(size) as hearts,
        players.snap_table(size) as snap,
        players.bare_app(size) as bare,
    ):
        *ours, baseline = _cpu_percents([blackjack, hearts, snap, bare])
    for game, percent in zip(("Blackjack", "Hearts", "Snap"), ours, strict=True):
        yield Row(f"{game} idle CPU over {IDLE_SECONDS} s", percent, "%", baseline, Target(1))


def _cpu_percents(apps: Sequence[TimedTerminal]) -> list[float]:
    before, began = [cpu_seconds(_live_pid(app)) for app in apps], time.perf_counter()
    while (elapsed := time.perf_counter() - began) < IDLE_SECONDS:
        time.sleep(0.05)
        for app in apps:
            # An app blocked on a full terminal would look idle.
            app.catch_up()
    return [
        (cpu_seconds(_live_pid(a)) - b) / elapsed * 100 for a, b in zip(apps, before, strict=True)
    ]


def memory(size: Size) -> Iterator[Row]:
    resident = {}
    with players.blackjack_table(size, "--delay-ms", "0") as table:
        for number in range(1, ROUNDS + 1):
            players.play_round(table, number)
            resident[number] = resident_kib(_live_pid(table)) / 1024
    half = ROUNDS // 2
    for number in (1, half, ROUNDS):
        yield Row(f"Memory after Blackjack round {number:,}", resident[number], "MiB")
    # The first half is left out, to give caches time to fill.
    growth = resident[ROUNDS] - resident[half]
    yield Row(f"Memory growth, rounds {half} to {ROUNDS:,}", growth, "MiB", target=Target(1))


def _live_pid(app: TimedTerminal) -> int:
    if app.process.poll() is not None:
        raise RuntimeError(f"The app has exited:\n{app.text}")
    return app.process.pid


def start_against(size: Size, other: Path) -> Iterator[Row]:
    apps = [players.app_in(HERE), players.app_in(other)]
    pairs = [
        [players.start_ms(app, size, players.WELCOME) for app in apps] for _ in range(STARTS + 1)
    ]
    ours, theirs = map(median, zip(*pairs[1:], strict=True))
    yield Row(f"Start to welcome screen, median of {STARTS}", ours, "ms", theirs)


def blackjack_against(size: Size, other: Path) -> Iterator[Row]:
    with (
        players.blackjack_table(size) as ours,
        players.blackjack_table(size, checkout=other) as theirs,
    ):
        pairs = [(players.twist_ms(ours), players.twist_ms(theirs)) for _ in range(TWISTS)]
    yield from _key_rows("Blackjack", *zip(*pairs, strict=True))


def snap_against(size: Size, other: Path) -> Iterator[Row]:
    """A game each in turn, since the computer plays on at a table that is left waiting."""
    ours, theirs = [], []
    for _ in range(SNAP_GAMES):
        for checkout, keys in ((HERE, ours), (other, theirs)):
            with players.snap_table(size, checkout) as table:
                keys.extend(key for key, _ in players.lose_races(table))
    yield from _key_rows("Snap", ours, theirs)


AGAINST = {"start": start_against, "blackjack": blackjack_against, "snap": snap_against}
_GAMES = (blackjack, eights, hearts, snap, slapjack, ratscrew, klondike, freecell)
MEASURES = {each.__name__: each for each in (start, *_GAMES, idle, memory)}


def main() -> int:
    parser = command_line(__doc__, MEASURES)
    parser.add_argument("--size", choices=SIZES, default="80x24", help="the terminal's size")
    add_against(parser)
    options = parser.parse_args()
    measures = MEASURES
    if options.against:
        measures = {name: partial(each, other=options.against) for name, each in AGAINST.items()}
    if set(options.only or ()) - measures.keys():
        parser.error(f"--against measures only these: {', '.join(AGAINST)}")
    chosen = [measures[name] for name in options.only or measures]
    return report((row for measure in chosen for row in measure(SIZES[options.size])), "textual")


if __name__ == "__main__":
    sys.exit(main())
