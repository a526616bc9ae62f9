"""The odds by plain recursion: slow and obvious, as a check on the coach."""

from functools import cache

from cardgames.games.blackjack.coach.advice import VALUES, adjusted, shoe_without
from cardgames.games.blackjack.rules.round import add_points


def draws(shoe):
    cards = sum(shoe)
    for position, count in enumerate(shoe):
        if count:
            yield (
                VALUES[position],
                count / cards,
                (*shoe[:position], count - 1, *shoe[position + 1 :]),
            )


def plain_odds(rules, hand, upcard, removed=()):
    """Standing, hitting and doubling, at a Casino table with no peek to allow for."""
    assert upcard < 10 or not rules.hole_card

    def stand(mine, shoe):
        @cache
        def dealer(total, soft, shoe, cards):
            if total > 21:
                return 1
            if not rules.dealer_draws(total, soft):
                return -1 if (total, cards) == (21, 2) else (mine > total) - (mine < total)
            return sum(
                p * dealer(*add_points(total, soft, v), rest, cards + 1)
                for v, p, rest in draws(shoe)
            )

        return -1 if mine > 21 else dealer(*add_points(0, False, upcard), shoe, 1)

    @cache
    def best(total, soft, shoe):
        return (
            stand(total, shoe) if total >= 21 else max(stand(total, shoe), hit(total, soft, shoe))
        )

    def hit(total, soft, shoe):
        return sum(p * best(*add_points(total, soft, v), rest) for v, p, rest in draws(shoe))

    shoe, state = adjusted(shoe_without(rules, [upcard, *removed]), hand, -1), (0, False)
    for value in hand:
        state = add_points(*state, value)
    double = 2 * sum(p * stand(add_points(*state, v)[0], rest) for v, p, rest in draws(shoe))
    return {"stand": stand(state[0], shoe), "hit": hit(*state, shoe), "double": double}
