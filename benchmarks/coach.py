"""The coach's speed: its worst hand, the house edge, and the simulator on one core.

Each figure is the median of at least three fresh processes. A hand's baseline is memoised
recursion in plain Python, which must agree to 1e-9. The engine's is blackjack21, which is
installed in a temporary folder.
"""

import json
import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from itertools import product
from pathlib import Path
from statistics import median
from typing import TypeVar

from benchmarks.checkouts import HERE, add_against
from benchmarks.report import Row, Target, command_line, report
from cardgames.games.blackjack.coach.advice import ACE, VALUES, shoe_without, spot_for, total_of
from cardgames.games.blackjack.rules.events import Move
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.round import add_points

T = TypeVar("T")
State = tuple[int, bool]
"""A total, and whether it is soft."""
RUNS = 3
LAUNCHES = 7
WARM_CALLS = 15
ROUNDS = 100_000
RIVAL = "blackjack21==5.0.0"
RULES, HAND, UPCARD = HouseRules(decks=6), (ACE, ACE), 2


def hand(scratch: Path) -> Iterator[Row]:
    """Recursion prices standing, hitting and doubling, so the target is on those three moves."""
    runs = [_in_new_process(_hand_ms) for _ in range(RUNS)]
    loading, cold, warm, same, plain = map(median, zip(*runs, strict=True))
    yield Row("A,A against a 2: plain recursion, no split", plain, "ms")
    yield Row("The coach, no split, warm", same, "ms")
    yield Row("The coach, every move, warm", warm, "ms")
    yield Row("The coach, every move, cold", cold, "ms")
    yield Row("Loading NumPy and the coach, once", loading, "ms")
    target, baseline = Target(60, of_ratio=True, at_least=True), 60_000 / plain
    yield Row("Answers, no split, warm", 60_000 / same, "/min", baseline, target)
    yield Row("Answers, every move, warm", 60_000 / warm, "/min", baseline)
    yield Row("Answers, every move, cold", 60_000 / cold, "/min", baseline)


def _hand_ms() -> tuple[float, ...]:
    """Cold is the first call, which also lists the dealer's final hands. No answer is cached."""
    began = time.perf_counter()
    from cardgames.games.blackjack.coach.exact.odds import odds

    loading = (time.perf_counter() - began) * 1000
    spot = spot_for(RULES, HAND, UPCARD)
    cold, found = _timed(partial(odds, spot))
    plain, expected = _timed(_Recursion().values)
    if any(abs(found.values[move] - value) > 1e-9 for move, value in expected.items()):
        raise RuntimeError(f"The coach gives {found.values}, but recursion gives {expected}.")
    warm, same = (
        median(_timed(partial(odds, asked))[0] for _ in range(WARM_CALLS))
        for asked in (spot, replace(spot, moves=tuple(expected)))
    )
    return loading, cold, warm, same, plain


class _Recursion:
    """Memoised, with one shoe changed in place and the rules in a table.

    tests/support/recursion.py is written to be obvious, and is so much slower that it would
    flatter the coach. `drawn` is a set of cards, as a number with five bits for each value.
    """

    def __init__(self) -> None:
        self._shoe = list(shoe_without(RULES, [*HAND, UPCARD]))
        self._after = {
            state: [
                (n, 32**n, new := add_points(*state, value), RULES.dealer_draws(*new))
                for n, value in enumerate(VALUES)
            ]
            for state in product(range(22), (False, True))
        }
        self._stand, self._best = cache(self._work_out_stand), cache(self._work_out_best)

    def values(self) -> dict[Move, float]:
        held = total_of(HAND)
        return {
            Move.STAND: self._stand(held, 0),
            Move.HIT: self._take(held, 0, self._best),
            Move.DOUBLE: 2 * self._take(held, 0, self._stand),
        }

    def _work_out_stand(self, state: State, drawn: int) -> float:
        return self._dealer(state[0], total_of([UPCARD]), 0, {})

    def _work_out_best(self, state: State, drawn: int) -> float:
        stood = self._stand(state, drawn)
        return stood if state[0] == 21 else max(stood, self._take(state, drawn, self._best))

    def _take(self, state: State, drawn: int, then: Callable[[State, int], float]) -> float:
        shoe, gain = self._shoe, 0.0
        for n, bit, new, _ in self._after[state]:
            if count := shoe[n]:
                shoe[n] -= 1
                gain += count * (-1 if new[0] > 21 else then(new, drawn + bit))
                shoe[n] += 1
        return gain / sum(shoe)

    def _dealer(self, mine: int, state: State, drawn: int, known: dict[int, float]) -> float:
        shoe, gain = self._shoe, 0.0
        for n, bit, new, draws in self._after[state]:
            count = shoe[n]
            if not draws:
                gain += count * (1 if new[0] > 21 or new[0] < mine else -(new[0] > mine))
            elif drawn + bit in known:
                gain += count * known[drawn + bit]
            elif count:
                shoe[n] -= 1
                gain += count * self._dealer(mine, new, drawn + bit, known)
                shoe[n] += 1
        known[drawn] = gain / sum(shoe)
        return known[drawn]


