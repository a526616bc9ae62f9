"""The exact value of each move in one spot."""

from math import inf

from cardgames.engine.errors import BadValue
from cardgames.games.blackjack.coach.advice import Odds, Spot
from cardgames.games.blackjack.coach.exact.solver import Solution
from cardgames.games.blackjack.coach.exact.splits import split_values
from cardgames.games.blackjack.coach.exact.tree import Start, tree_from
from cardgames.games.blackjack.coach.values import (
    TEN,
    VALUES,
    Counts,
    adjusted,
    shoe_without,
    total_of,
)
from cardgames.games.blackjack.rules.events import Move

SURRENDER = -0.5
_ROUNDING = 1e-9


def odds(spot: Spot, unseen: Counts | None = None) -> Odds:
    """`unseen` is the shoe and the hole card; by default, whatever the spot has not seen."""
    unseen = unseen or shoe_without(spot.table, [*spot.hand, spot.upcard, *spot.seen])
    if not sum(unseen):
        raise BadValue("No card is left in that shoe, not even the dealer's second.")
    if Move.DECLINE in spot.moves:
        return _insurance(spot, unseen[TEN - VALUES[0]] / sum(unseen))
    table, shoe = spot.table, adjusted(unseen, spot.hand, +1)
    tree = tree_from(shoe, Start(spot.hand))
    solution, node = Solution(table, spot.upcard, shoe, tree), tree.firsts[0]
    goes_on = float(solution.goes_on[node])
    if goes_on < _ROUNDING:
        raise BadValue("With only those cards left, the dealer must have had blackjack.")
    each = {Move.HIT: solution.hit, Move.STAND: solution.stand, Move.DOUBLE: solution.double}
    values = {move: float(each[move][node]) / goes_on for move in spot.moves if move in each}
    runs_out = solution.chance_of_running_out(node)
    if table and Move.SPLIT in spot.moves:
        pair, most_hands = spot.hand[0], table.max_hands - spot.hands + 1
        split = split_values(table, spot.upcard, shoe, {pair: -inf}, most_hands)
        values[Move.SPLIT] = split[pair] / goes_on
    if Move.SURRENDER in spot.moves:
        values[Move.SURRENDER] = SURRENDER
    if table and spot.hands == 1 and len(spot.hand) == 2 and total_of(spot.hand)[0] == 21:
        pushes = 0 if table.hole_card else float(solution.natural[node])
        values[Move.STAND] = table.natural_wins(100) / 100 * (1 - pushes)
    return Odds(
        values, solution.bust_chance(node), runs_out=runs_out if runs_out > _ROUNDING else 0
    )


def _insurance(spot: Spot, natural: float) -> Odds:
    """The side bet alone: half the bet, at 2 to 1."""
    values = {Move.DECLINE: 0.0, Move.INSURE: (3 * natural - 1) / 2}
    return Odds(
        {move: values[move] for move in values if move in spot.moves}, dealer_natural=natural
    )
