"""How a Blackjack table stands, in a line."""

from cardgames.engine.money import chips
from cardgames.games.blackjack.rules.events import Event, Kind, Move, Outcome, Variant
from cardgames.games.blackjack.table.view import Phase, TableView
from cardgames.games.blackjack.words.story import tell_net, tell_update
from cardgames.table.messages import Update
from cardgames.table.scene import Status, Tone
from cardgames.text.grammar import Subject
from cardgames.text.seats import who_is_awaited, with_awaited

TITLES = {
    Variant.CLASSIC: "Classic Blackjack",
    Variant.SHOWDOWN: "Showdown",
    Variant.CASINO: "Casino Blackjack",
}


def title(view: TableView, address: str = "") -> str:
    deal = "" if view.deal is None else f"{'last shoe: ' if view.rules else ''}deal {view.deal}"
    return " · ".join(filter(None, [TITLES[view.variant], address, deal]))


def scoreline(view: TableView, my_seat: int | None) -> str:
    player = view.player(my_seat)
    if view.variant is Variant.SHOWDOWN:
        return f"Dealer's wins: {view.dealer_wins}"
    if player is None:
        return ""
    if view.rules:
        return f"Bankroll {chips(view.chips(player))}"
    return f"You {player.wins} · Computer {player.losses} · Ties {player.ties}"


def headline(view: TableView, my_seat: int | None, bet: str = "", keys: bool = True) -> Status:
    """Whose turn it is or who won. `bet` is the one that the player is choosing.

    Without `keys` it is for a scene, which names no key and says elsewhere who is awaited.
    """
    betting = view.rules and view.phase is Phase.WAITING
    return _betting(view, my_seat, bet, keys) if betting else _state_of_play(view, my_seat, keys)


def _state_of_play(view: TableView, my_seat: int | None, keys: bool) -> Status:
    if view.phase is Phase.DECIDING and view.round:
        player = view.player(view.round.seat_to_move)
        who = Subject(player.name, player.seat == my_seat) if player else Subject("Nobody")
        asked = ": insurance?" if Move.DECLINE in view.round.moves else ""
        return Status(f"{who.owns} turn{asked}", Tone.ALERT if who.is_me else Tone.PLAIN)
    if view.phase is Phase.DEALING:
        return Status("")
    if view.round is None:
        seated = f"Waiting for players: {len(view.players)} of {view.seats} seats taken"
        return Status(who_is_awaited(view, my_seat) or seated)
    result = last_result(view, my_seat)
    return with_awaited(result, view, my_seat) if keys else result


def last_result(view: TableView, my_seat: int | None) -> Status:
    """Between rounds."""
    if (player := view.player(my_seat)) and (purse := view.purse(player)):
        tone = Tone.WIN if purse.net > 0 else Tone.LOSE if purse.net else Tone.PLAIN
        return Status(tell_net(purse.net), tone)
    result = tell_update(Update(view, Event(Kind.OVER)), my_seat)
    outcomes = [hand.outcome for hand in view.hands(my_seat)]
    tone = Tone.PLAIN if outcomes in ([], [Outcome.TIE]) else Tone.LOSE
    return Status(result, Tone.WIN if Outcome.WIN in outcomes else tone)


def _betting(view: TableView, my_seat: int | None, bet: str, keys: bool) -> Status:
    player = view.player(my_seat)
    if player is None or player.ready:
        return Status(who_is_awaited(view, my_seat) or "Waiting for bets")
    ask = f"Your bet: {bet}" if bet else "Your bet"
    if view.is_broke(player):
        ask = "Out of chips: Enter gives a fresh bankroll" if keys else "Out of chips"
    if (purse := view.purse(player)) is None:
        return Status(ask, Tone.ALERT)
    tone = Tone.WIN if purse.net > 0 else Tone.LOSE if purse.net else Tone.ALERT
    return Status(f"{tell_net(purse.net)} · {ask}", tone)
