"""The strength of the computers at Hearts, and the time that `strong` takes to choose.

Two seats play against two, and each deal is played twice with the sides changed over.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from benchmarks.report import Row, Target, command_line, report
from cardgames.engine.cards import NEW_DECK, Card, codes
from cardgames.games.hearts.card_sense import beats
from cardgames.games.hearts.computer import choose
from cardgames.games.hearts.rules import QUEEN, Rules, height, start
from cardgames.table.turns.position import SHUFFLE, GameInPlay, TurnRecord

RIVAL = "open_spiel==2.0.2"
PASSINGS = ["left", "right", "across"]
SIMULATIONS, EXPLORATION = 1000, 10.4
ERROR, FEWEST_DEALS = 0.2, 200
"""A match goes on until its standard error is this small."""
FREE_CHANCES = 500
"""To shed the Queen on another's trick, before any point has been taken."""

Player = Callable[[GameInPlay, int], str]


class Computer:
    """Keeps the CPU time of each choice. A card that is forced is no choice."""

    def __init__(self, level: str, seed: int) -> None:
        self.level, self.ms, self._chance = level, [], Random(f"{level} {seed}")

    def __call__(self, game: GameInPlay, seat: int) -> str:
        seen, began = game.seen_by(seat), time.process_time()
        move = choose(seen, self.level, self._chance)
        if len(seen.view.moves) > 1:
            self.ms.append((time.process_time() - began) * 1000)
        return move


class Rival:
    """OpenSpiel's ISMCTSBot, shown the hand so far in OpenSpiel's own game."""

    def __init__(self, seed: int) -> None:
        import pyspiel

        self._game = pyspiel.load_game("hearts", {"pass_cards": False})
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        self._bot = pyspiel.ISMCTSBot(seed, evaluator, EXPLORATION, SIMULATIONS)
        self._cards = sorted(NEW_DECK, key=lambda c: (height(c), "CDHS".index(c.suit)))

    def __call__(self, game: GameInPlay, seat: int) -> str:
        moves = game.position.view(seat).moves
        if len(moves) == 1:
            return moves[0]
        state = self._game.new_initial_state()
        state.apply_action(0)  # No passing.
        for _, cards in game.record.actions:  # The deal, and then each card played.
            for code in cards.split():
                state.apply_action(self._cards.index(Card.parse(code)))
        if {self._cards[action].code for action in state.legal_actions()} != {*moves}:
            raise RuntimeError(f"OpenSpiel disagrees about the legal cards:\n{state}")
        return self._cards[self._bot.step(state)].code


class Checkout:
    """The `strong` of another checkout, which chooses in a process of its own."""

    _SCRIPT = """
import json, sys
from benchmarks.hearts import Computer, GameInPlay, Rules, TurnRecord, start
strong = Computer("strong", int(sys.argv[1]))
for line in sys.stdin:
    passing, actions, seat = json.loads(line)
    if len(actions) <= 5:
        game = GameInPlay(start, TurnRecord(Rules(1, passing), 4, actions))
    for action in actions[len(game.record.actions):]:
        game.play(*action)
    print(strong(game, seat), flush=True)
"""

    def __init__(self, path: Path, seed: int) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-c", self._SCRIPT, str(seed)],
            cwd=path,
            env=os.environ | {"PYTHONPATH": str(path.resolve())},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __call__(self, game: GameInPlay, seat: int) -> str:
        question = [game.record.rules.passing, game.record.actions, seat]
        print(json.dumps(question), file=self.process.stdin, flush=True)
        return self.process.stdout.readline().strip()


def play_hand(deck: list[Card], passing: str, players: list[Player]) -> tuple[int, ...]:
    game = GameInPlay(start, TurnRecord(Rules(1, passing), len(players), [(SHUFFLE, codes(deck))]))
    while game.position.to_move:
        seat = game.position.to_move[0]
        game.play(seat, players[seat - 1](game, seat))
    return game.position.scores


def margins(ours: Player, theirs: Player, passings: list[str], seed: int) -> Iterator[float]:
    """For one deal after another, the points a hand by which each of our seats did better."""
    chance = Random(seed)
    for passing in cycle(passings):
        deck = chance.sample(NEW_DECK, len(NEW_DECK))
        first = play_hand(deck, passing, [ours, theirs] * 2)
        second = play_hand(deck, passing, [theirs, ours] * 2)
        yield (sum(first[1::2] + second[::2]) - sum(first[::2] + second[1::2])) / 4


def _match(
    name: str, results: Iterator[float], target: float, most_error: float = ERROR
) -> Iterator[Row]:
    sample = [*islice(results, FEWEST_DEALS)]
    while (error := stdev(sample) / len(sample) ** 0.5) > most_error:
        sample += islice(results, 20)
    measure = f"{name}, ±{error:.2f}, {len(sample)} deals"
    yield Row(measure, fmean(sample), "fewer", target=Target(target, at_least=True))


def _times(strong: Computer) -> Iterator[Row]:
    yield Row(
        f"strong's mean of {len(strong.ms):,} choices", fmean(strong.ms), "ms", None, Target(50)
    )
    yield Row("strong's slowest", max(strong.ms), "ms", None, Target(300))


def easy(seed: int) -> Iterator[Row]:
    results = margins(Computer("normal", seed), Computer("easy", seed), PASSINGS, seed)
    yield from _match("normal against easy", results, 2)


def normal(seed: int) -> Iterator[Row]:
    strong = Computer("strong", seed)
    results = margins(strong, Computer("normal", seed), PASSINGS, seed)
    yield from _match("strong against normal", results, 1)
    yield from _times(strong)


def openspiel(seed: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--no-deps", "--target", folder, RIVAL], check=True)
        sys.path.insert(0, folder)
        strong = Computer("strong", seed)
        results = margins(strong, Rival(seed), ["none"], seed)
        yield from _match("strong against ISMCTSBot", results, 2)
        yield from _times(strong)


def queen(seed: int) -> Iterator[Row]:
    """`normal` plays each hand, and `strong` is asked what it would have done at a free chance."""
    strong, plays = Computer("strong", seed), Computer("normal", seed)
    chance, kept = Random(seed), []

    def watched(game: GameInPlay, seat: int) -> str:
        view = game.position.view(seat)
        is_a_choice = QUEEN.code in view.moves and len(view.moves) > 1
        if is_a_choice and not (beats(QUEEN, view) or any(view.points)):
            kept.append(strong(game, seat) != QUEEN.code)
        return plays(game, seat)

    for passing in cycle([*PASSINGS, "none"]):
        play_hand(chance.sample(NEW_DECK, len(NEW_DECK)), passing, [watched] * 4)
        if len(kept) >= FREE_CHANCES:
            break
    yield Row(f"Queens kept, of {len(kept)}", 100 * fmean(kept), "%", target=Target(10))


def older(path: Path, seed: int) -> Iterator[Row]:
    strong, theirs = Computer("strong", seed), Checkout(path, seed)
    with theirs.process:
        results = margins(strong, theirs, PASSINGS, seed)
        yield from _match("strong against the other", results, 0.7, most_error=0.15)
    yield from _times(strong)


MEASURES = {measure.__name__: measure for measure in (easy, normal, queen, openspiel)}


def main() -> int:
    parser = command_line(__doc__, MEASURES)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument(
        "--against", type=Path, metavar="PATH", help="Play only the strong of that checkout."
    )
    options = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command sets it.
    if options.against:
        return report(older(options.against, options.seed), "numpy")
    chosen = options.only or MEASURES
    return report((row for name in chosen for row in MEASURES[name](options.seed)), "numpy")


if __name__ == "__main__":
    sys.exit(main())
