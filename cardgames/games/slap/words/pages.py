"""Snap's rules page, in a player's words."""

from cardgames.games.slap.rules import SnapRules
from cardgames.table.page import Page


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
