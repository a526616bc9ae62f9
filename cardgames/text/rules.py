"""The rules pages, in a player's words."""

import textwrap
from dataclasses import dataclass

from cardgames.engine.blackjack.events import Variant
from cardgames.engine.blackjack.house import HouseRules
from cardgames.engine.snap import SnapRules
from cardgames.text import house


@dataclass(frozen=True, slots=True)
class Page:
    """Sections are a heading and its points."""

    title: str
    sections: dict[str, list[str]]

    def __str__(self) -> str:
        lines = [self.title]
        for heading, points in self.sections.items():
            lines += ["", heading]
            for point in points:
                lines += textwrap.wrap(point, 78, initial_indent="- ", subsequent_indent="  ")
        return "\n".join(lines)


def snap_page(rules: SnapRules, drill: bool = False) -> Page:
    matches = ["When the top two cards have the same rank, such as two 7s, snap!"]
    if rules.sandwiches:
        matches.append("A sandwich is a match too: the top card and the third, as in 8, Q, 8.")
    if drill:
        aim = ["The cards place themselves. There are twenty matches, and nobody to race."]
        return Page("Reaction drill", {"How to play": [*aim, *matches, "False snaps are counted."]})
    return Page(
        "Snap",
        {
            "How to play": [
                "Each player gets 26 cards. Take turns to place one on the pile.",
                *matches,
                "The first to snap takes the pile and places next. "
                "No card can go on a match until someone snaps.",
            ],
            "Careful": [
                "Snap with no match, and the other player gets the pile.",
                "Being just too late costs nothing. In a dead heat the pile stays.",
                "A pause waits until any race is over.",
            ],
            "Who wins": [
                *_winning_at_snap(rules.first_to),
                "A match made by a last card is played out first.",
                "If all 52 cards are down with no match, they are shuffled and dealt again.",
            ],
        },
    )


def _winning_at_snap(first_to: int) -> list[str]:
    if first_to:
        return [
            f"Each pile that you take scores one, and the first to {first_to} wins.",
            "If someone runs out of cards, they are dealt again and the score is kept.",
        ]
    return ["You lose if you must place and have no card, or have none left after a pile is taken."]


def every_page(house: HouseRules) -> list[tuple[str, str, Page]]:
    """A name, whose first letter chooses it; a few words about the game; and its page."""
    return [
        ("Snap", "Spot the pair", snap_page(SnapRules())),
        ("Blackjack", "Against the computer", blackjack_page(Variant.CLASSIC)),
        ("Casino Blackjack", "For chips", blackjack_page(Variant.CASINO, house)),
        ("Network Showdown", "Blackjack with friends", blackjack_page(Variant.SHOWDOWN)),
    ]


_COUNTING = [
    "Get closer to 21 than the other side, without going over. Over 21 is bust, and loses.",
    "2 to 10 count their number, and pictures 10.",
    'An ace counts 11 (a "soft" total) until that would bust you; then it counts 1.',
]


def blackjack_page(variant: Variant, rules: HouseRules | None = None) -> Page:
    if variant is Variant.CASINO:
        rules = rules or HouseRules()
        title = f"Casino Blackjack ({house.preset_name(rules)})"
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
