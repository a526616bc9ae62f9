"""Blackjack's rules pages and house rules, in a player's words."""

from cardgames.table.grammar import count
from cardgames.table.scene import Page

from .entry import HOUSE
from .rules.events import Variant
from .rules.house import HouseRules
from .rules.systems import System

_COUNTING = [
    "Get closer to 21 than the other side, without going over. Over 21 is bust, and loses.",
    "2 to 10 count their number, and pictures 10.",
    'An ace counts 11 (a "soft" total) until that would bust you; then it counts 1.',
]
_CLASSIC = {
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
}
_SHOWDOWN = {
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
}


def in_a_line(rules: HouseRules, system: System | None = None) -> str:
    """As in "8 decks, H17, no surrender · KO". Other rules are named only where unusual."""
    usual = HouseRules()
    surrender = "surrender" if rules.surrender else "no surrender"
    unusual = {
        "pays": rules.pays,
        "double": f"double {rules.double}",
        "das": "no DAS",
        "max_hands": f"split to {rules.max_hands}",
        "resplit_aces": "resplit aces",
        "penetration": f"{rules.penetration}% dealt",
    }
    parts = [
        count(rules.decks, "deck"),
        "H17" if rules.soft17 == "hit" else "S17",
        surrender if rules.hole_card else "no hole card",
        *(words for rule, words in unusual.items() if getattr(rules, rule) != getattr(usual, rule)),
    ]
    return ", ".join(parts) + (f" · {system.title}" if system else "")


def placard(rules: HouseRules) -> list[str]:
    """Six short lines, as printed on the felt."""
    double = "Double any" if rules.double == "any" else f"Double {rules.double}"
    surrender = "Late surrender" if rules.surrender else "No surrender"
    return [
        f"Blackjack pays {rules.pays}",
        "Dealer hits soft 17" if rules.soft17 == "hit" else "Dealer stands on 17s",
        f"{double}, {'DAS' if rules.das else 'no DAS'}",
        f"Split to {rules.max_hands}{', aces too' if rules.resplit_aces else ' hands'}",
        surrender if rules.hole_card else "No hole card",
        f"Bets {rules.min_bet:,} to {rules.max_bet:,}",
    ]


def blackjack_page(variant: Variant, rules: HouseRules | None = None) -> Page:
    if variant is Variant.CLASSIC:
        return Page("Classic Blackjack", _CLASSIC)
    if variant is Variant.SHOWDOWN:
        return Page("Showdown", _SHOWDOWN)
    rules = rules or HouseRules()
    house = {"Bets": _bets(rules), "Your moves": _moves(rules), "The dealer": _dealer(rules)}
    return Page(f"Casino Blackjack ({HOUSE.preset_of(rules)})", {"The aim": _COUNTING} | house)


def _bets(rules: HouseRules) -> list[str]:
    return [
        f"Bet {rules.min_bet:,} to {rules.max_bet:,} whole chips. They are play chips only.",
        f"A win pays 1:1, and equal totals push. Blackjack, 21 in your first two cards, "
        f"pays {rules.pays}.",
        "With an ace up you are offered insurance. It costs half your bet, "
        "and pays 2:1 if the dealer has blackjack.",
    ]


def _moves(rules: HouseRules) -> list[str]:
    cards = "any two cards" if rules.double == "any" else f"two cards that total {rules.double}"
    aces = "and may be split again" if rules.resplit_aces else "and stand"
    return [
        "Hit to take a card, or stand. A hand stands by itself at 21.",
        f"Double your bet for exactly one more card, on {cards}, "
        f"{'also after a split (DAS)' if rules.das else 'but not after a split (no DAS)'}.",
        f"Split two cards of equal value, up to {rules.max_hands} hands. Split aces get one "
        f"card each {aces}. 21 after a split is not blackjack.",
        "Surrender, as your first move, to give up half your bet."
        if rules.surrender
        else "There is no surrender.",
    ]


def _dealer(rules: HouseRules) -> list[str]:
    return [
        "The dealer has no choice, and draws to 17 whatever you hold. "
        f"On a soft 17 the dealer {'hits' if rules.soft17 == 'hit' else 'stands'}.",
        "With an ace or a ten up the dealer peeks, and a blackjack ends the round."
        if rules.hole_card
        else "The dealer takes no second card until you have played, "
        "so a dealer blackjack takes your doubles and splits too.",
        f"The shoe holds {count(rules.decks, 'deck')}, and is shuffled "
        + (
            f"before the next round once {rules.penetration}% is dealt."
            if rules.penetration
            else "for every round."
        ),
    ]