def edge(scratch: Path, other: Path | None = None) -> Iterator[Row]:
    """The whole command's CPU time: cold, beside `other`'s if given, then asked again."""
    for command, most_hands in product(("edge", "chart"), (2, 4)):
        words = (command, "--decks=6", f"--max-hands={most_hands}")
        name = f"{command}, {'resplits to 4 hands' if most_hands > 2 else 'no resplits'}"
        runs = [partial(_cold_ms, scratch, each, words) for each in (HERE, other) if each]
        if other:
            ours, theirs = _in_turns(runs)
            yield Row(f"{name}, cold", ours, "ms", theirs, Target(1 / 2.5, of_ratio=True))
        else:
            yield Row(f"{name}, cold", _in_turns(runs)[0], "ms")
    for command in ("edge", "chart"):
        asked = [(command,), ("--version",)]
        again, start = _in_turns([partial(_cpu_ms, scratch / "home", HERE, each) for each in asked])
        yield Row(f"{command} asked again, against --version", again, "ms", start)


def _in_turns(runs: list[Callable[[], float]]) -> list[float]:
    """The median of each, after one turn that writes the bytecode and fills any cache."""
    turns = [[run() for run in runs] for _ in range(LAUNCHES + 1)]
    return [median(each) for each in zip(*turns[1:], strict=True)]


def _cold_ms(scratch: Path, checkout: Path, words: tuple[str, ...]) -> float:
    return _cpu_ms(Path(tempfile.mkdtemp(dir=scratch)), checkout, words)


def _cpu_ms(home: Path, checkout: Path, words: tuple[str, ...]) -> float:
    command, env = [sys.executable, "-m", "cardgames", *words], {"CARDGAMES_HOME": str(home)}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.check_output(command, cwd=checkout, env=os.environ | env)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) * 1000


def simulate(scratch: Path) -> Iterator[Row]:
    """The two take turns, so that a busy machine slows both. Neither's set-up is timed."""
    folder = str(scratch / "rival")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--no-deps", "--target", folder, RIVAL], check=True)
    ours = partial(_command, scratch, "simulate", f"--rounds={ROUNDS}", "--jobs=1", "--seed=1")
    pairs = [
        (ours()["rounds_per_second"], _in_new_process(partial(_rival_rounds_a_second, folder)))
        for _ in range(RUNS)
    ]
    figure, baseline = map(median, zip(*pairs, strict=True))
    target = Target(0.6, of_ratio=True, at_least=True)
    yield Row("Rounds on one core, against blackjack21", figure, "/s", baseline, target)


def _rival_rounds_a_second(folder: str) -> float:
    """One player who hits to 17, at six decks shuffled when three quarters are dealt."""
    sys.path.insert(0, folder)
    from blackjack21 import DEFAULT_SUITS, Deck, Table, shoe_reset_hook

    deck = Deck(DEFAULT_SUITS, count=6)
    table = Table([("Player", 1)], deck, on_round_reset=shoe_reset_hook(deck, 0.75))
    began = time.perf_counter()
    for _ in range(ROUNDS):
        table.start_game()
        while (held := table.current_hand) is not None:
            if held.total < 17:
                table.hit()
            else:
                table.stand()
    return ROUNDS / (time.perf_counter() - began)


def _command(scratch: Path, *words: str) -> dict[str, float]:
    command = [sys.executable, "-m", "cardgames", *words, "--decks=6", "--json"]
    env = os.environ | {"CARDGAMES_HOME": str(scratch / "home")}
    return json.loads(subprocess.check_output(command, env=env))


def _timed(job: Callable[[], T]) -> tuple[float, T]:
    began = time.perf_counter()
    result = job()
    return (time.perf_counter() - began) * 1000, result


def _in_new_process(job: Callable[[], T]) -> T:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(job).result()


MEASURES = {measure.__name__: measure for measure in (hand, edge, simulate)}


def main() -> int:
    parser = command_line(__doc__, MEASURES)
    add_against(parser)
    options = parser.parse_args()
    measures = {"edge": partial(edge, other=options.against)} if options.against else MEASURES
    if set(options.only or ()) - measures.keys():
        parser.error("--against measures only the edge")
    chosen = options.only or measures
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command sets it.
    with tempfile.TemporaryDirectory() as scratch:
        # An installed copy has its bytecode. Without it, each launch would compile NumPy anew.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(scratch, "bytecode"))
        _command(Path(scratch), "odds", "--player=T6", "--dealer=T")
        return report((row for name in chosen for row in measures[name](Path(scratch))), "numpy")


if __name__ == "__main__":
    sys.exit(main())
