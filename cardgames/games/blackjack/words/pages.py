"""Blackjack's rules pages, in a player's words."""

from cardgames.games.blackjack.options import HOUSE
from cardgames.games.blackjack.rules.events import Variant
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.words import house
from cardgames.table.page import Page

_COUNTING = [
    "Get closer to 21 than the other side, without going over. Over 21 is bust, and loses.",
    "2 to 10 count their number, and pictures 10.",
    'An ace counts 11 (a "soft" total) until that would bust you; then it counts 1.',
]


def blackjack_page(variant: Variant, rules: HouseRules | None = None) -> Page:
    if variant is Variant.CASINO:
        rules = rules or HouseRules()
        title = f"Casino Blackjack ({HOUSE.preset_of(rules)})"
        return Page(title, {"The aim": _COUNTING} | house.sections(rules))
    return _classic_page() if variant is Variant.CLASSIC else _showdown_page()


def _showdown_page() -> Page:
    return Page(
        "Showdown",
        {
            "The aim": _COUNTING,
            "How to play": [
                "Everyone gets two cards. The dealer's first is face down.",
                "In turn, draw cards or stand. The first turn moves on a seat each round.",
                "If your time runs out, you stand.",
                "Then the dealer draws until it is ahead of every hand still standing, or bust.",
            ],
            "Who wins": [
                "Once the cards are dealt, the round ends the moment anyone has 21.",
                "The highest hand that is not bust wins. Equal hands share the win.",
                "There are no bets, and the one deck is shuffled for every round.",
            ],
        },
    )


def _classic_page() -> Page:
    return Page(
        "Classic Blackjack",
        {
            "The aim": _COUNTING,
            "How to play": [
                "You and the computer get two cards each. Its first card is face down.",
                "Twist to take another card, or stick to stop. At 21 you stick by yourself.",
                "The computer secretly picks a stick point of 15, 16, 17 or 18, "
                "and twists while its total is below that.",
            ],
            "Who wins": [
                "The higher total wins, and equal totals tie. A two-card 21 is just 21.",
                "There are no bets, and the one deck is shuffled for every round.",
            ],
        },
    )
