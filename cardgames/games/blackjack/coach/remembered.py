"""Edges, charts and indices from the cache on disk. Only a miss loads NumPy."""

from dataclasses import replace

from cardgames.games.blackjack.coach.strategy import INDICES, Chart, Indices
from cardgames.games.blackjack.coach.values import CasinoRules, playing_rules
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.storage.cache import Cache

_EDGES = Cache("edge", float)
_CHARTS = Cache("chart", Chart)
_INDICES = Cache("indices", list[tuple[str, int, bool]])


def edge(table: CasinoRules) -> float:
    def work_out() -> float:
        from cardgames.games.blackjack.coach.exact import opening

        return opening.edge(table)

    return _EDGES.get(table and replace(table, penetration=0, min_bet=1, max_bet=1), work_out)


def chart(table: CasinoRules) -> Chart:
    def work_out() -> Chart:
        from cardgames.games.blackjack.coach.exact import opening

        return opening.chart(table)

    return _CHARTS.get(playing_rules(table), work_out)


def indices(rules: HouseRules) -> Indices:
    def work_out() -> list[tuple[str, int, bool]]:
        from cardgames.games.blackjack.coach import advisor

        return list(advisor.fitting_indices(rules))

    return {key: INDICES[key] for key in _INDICES.get(playing_rules(rules), work_out)}
