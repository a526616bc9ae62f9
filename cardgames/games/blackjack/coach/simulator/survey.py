"""Running the fast simulator for one table and one player, and remembering what it found."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from cardgames.games.blackjack.coach import remembered
from cardgames.games.blackjack.coach.simulator.by_count import ByCount
from cardgames.games.blackjack.coach.simulator.workers import share_out
from cardgames.games.blackjack.coach.strategy import PUBLISHED, Chart, Indices
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import HI_LO, System
from cardgames.games.blackjack.table.others import check_room
from cardgames.storage.cache import Cache

if TYPE_CHECKING:
    from cardgames.games.blackjack.coach.simulator.lockstep.round import Casino

BATCH = 500_000
USUAL_ROUNDS = 5_000_000
_WORTH_A_PROCESS = 2 * BATCH  # Starting one takes about as long as playing half of these.
_CACHE = Cache("by-count", ByCount, method=2)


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

    def results(self, jobs: int) -> Generator[ByCount, None, None]:
        """The totals as they grow, or at once if they are remembered. Close it to stop early."""
        if found := self.remembered():
            yield found
            return
        with closing(self.play(jobs)) as totals:
            for found in totals:
                if found.rounds == self.rounds:
                    _CACHE.write(self._key, found)
                yield found

    def play(self, jobs: int) -> Generator[ByCount, None, None]:
        """The totals after each batch. Each has a seed of its own, so `jobs` changes nothing."""
        indices = remembered.indices(self.rules, self.system, self.strategy)
        play = partial(_play_batch, _Prepared(self, remembered.chart(self.rules), indices))
        jobs, total = min(jobs, 1 + self.rounds // _WORTH_A_PROCESS), ByCount()
        with closing(share_out(play, range(0, self.rounds, BATCH), jobs)) as batches:
            for batch in batches:
                yield (total := total + batch)


@dataclass(frozen=True, slots=True)
class _Prepared:
    """The survey settles the rest, which is sent along so that no process works it out again."""

    survey: Survey
    chart: Chart
    indices: Indices | None

    def __hash__(self) -> int:
        return hash(self.survey)


@lru_cache(maxsize=1)
def _casino(prepared: _Prepared) -> "Casino":
    from cardgames.games.blackjack.coach.simulator.lockstep.round import Casino

    survey = prepared.survey
    return Casino(survey.rules, prepared.chart, prepared.indices, survey.others, survey.system)


def _play_batch(prepared: _Prepared, start: int) -> ByCount:
    from cardgames.games.blackjack.coach.simulator.lockstep.batch import play_batch

    survey = prepared.survey
    rounds = min(BATCH, survey.rounds - start)
    return play_batch(_casino(prepared), rounds, survey.seed, start // BATCH)
