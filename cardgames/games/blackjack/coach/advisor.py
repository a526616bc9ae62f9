"""The move that a yardstick calls for, with the odds behind it; and the computer players' moves.

A table imports this, so NumPy loads only once there is a sum to do.
"""

from concurrent.futures import Future
from dataclasses import replace
from functools import lru_cache, partial

from cardgames.engine.errors import BadValue

from ..rules.events import Move, RoundView
from ..rules.house import HouseRules, decks_of
from ..rules.systems import SYSTEMS
from . import remembered
from .advice import Advice, Odds, Spot, Yardstick, total_of
from .strategy import PUBLISHED, Chart, Strategy, counting_strategy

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
    from .exact.odds import column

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


def _odds(spot: Spot) -> Odds:
    from .exact.odds import odds

    return odds(spot)


_cached_odds = lru_cache(maxsize=4096)(_odds)


def _from_what_is_seen(spot: Spot) -> Odds:
    """If the shoe may well run out, the discards come back, so a full one is the better guide."""
    try:
        found = _odds(spot)
    except BadValue:
        return _off_the_top(spot)
    if found.runs_out < _TOO_FEW_CARDS:
        return found
    return replace(_off_the_top(spot), runs_out=found.runs_out)


@lru_cache(maxsize=8)
def chart_for(rules: HouseRules) -> Future[Chart]:
    """One that is not in the cache on disk takes a second or two."""
    return remembered.begin(partial(remembered.chart, rules))


def chart_move(chart: Chart, view: RoundView) -> Move:
    if Move.DECLINE in view.moves:
        return Move.DECLINE
    hand = view.hands[view.turn or 0]
    pair = hand.cards[0].points if Move.SPLIT in view.moves and hand.cards[0] else 0
    return Strategy.of(chart).move(
        hand.total or 0, hand.soft, pair, view.upcard.points, view.moves.__contains__, 0
    )
