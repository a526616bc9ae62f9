"""Edges, charts and indices from the cache, and the one thread in which the app works them out.

Only a miss loads NumPy.
"""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache, partial
from typing import TypeVar

from cardgames.storage.cache import Cache

from ..rules.house import HouseRules
from ..rules.systems import HI_LO, System
from .advice import CasinoRules, playing_rules
from .indices import Found
from .strategy import BASIC, INDICES, INSURE_FROM, OWN, PUBLISHED, Chart, Indices, counting_strategy

_EDGES = Cache("edge", float)
_CHARTS = Cache("chart", Chart)
_INDICES = Cache("indices", list[tuple[str, int, bool]], method=2)
_OWN_INDICES = Cache("own-indices", Found)
T = TypeVar("T")
_thread = ThreadPoolExecutor(1, "coach")


def edge(table: CasinoRules) -> float:
    def work_out() -> float:
        from .exact import odds

        return odds.edge(table)

    return _EDGES.get(table and replace(table, penetration=0, min_bet=1, max_bet=1), work_out)


def chart(table: CasinoRules) -> Chart:
    def work_out() -> Chart:
        from .exact import odds

        return odds.chart(table)

    return _CHARTS.get(playing_rules(table), work_out)


def index_plays(rules: HouseRules, system: System) -> Found:
    """The cut card matters here, as it settles which counts come up."""
    table = replace(rules, pays="3:2", min_bet=1, max_bet=1)
    return _OWN_INDICES.get((table, system), partial(_search, table, system))


@lru_cache(maxsize=8)  # Each move that is graded asks, and the disk may not be writable.
def _search(rules: HouseRules, system: System) -> Found:
    from .exact import index_search

    return index_search.find(rules, system, chart(rules))


def indices(rules: HouseRules, system: System = HI_LO, strategy: str = PUBLISHED) -> Indices | None:
    """Those by which one of the `STRATEGIES` plays."""

    def work_out() -> list[tuple[str, int, bool]]:
        from .exact import index_search

        return list(index_search.fitting_indices(rules).plays)

    if strategy == BASIC:
        return None
    if counting_strategy(system, strategy) == OWN:
        return index_plays(rules, system).best()
    fitting = _INDICES.get(playing_rules(rules), work_out)
    return Indices({key: INDICES[key] for key in fitting}, INSURE_FROM)


def begin(job: Callable[[], T]) -> Future[T]:
    sys.setswitchinterval(0.0005)  # By default a key could wait 5 ms for the interpreter, often.
    return _thread.submit(job)
