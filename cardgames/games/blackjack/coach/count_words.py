"""A counting system, in a beginner's words."""

from cardgames.games.blackjack.coach.values import ACE, TEN, VALUES
from cardgames.games.blackjack.rules.systems import System
from cardgames.table.page import Page
from cardgames.text.grammar import count, listed

ORDER_OF_MOVES = "Consider surrender first, then a split, then the rest."
_PLURALS = {TEN: ["tens", "pictures"], ACE: ["aces"]}


def count_name(system: System) -> str:
    """What it bets and plays by."""
    return "true count" if system.has_true_count else "running count"


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def tell_tags(system: System) -> str:
    """As in "2 to 6 count +1; 7 to 9 count 0; tens, pictures and aces count -1."."""
    groups = {tag: [value for value in VALUES if system.tag(value) == tag] for tag in system.tags}
    return "; ".join(f"{_cards(these)} count {signed(tag)}" for tag, these in groups.items()) + "."


def _cards(values: list[int]) -> str:
    if len(values) > 2 and values[-1] < TEN and values[-1] - values[0] == len(values) - 1:
        return f"{values[0]} to {values[-1]}"
    return listed([name for value in values for name in _PLURALS.get(value, [str(value)])])


def tell_start(system: System, decks: int) -> str:
    start = signed(system.start(decks))
    return f"With {count(decks, 'deck')}, start from {start} after each shuffle."


def counting_page(system: System, decks: int) -> Page:
    return Page(
        system.title,
        {
            "Counting": [
                tell_tags(system),
                "The running count is their sum. A face-down card counts once it is shown.",
                tell_start(system, decks),
                "The true count is the running count for each deck unseen, rounded down: "
                "-0.5 is -1."
                if system.has_true_count
                else "Bet and play by the running count as it is: there is nothing to divide.",
            ],
            "Indices": [
                f"An index is a {count_name(system)}. It applies at exactly its number, and above.",
                ORDER_OF_MOVES,
                "Insure from the index for insurance, whatever your hand.",
            ],
        },
    )
