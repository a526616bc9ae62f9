"""Hearts, as the list of games has it, and its options."""

from cardgames.table.options import Option, seats_option
from cardgames.table.turns.entry import LEVELS, turn_entry

FIRST_TO = Option(
    "first_to",
    100,
    range(1, 1001),
    "The score that ends the game. Then the lowest wins.",
    "The game ends",
    {1: "After one hand"} | {n: f"At {n} points" for n in (50, 100, 200)},
)
PASSING = Option(
    "passing",
    "rotate",
    ("rotate", "left", "right", "across", "none"),
    "Which way three cards go before each hand. By default it changes every hand.",
    "Passing",
)
JACK = Option("jack", False, bool, "The Jack of Diamonds scores -10.", "Jack of Diamonds -10")
QUEEN_BREAKS = Option("queen_breaks", True, bool, "The Queen breaks hearts.", "Queen breaks hearts")
MOON = Option(
    "moon",
    "add",
    ("add", "subtract"),
    "Add 26 to the others, or take 26 off.",
    "Moon's 26 points",
)

ENTRIES = [
    turn_entry(
        __package__,
        "hearts",
        "Hearts",
        key="a",
        about="Dodge the hearts, and the Queen",
        game_class="game:Hearts",
        seats=seats_option(4, 4),
        rules=(FIRST_TO, PASSING, JACK, QUEEN_BREAKS, MOON),
        levels=LEVELS,
        has_coach=True,
        picture="Kite: ## | 4D KD 9H | Lark: ## / You: 3C 6D JD QS AH",
    )
]
