"""Why a hint is what it is, in a sentence that is true of what the seat has seen."""

from cardgames.engine.cards import Card, Suit
from cardgames.table.grammar import count

from .card_sense import OVER_QUEEN, Sight, beats, covers, in_suit, surely_takes, unseen
from .rules import QUEEN, SEATS, Cards, height, points


def reason(seen: Sight, cards: Cards, moon: float, was_shooting: bool) -> str:
    """`moon` is the chance of one, if the move is a try. A try is never dropped in silence."""
    if moon:
        return f"It tries for the moon, with a chance of about {round(moon, 1):.0%}."
    does = _of_pass(cards, seen) if seen.view.is_passing else _of_card(cards[0], seen)
    is_lost = seen.view.points[seen.seat - 1] < sum(seen.view.points)
    dropped = "The moon is lost" if is_lost else "The moon is no longer worth a try"
    return f"{dropped}: this {does}." if was_shooting else f"It {does}."


def _of_pass(cards: Cards, seen: Sight) -> str:
    if emptied := [c.suit for c in cards if {*in_suit(seen.view.hand, c.suit)} <= {*cards}]:
        return f"empties your {emptied[0].name.title()}, unless you are passed more"
    return "sheds the Queen" if QUEEN in cards else "played out best of the passes tried"


def _of_card(card: Card, seen: Sight) -> str:
    view, trick = seen.view, (*seen.view.trick.cards, card)
    rivals = in_suit(unseen(seen), card.suit)
    higher = [rival for rival in rivals if height(rival) > height(card)]
    loses, takes = not beats(card, view), surely_takes(card, seen)
    claims = {
        "is the only card that you may play": len(seen.moves) == 1,
        "stops a moon": card in covers(seen, run=0),
        "sheds the Queen on another's trick": loses and card is QUEEN,
        "takes the Jack of Diamonds": takes and seen.rules.bonus(trick),
        "sheds a card that could catch the Queen": loses and card in OVER_QUEEN and QUEEN in rivals,
        "helps to draw out the Queen": len(trick) == 1 and QUEEN in higher,
        f"empties your {card.suit.name.title()}": len(in_suit(view.hand, card.suit)) == 1,
        "ducks, so you cannot take the trick": loses and card.suit is trick[0].suit,
        "gives a point to whoever takes the trick": loses and card.suit is Suit.HEARTS,
        "goes safely, as you cannot follow suit": loses,
        "takes a trick with no points in it": len(trick) == len(SEATS) and not points(trick),
        "takes the trick, and with it the lead": takes,
        "loses to anyone who follows suit": len(higher) == len(rivals),
    }
    otherwise = f"leaves {count(len(higher), 'higher card')} out to beat it"
    return next((claim for claim, is_true in claims.items() if is_true), otherwise)
