"""A seat at a server's Blackjack table: checking what arrives, and seeing each round end."""

from cardgames.games.blackjack.rules.events import Event, Kind, Outcome, RoundView
from cardgames.games.blackjack.rules.house import MOST_CASINO_SEATS
from cardgames.games.blackjack.table.view import BlackjackUpdate, Phase, TableView
from cardgames.table.contract import Ending
from cardgames.table.messages import Update

_MOST_HANDS, _MOST_CARDS = 24, 22


def is_sound(update: BlackjackUpdate) -> bool:
    view, event = update.view, update.event
    if not 1 <= view.seats <= MOST_CASINO_SEATS:
        return False
    if view.round is None:
        return True
    hands = view.round.hands
    positions = (None, *range(min(len(hands), _MOST_HANDS)))
    return (
        1 <= len(hands) <= _MOST_HANDS
        and view.round.turn in positions
        and (event is None or event.hand in positions)
        and all(len(hand.cards) <= _MOST_CARDS for hand in (*hands, view.round.dealer))
        and (not view.round.moves or _can_be_decided(view.round))
    )


def _can_be_decided(round_: RoundView) -> bool:
    mine = round_.hands[round_.turn or 0].cards
    return any(round_.dealer.cards) and len(mine) >= 2 and all(mine)


def follow(seen: list[BlackjackUpdate], update: BlackjackUpdate, seat: int) -> Ending | None:
    if update.event is None and seen and _ended_unseen(seen[-1].view, update.view, seat):
        update = Update(update.view, Event(Kind.OVER))
    if update.event is None:
        return None
    if update.event.kind is Kind.STARTED:
        seen.clear()
    seen.append(update)
    if update.event.kind is not Kind.OVER:
        return None
    player, hands = update.view.player(seat), update.view.hands(seat)
    if player and (purse := update.view.purse(player)):
        return Ending("casino-online", purse.net)
    if hands:
        return Ending("showdown", 1 if hands[0].outcome is Outcome.WIN else -1)
    seen.clear()
    return None


def _ended_unseen(then: TableView, now: TableView, seat: int) -> bool:
    """Whether the round that we were following ended while the connection was down."""
    before, after = then.hands(seat), now.hands(seat)
    same_hand = bool(before and after) and after[0].cards[:1] == before[0].cards[:1]
    return same_hand and now.phase is Phase.WAITING
