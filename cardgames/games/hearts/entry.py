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

ENTRIES = [
    turn_entry(
        __package__,
        "hearts",
        "Hearts",
        key="a",
        about="Dodge the hearts, and the Queen",
        game_class="game:Hearts",
        seats=seats_option(4, 4),
        rules=(FIRST_TO, PASSING),
        levels=LEVELS,
        has_coach=True,
        picture="Kite: ## | 4D KD 9H | Lark: ## / You: 3C 6D JD QS AH",
    )
]
