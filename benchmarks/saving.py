"""What a long history and saving cost the app, in a real pseudo-terminal. Linux only.

The history has 100,000 Casino rounds that the engine played. The baseline is a history with no
rounds, or for a key the same cards with saving turned off, in alternation. About half of an
export's time goes on playing each round through, which finds its cards and any damage.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache, partial
from pathlib import Path
from statistics import median
from subprocess import PIPE

from benchmarks.checkouts import HERE, add_against
from benchmarks.report import Row, Target, command_line, p99, report
from benchmarks.timed_terminal import TimedTerminal, launch
from benchmarks.usage import cpu_seconds, resident_kib
from cardgames.engine.money import CHIP
from cardgames.games import GAMES
from cardgames.games.blackjack.rules.casino import Stake
from cardgames.games.blackjack.rules.events import Move, Variant
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.table import Dealer
from cardgames.games.blackjack.view import BlackjackSetup
from cardgames.storage.history import FIRST_BANKROLL, History, Profile, Result
from cardgames.storage.local import result_of
from cardgames.storage.past import newest_first
from cardgames.table.clock import Clock
from cardgames.table.deals import Deals
from cardgames.table.messages import StoredGame
from tests.support.terminal import CARDGAMES

ROUNDS = 100_000
STARTS = 15
OPENINGS = 7
HITS = 150
SIZE = (80, 24)
_PLAYER = Profile("", "Player")
_WELCOME = r"Ratscrew[\s\S]*q Quit"
_CASINO = ["blackjack", "--table", "casino", "--bet", "1", "--delay-ms", "0"]


def _history(home: Path) -> closing[History]:
    return closing(History(home / "history.sqlite3"))


@cache
def _home(scratch: Path, rounds: int) -> Path:
    """A home whose history has this many Casino rounds."""
    home = scratch / str(rounds)
    with _history(home) as history:
        history.save_profile(_PLAYER)
        for number, change in enumerate(_career(rounds)):
            history.add(_PLAYER, change)
            if number % 1000 == 0:
                history.commit()
        history.commit()
        if (stored := len(newest_first(history, _PLAYER.key))) != rounds:
            raise RuntimeError(f"{stored} rounds were stored, not {rounds}. {history.problem}")
    os.sync()  # Or the disk would still be busy with it during the timings.
    return home


def _career(rounds: int) -> Iterator[Result | int]:
    """Results, and the chips given whenever the player is broke."""
    dealer = Dealer(BlackjackSetup(Variant.CASINO, HouseRules()), Deals(seed=1), Clock())
    game, kind = GAMES["blackjack"].game, GAMES.record_kind("casino")
    bankroll = FIRST_BANKROLL
    for _ in range(rounds):
        if bankroll < CHIP:
            yield FIRST_BANKROLL - bankroll
            bankroll = FIRST_BANKROLL
        gain = _play(dealer, bankroll)
        bankroll += gain
        yield result_of(game, kind, StoredGame(1, [_PLAYER.name], dealer.record), gain, False)


def _play(dealer: Dealer, bankroll: int) -> int:
    if dealer.must_shuffle:
        dealer.shuffle()
    dealer.deal([Stake(1, CHIP, bankroll)])
    while not (view := dealer.round.view()).over:
        move = Move.HIT if view.hands[0].total < 17 else Move.STAND
        dealer.play(1, move if move in view.moves else Move.DECLINE)
    return dealer.round.gain(1)


def start(scratch: Path) -> Iterator[Row]:
    homes = [_home(scratch, ROUNDS), _home(scratch, 0)]
    for place, flags, ready in [("welcome", [], _WELCOME), ("Casino", _CASINO, "Your bet")]:
        pairs = [[_start_ms(home, flags, ready) for home in homes] for _ in range(STARTS + 1)]
        # The first pair only fills the bytecode and disk caches.
        full, empty = map(median, zip(*pairs[1:], strict=True))
        measure = f"Start to {place} screen, median of {STARTS}"
        yield Row(measure, full, "ms", empty, Target(1.1, of_ratio=True))


def _start_ms(home: Path, flags: list[str], ready: str) -> float:
    with TimedTerminal([*CARDGAMES, *flags], SIZE, str(home)) as app:
        return (app.arrival(ready) - app.launched_at) * 1000


def statistics(scratch: Path) -> Iterator[Row]:
    sights = {ROUNDS: rf"Casino +{ROUNDS:,} ", 0: "No games yet"}
    pairs = [
        [_statistics_ms(_home(scratch, rounds), sight) for rounds, sight in sights.items()]
        for _ in range(OPENINGS + 1)
    ]
    full, empty = zip(*pairs[1:], strict=True)
    measure = f"Statistics screen, median of {OPENINGS}"
    yield Row(measure, median(full), "ms", median(empty), Target(300))
    yield Row("Statistics screen, slowest", max(full), "ms", max(empty))


def _statistics_ms(home: Path, sight: str) -> float:
    with TimedTerminal(CARDGAMES, SIZE, str(home)) as app:
        app.arrival(_WELCOME)
        pressed = app.strike("i")
        return (app.arrival(rf"{sight}[\s\S]*x Reset") - pressed) * 1000


def keys(scratch: Path) -> Iterator[Row]:
    with _table("saving") as saving, _table("unsaved") as unsaved:
        pairs = [(_hit_ms(saving), _hit_ms(unsaved)) for _ in range(HITS)]
    ours, bare = zip(*pairs, strict=True)
    yield Row(f"Casino key to card, median of {HITS}", median(ours), "ms", median(bare))
    yield Row("Casino key to card, p99", p99(ours), "ms", p99(bare), Target(20))
    added = median(with_it - without for with_it, without in pairs)
    yield Row("Added by saving, median", added, "ms", target=Target(1))


@contextmanager
def _table(mode: str) -> Iterator[TimedTerminal]:
    with launch([sys.executable, "-m", "benchmarks.known_cards", mode, *_CASINO], SIZE) as table:
        table.arrival("Your bet")
        yield table


def _hit_ms(table: TimedTerminal) -> float:
    table.catch_up()
    while "─ Your turn ─" not in (felt := _felt(table.text)):
        table.strike("n" if "Your turn" in felt else "enter")
        table.arrival(lambda text, before=felt: _felt(text) != before)
        table.catch_up()
    pressed = table.strike("h")
    shown = table.arrival(lambda text: _own_cards(text) > _own_cards(felt))
    return (shown - pressed) * 1000


def _felt(screen: str) -> str:
    return "\n".join(screen.split("\n")[:17])


def _own_cards(screen: str) -> int:
    """The corners in the lower half of the felt: each is a card's edge and its rank."""
    return len(re.findall("▐[1-9AJQK]", "\n".join(screen.split("\n")[9:17])))


