"""The computer in a seat at a shared table. It is company, and plays by rule of thumb."""

from cardgames.games.blackjack.rules.events import Move, RoundView

_WEAK_UPCARDS = range(2, 7)


def computer_move(view: RoundView) -> Move:
    if Move.DECLINE in view.moves:
        return Move.DECLINE
    hand, upcard = view.hands[view.turn or 0], view.upcard.points
    total = hand.total or 0
    if Move.DOUBLE in view.moves and not hand.soft and total in (10, 11) and 1 < upcard < total:
        return Move.DOUBLE
    stands_on = 18 if hand.soft else 13 if upcard in _WEAK_UPCARDS else 17
    return Move.HIT if total < stands_on and Move.HIT in view.moves else Move.STAND
