"""Each slap game's rules page, in a player's words."""

from cardgames.games.slap.rules.matches import FEWEST_SEATS, RATSCREW, SLAPJACK, SlapRules
from cardgames.table.page import Page

_DEBTS = [
    "A Jack, Queen, King or Ace makes the next player owe 1, 2, 3 or 4 cards.",
    "They pay one card at a time. If one is a picture or an Ace, the next player owes instead.",
    "When the debt is paid, or the payer has no more, whoever made it takes the pile.",
]


def game_title(rules: SlapRules) -> str:
    return rules.game.title() if rules.has_races else "Beggar-My-Neighbour"


def unusual_matches(rules: SlapRules) -> str:
    """How they differ from the game's usual ones, where its title does not say."""
    if rules.game != RATSCREW:
        return "sandwiches" if rules.sandwiches else ""
    if rules.doubles == rules.sandwiches:
        return ""
    return "doubles only" if rules.doubles else "sandwiches only"


def rules_page(rules: SlapRules, drill: bool = False) -> Page:
    if drill:
        aim = "The cards place themselves. There are twenty matches, and nobody to race."
        how = [aim, *_matches(rules), f"False {rules.verb}s are counted."]
        return Page("Reaction drill", {"How to play": how})
    share = (
        "Each player gets 26 cards" if rules.seats == FEWEST_SEATS else "All the cards are dealt"
    )
    sections = {"How to play": [f"{share}. Take turns to place one on the pile.", *_racing(rules)]}
    if rules.game == RATSCREW:
        first = ["A match comes first, even on the last card of a debt."] if rules.has_races else []
        sections["Debts"] = _DEBTS + first
    if rules.has_races:
        sections["Careful"] = [
            *_false_snaps(rules),
            "Being just too late costs nothing. In a dead heat the pile stays.",
            "A pause waits until any race is over.",
        ]
    return Page(game_title(rules), sections | {"Who wins": _winning(rules)})


def _matches(rules: SlapRules) -> list[str]:
    if rules.game == SLAPJACK:
        return ["When a Jack is on top, slap!"]
    if not rules.doubles:
        return ["When the top card and the third have the same rank, as in 8, Q, 8, snap!"]
    matches = ["When the top two cards have the same rank, such as two 7s, snap!"]
    if rules.sandwiches:
        matches.append("A sandwich is a match too: the top card and the third, as in 8, Q, 8.")
    return matches


def _racing(rules: SlapRules) -> list[str]:
    if not rules.has_races:
        return ["There is no snapping, so nobody needs to be quick."]
    return [
        *_matches(rules),
        f"The first to {rules.verb} takes the pile and places next. "
        f"No card can go on a match until someone {rules.verb}s.",
    ]


def _false_snaps(rules: SlapRules) -> list[str]:
    if not rules.burns:
        other = "other" if rules.seats == FEWEST_SEATS else "next"
        return [f"Snap with no match, and the {other} player gets the pile."]
    return [
        f"{rules.verb.title()} with no match, and you burn a card: it goes under the pile. "
        "With no card to burn, you are out.",
        f"Once you have burnt, you cannot {rules.verb} that pile, unless everyone has burnt.",
    ]


def _winning(rules: SlapRules) -> list[str]:
    no_card = "if you must place and have no card, or have none left after a pile is taken."
    two = rules.seats == FEWEST_SEATS
    if rules.first_to:
        short = "If someone runs out of cards" if two else "When only one player has cards left"
        lines = [
            f"Each pile that you take scores one, and the first to {rules.first_to} wins.",
            f"{short}, they are dealt again and the score is kept.",
        ]
    else:
        lines = [f"You lose {no_card}" if two else f"You are out {no_card} The last one in wins."]
    if not rules.has_races:
        return lines
    return [
        *lines,
        "A match made by a last card is played out first.",
        "If all 52 cards are down with no match, they are shuffled and dealt again.",
    ]
