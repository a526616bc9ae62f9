"""The move that a yardstick calls for, with the odds behind it."""

from dataclasses import replace
from functools import lru_cache

from cardgames.engine.errors import BadValue

from ..rules.events import Move
from ..rules.house import decks_of
from ..rules.systems import SYSTEMS
from . import remembered
from .advice import Advice, Odds, Spot, Yardstick, total_of
from .exact.odds import column, odds
from .strategy import PUBLISHED, Strategy, counting_strategy

_TOO_FEW_CARDS = 0.01


def advise(spot: Spot, yardstick: Yardstick) -> Advice:
    yardstick = _fitting(spot, yardstick)
    found = _off_the_top(spot) if yardstick is Yardstick.BASIC else _from_what_is_seen(spot)
    if yardstick is Yardstick.EXACT:
        return Advice(found, found.best)
    count = None if yardstick is Yardstick.BASIC else _count(spot)
    return Advice(found, strategy_move(spot, count, yardstick), yardstick, count)


def _fitting(spot: Spot, yardstick: Yardstick) -> Yardstick:
    if yardstick not in (Yardstick.HI_LO, Yardstick.OWN):
        return yardstick
    if spot.table is None:
        return Yardstick.BASIC  # One deck, shuffled every round, has no count to keep.
    return Yardstick(counting_strategy(SYSTEMS[spot.system], yardstick))


def _count(spot: Spot) -> int:
    system, decks = SYSTEMS[spot.system], decks_of(spot.table)
    seen = [*spot.hand, spot.upcard, *spot.seen]
    return system.count(system.running(seen, decks), decks * 52 - len(seen))


def strategy_move(spot: Spot, count: int | None = None, by: str = PUBLISHED) -> Move:
    """The chart's move; or given the count of the spot's system, that of one of `STRATEGIES`."""
    table, system = spot.table, SYSTEMS[spot.system]
    indices = remembered.indices(table, system, by) if table and count is not None else None
    strategy = Strategy(lambda row, upcard: column(table, upcard).action(row), indices)
    if Move.DECLINE in spot.moves:
        insures = Move.INSURE in spot.moves and strategy.insures(count or 0)
        return Move.INSURE if insures else Move.DECLINE
    pair = spot.hand[0] if Move.SPLIT in spot.moves else 0
    return strategy.move(
        *total_of(spot.hand), pair, spot.upcard, spot.moves.__contains__, count or 0
    )


def _off_the_top(spot: Spot) -> Odds:
    return _cached_odds(replace(spot, hand=tuple(sorted(spot.hand)), seen=()))


_cached_odds = lru_cache(maxsize=4096)(odds)


def _from_what_is_seen(spot: Spot) -> Odds:
    """If the shoe may well run out, the discards come back, so a full one is the better guide."""
    try:
        found = odds(spot)
    except BadValue:
        return _off_the_top(spot)
    return (
        found
        if found.runs_out < _TOO_FEW_CARDS
        else replace(_off_the_top(spot), runs_out=found.runs_out)
    )
