"""The edges of the house rules, and the named houses."""

import pytest

from cardgames import CardGamesError
from cardgames.games.blackjack.rules.house import PRESETS, HouseRules


@pytest.mark.parametrize(
    ("rule", "least", "most"),
    [("decks", 1, 8), ("max_hands", 2, 4), ("penetration", 0, 90), ("max_bet", 1, 10**9)],
)
def test_a_rules_range(rule, least, most):
    for value in (least, most):
        assert getattr(HouseRules(**{rule: value}), rule) == value
    for value in (least - 1, most + 1):
        with pytest.raises(CardGamesError, match=rule):
            HouseRules(**{rule: value})


def test_a_preset_goes_on_meaning_the_same_game():
    tight = {"soft17": "hit", "surrender": False}
    released = {
        "Las Vegas Strip": HouseRules(),
        "Downtown": HouseRules(decks=2, penetration=65, **tight),
        "Atlantic City": HouseRules(decks=8),
        "European": HouseRules(double="9-11", max_hands=2, hole_card=False),
        "Single deck 6:5": HouseRules(decks=1, pays="6:5", das=False, penetration=50, **tight),
    }
    assert {name: PRESETS[name] for name in released} == released
