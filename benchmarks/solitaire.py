"""The solitaire solvers' reach, and the wait for a deal that can be won, in CPU time."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from statistics import median
from time import process_time

from benchmarks.report import Row, Target, command_line, p99, report
from cardgames.engine.cards import codes
from cardgames.games import GAMES
from cardgames.games.solitaire import rules
from cardgames.games.solitaire.solver import Solution, Verdict, solve
from cardgames.table.contract import LocalPlayer
from cardgames.table.deals import Deals
from cardgames.table.options import Choices
from tests.support.clock import ManualClock
from tests.support.layouts import after, dealt, rows


def _timed(layout: rules.Layout, seconds: float) -> tuple[Solution, float]:
    """It fails if the rules refuse the solution."""
    began = process_time()
    solution = solve(layout, should_stop=lambda: process_time() - began > seconds)
    took = process_time() - began
    assert after(layout, solution.moves).is_won == (solution.verdict is Verdict.WINNABLE)
    return solution, took


def klondike() -> Iterator[Row]:
    for draw in "13":
        deals = [row for row in rows("klondike_deals.csv") if row["draw"] == draw]
        pairs = [(_timed(dealt(row), 1)[0].verdict, row["verdict"]) for row in deals]
        unknown = 100 * sum(ours is Verdict.UNKNOWN for ours, _ in pairs) / len(deals)
        wrong = sum({*pair} == {"winnable", "lost"} for pair in pairs)
        yield Row(f"Draw {draw}: unknown after 1 s", unknown, "%", target=Target(8))
        yield Row(f"Draw {draw}: verdicts against Solvitaire's", wrong, "deals", target=Target(0))


def _fc_solve_moves(layout: rules.Layout) -> int:
    """A deal that it has not won within the limit counts as no moves, which is in its favour."""
    board = "".join(codes(column) + "\n" for column in layout.columns)
    command = ["fc-solve", "-m", "--max-iters", "50000"]
    text = subprocess.run(command, input=board, capture_output=True, text=True).stdout
    return len(re.findall(r"^Move ", text, re.MULTILINE))


def freecell() -> Iterator[Row]:
    deals = [rules.freecell(rules.numbered_deal(number)) for number in range(1, 1001)]
    results = [_timed(deal, 1) for deal in deals]
    lengths = [len(found.moves) for found, took in results if found.moves and took <= 1]
    every = Target(len(deals), at_least=True)
    yield Row("FreeCell 1 to 1,000: won in 1 s", len(lengths), "deals", target=every)
    yield Row("A solution's length, median", median(lengths), "moves", target=Target(99))
    if shutil.which("fc-solve"):
        rival, fewer = median(map(_fc_solve_moves, deals)), Target(0.99, of_ratio=True)
        yield Row("The same, against fc-solve", median(lengths), "moves", rival, fewer)
    solution, took = _timed(rules.freecell(rules.numbered_deal(11982)), 30)
    assert solution.verdict is Verdict.LOST
    yield Row("Deal 11982 shown to be lost", took, "s", target=Target(5))


def _wait_ms(name: str, choices: Choices, number: int) -> float:
    """From sitting down to the first view. The frame then takes as long for any deal."""
    game, player = GAMES[name].game, LocalPlayer(name, choices, lambda _: [])
    setup = game.setup(name, choices, hosted=False)
    table = game.local_table(setup, Deals(1000 * number), ManualClock(), player)
    began = process_time()
    table.sit("Player")
    return 1000 * (process_time() - began)


def dealing() -> Iterator[Row]:
    for name, draw in (("klondike", 1), ("klondike", 3), ("freecell", 1)):
        winnable, shuffled = (
            p99([_wait_ms(name, Choices({"deal": deal, "draw": draw}), n) for n in range(1, 301)])
            for deal in ("winnable", "any")
        )
        measure = f"{GAMES[name].title}{' 3' if draw > 1 else ''}: a winnable deal's extra, p99"
        yield Row(measure, winnable - shuffled, "ms", target=Target(150))


MEASURES = {measure.__name__: measure for measure in (klondike, freecell, dealing)}


def main() -> int:
    chosen = command_line(__doc__, MEASURES).parse_args().only or MEASURES
    return report(row for name in chosen for row in MEASURES[name]())


if __name__ == "__main__":
    sys.exit(main())