def export(scratch: Path, against: Path | None = None) -> Iterator[Row]:
    seconds, peak = _export(HERE, _home(scratch, ROUNDS), ROUNDS)
    _, tenth = _export(HERE, _home(scratch, ROUNDS // 10), ROUNDS // 10)
    theirs = _export(against, _their_home(against, scratch), ROUNDS)[0] if against else None
    yield Row(f"Export of {ROUNDS:,} rounds, CPU time", seconds, "s", theirs)
    yield Row("Its peak memory, against a tenth as many", peak, "MiB", tenth, Target(1.1, True))


def _their_home(checkout: Path, scratch: Path) -> Path:
    """It stores the same rounds itself, since it may not read a later release's file."""
    make = "import sys, pathlib, benchmarks.saving as s; s._home(pathlib.Path(sys.argv[1]), {})"
    command = [sys.executable, "-c", make.format(ROUNDS), scratch / "theirs"]
    subprocess.run(command, cwd=checkout, check=True)
    return scratch / "theirs" / str(ROUNDS)


def _export(checkout: Path, home: Path, rounds: int) -> tuple[float, float]:
    """CPU seconds, and the most MiB that were resident."""
    env, lines, peak = os.environ | {"CARDGAMES_HOME": str(home)}, 0, 0.0
    with subprocess.Popen([*CARDGAMES, "export"], cwd=checkout, env=env, stdout=PIPE) as process:
        while chunk := process.stdout.read(65536):
            lines += chunk.count(b"\n")
            peak = max(peak, resident_kib(process.pid))
        seconds = cpu_seconds(process.pid)
    if process.returncode or lines != rounds + 1:
        raise RuntimeError(f"{checkout} exported {lines} lines, with status {process.returncode}.")
    return seconds, peak / 1024


MEASURES = {measure.__name__: measure for measure in (start, statistics, keys, export)}


def main() -> int:
    add_against(parser := command_line(__doc__, MEASURES))
    options = parser.parse_args()
    chosen = options.only or MEASURES
    measures = MEASURES | {"export": partial(export, against=options.against)}
    with tempfile.TemporaryDirectory() as scratch:
        return report((row for name in chosen for row in measures[name](Path(scratch))), "textual")


if __name__ == "__main__":
    sys.exit(main())
