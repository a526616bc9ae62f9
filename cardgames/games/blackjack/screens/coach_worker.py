"""The coach's sums, done in a thread so that no key waits for them.

Modules that need NumPy are imported there too, on first use. Work goes in short steps, so
a screen that closes takes the rest of its work with it.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TypeVar

from cardgames.games.blackjack.coach import drills, remembered, thinking
from cardgames.games.blackjack.coach.advice import Advice, Spot, Yardstick
from cardgames.games.blackjack.coach.casino import Casino
from cardgames.games.blackjack.coach.decisions import Decisions
from cardgames.games.blackjack.coach.review import Graded
from cardgames.games.blackjack.coach.sitting import Decision
from cardgames.games.blackjack.coach.strategy import (
    Chart,
    Indices,
)
from cardgames.games.blackjack.coach.values import CasinoRules
from cardgames.games.blackjack.rules.events import Move

T = TypeVar("T")


async def think(job: Callable[[], T]) -> T:
    return await asyncio.wrap_future(thinking.begin(job))


async def advise(spot: Spot, yardstick: Yardstick) -> Advice:
    await _load()
    from cardgames.games.blackjack.coach import advisor

    return await think(partial(advisor.advise, spot, yardstick))


async def strategy_move(spot: Spot, count: int, by: str) -> Move:
    await _load()
    from cardgames.games.blackjack.coach import advisor

    return await think(partial(advisor.strategy_move, spot, count, by))


async def indices_in(casino: Casino) -> Indices:
    indices = await think(partial(remembered.indices, casino.rules, casino.system, casino.strategy))
    assert indices
    return drills.playable(casino.rules, indices)


async def chart(table: CasinoRules) -> Chart:
    return await think(partial(remembered.chart, table))


async def _load() -> None:
    await think(partial(import_module, "cardgames.games.blackjack.coach.advisor"))


async def grade(decision: Decision, yardstick: Yardstick) -> Graded:
    return Graded(decision, await advise(decision.spot, yardstick))


async def edge(table: CasinoRules) -> float:
    return await think(partial(remembered.edge, table))


async def grade_saved(decisions: Decisions, progress: Callable[[int, int], None]) -> None:
    """Grade what is not yet graded, saving as it goes."""
    ungraded = decisions.ungraded()
    for start in range(0, len(ungraded), 50):
        progress(start, len(ungraded))
        batch = ungraded[start : start + 50]
        decisions.grade([((await grade(move, by)).loss, number) for number, move, by in batch])
