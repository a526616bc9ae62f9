"""Crazy Eights, as the list of games has it, and its options."""

from cardgames.table.options import Option, seats_option
from cardgames.table.turns.entry import EASY, NORMAL, turn_entry

FIRST_TO = Option(
    "first_to",
    0,
    range(1, 1001),
    "Play on to a number of points, in place of a single hand.",
    "Winner",
    {0: "First with no cards"} | {n: f"First to {n} points" for n in (50, 100, 200, 500)},
)

ENTRIES = [
    turn_entry(
        __package__,
        "crazy-eights",
        "Crazy Eights",
        key="e",
        about="Match the rank or the suit; 8s are wild",
        game_class="game:CrazyEights",
        seats=seats_option(2, 6),
        rules=(FIRST_TO,),
        levels=(EASY, NORMAL),
        for_new_hosts=True,
        picture="Computer: ## ## ## | ## | QH / You: 5C QC 2H 8S KD",
    )
]
