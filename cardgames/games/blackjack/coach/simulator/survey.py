"""Long runs of rounds, in batches. Each batch has its own seed, so who plays it changes nothing."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import accumulate
from random import Random
from typing import TYPE_CHECKING

from cardgames.engine.cards import NEW_DECK
from cardgames.engine.chance import shuffled
from cardgames.storage.cache import Cache

from ...rules.house import HouseRules
from ...rules.round import ClassicRound, Shoe, pick_stick_point
from ...rules.systems import HI_LO, System
from ...view import check_room
from .. import remembered
from ..strategy import PUBLISHED, Chart, Strategy
from .pool import Pool, usable_cores
from .results import TENTHS, AtCount, ByCount

if TYPE_CHECKING:
    from .lockstep import Table

BATCH, CLASSIC_BATCH = 500_000, 10_000
USUAL_ROUNDS = 5_000_000
_WORTH_A_PROCESS = 2 * BATCH  # Starting one takes about as long as playing half of these.
_CACHE = Cache("by-count", ByCount, method=2)
Totals = Generator[ByCount, None, None]
"""The totals after each batch. Close it to stop early."""


@dataclass(frozen=True, slots=True)
class Survey:
    """The player keeps the count of a `system`, and plays by one of the `STRATEGIES`."""

    rules: HouseRules
    others: int = 0
    strategy: str = PUBLISHED
    rounds: int = USUAL_ROUNDS
    seed: int = 0
    system: System = HI_LO

    def __post_init__(self) -> None:
        check_room(self.others, self.rules)

    @property
    def _key(self) -> "Survey":
        return replace(self, rules=replace(self.rules, min_bet=1, max_bet=1))

    def remembered(self) -> ByCount | None:
        return _CACHE.read(self._key)

    def results(self, jobs: int) -> Totals:
        """At once if they are remembered."""
        if found := self.remembered():
            yield found
        else:
            with self._pool(jobs) as pool:
                yield from map(self._remember, self._totals(pool))

    def play(self, jobs: int) -> Totals:
        """Always afresh."""
        with self._pool(jobs) as pool:
            yield from self._totals(pool)

    async def follow(self, show: Callable[[ByCount], None]) -> None:
        """Show a screen the totals as they grow. Cancelling stops the work. Raises `OSError`."""
        import asyncio  # It would add a quarter to the time of a command.

        with self._pool(usable_cores(), in_background=True) as pool:
            totals = map(self._remember, self._totals(pool))
            while found := await asyncio.to_thread(lambda: next(totals, None)):
                show(found)

    def _pool(self, jobs: int, in_background: bool = False) -> Pool:
        return Pool(min(jobs, 1 + self.rounds // _WORTH_A_PROCESS), in_background)

    def _totals(self, pool: Pool) -> Iterator[ByCount]:
        # One process works out the chart and the indices, and the rest find them in the cache.
        list(pool.run([self._learn]))
        starts = range(0, self.rounds, BATCH)
        yield from accumulate(pool.run(partial(self._play_batch, start) for start in starts))

    def _remember(self, found: ByCount) -> ByCount:
        if found.rounds == self.rounds:
            _CACHE.write(self._key, found)
        return found

    def _learn(self) -> None:
        remembered.chart(self.rules)
        remembered.indices(self.rules, self.system, self.strategy)

    def _play_batch(self, start: int) -> ByCount:
        from .lockstep import play_batch

        return play_batch(_table(self), min(BATCH, self.rounds - start), self.seed, start // BATCH)


@lru_cache(maxsize=1)
def _table(survey: Survey) -> "Table":
    from .lockstep import Table

    rules, system = survey.rules, survey.system
    indices = remembered.indices(rules, system, survey.strategy)
    return Table(rules, remembered.chart(rules), indices, survey.others, system)


def play_classic(rounds: int, seed: int, jobs: int) -> Totals:
    """By the chart, on the game's own engine. There is no count, so every round is at 0."""
    play = partial(_play_classic_batch, remembered.chart(None), rounds, seed)
    starts = range(0, rounds, CLASSIC_BATCH)
    with Pool(min(jobs, len(starts))) as pool:
        yield from accumulate(pool.run(partial(play, start) for start in starts))


def _play_classic_batch(chart: Chart, rounds: int, seed: int, start: int) -> ByCount:
    strategy, chance, gains = Strategy.of(chart), Random(f"{seed} {start}"), []
    for _ in range(min(CLASSIC_BATCH, rounds - start)):
        shoe = Shoe(shuffled(NEW_DECK, chance), chance)
        round_ = ClassicRound(shoe, pick_stick_point(chance), False)
        round_.deal()
        while round_.turn is not None:
            hand, upcard = round_.hands[0], round_.dealer.cards[-1].points
            round_.play(1, strategy.move(hand.total, hand.soft, 0, upcard, round_.allows, 0))
        gains.append(round_.gain(1) * TENTHS)
    return ByCount({0: AtCount(len(gains), sum(gains), sum(gain * gain for gain in gains))})
