"""How a Blackjack table stands, in a line."""

from cardgames.engine.blackjack.events import Event, Kind, Move, Outcome, Variant
from cardgames.engine.money import chips
from cardgames.tables.blackjack.view import Phase, TableView, Update
from cardgames.text.blackjack import tell_net, tell_update
from cardgames.text.grammar import Subject

TITLES = {
    Variant.CLASSIC: "Classic Blackjack",
    Variant.SHOWDOWN: "Showdown",
    Variant.CASINO: "Casino Blackjack",
}


def title(view: TableView, place: str = "") -> str:
    deal = "" if view.deal is None else f"{'last shoe: ' if view.rules else ''}deal {view.deal}"
    return " · ".join(filter(None, [TITLES[view.variant], place, deal]))


def scoreline(view: TableView, reader: int | None) -> str:
    player = view.player(reader)
    if view.variant is Variant.SHOWDOWN:
        return f"Dealer's wins: {view.dealer_wins}"
    if player is None:
        return ""
    if view.rules:
        return f"Bankroll {chips(view.chips(player))}"
    return f"You {player.wins} · Computer {player.losses} · Ties {player.ties}"


def headline(
    view: TableView, reader: int | None, waited: int = 0, bet: str = ""
) -> tuple[str, str]:
    """Whose turn it is or who won, and its mood: gold, win, lose, bold or print.

    `waited` is the seconds since the view came, by which its timer has run down.
    `bet` is the one that the reader is choosing.
    """
    betting = view.rules and view.phase is Phase.WAITING
    text, mood = _betting(view, reader, bet) if betting else _state_of_play(view, reader)
    if view.seconds is None:
        return text, mood
    left = max(0, view.seconds - waited)
    return f"{text} · {'dealing in ' if view.phase is Phase.WAITING else ''}{left} s", mood


def _state_of_play(view: TableView, reader: int | None) -> tuple[str, str]:
    if view.phase is Phase.DECIDING and view.round:
        player = view.player(view.round.seat_to_move)
        who = Subject(player.name, player.seat == reader) if player else Subject("Nobody")
        asked = ": insurance?" if Move.DECLINE in view.round.moves else ""
        return f"{who.owns} turn{asked}", "gold" if who.is_reader else "bold"
    if view.phase is Phase.DEALING:
        return "", "print"
    if view.round is None:
        return f"Waiting for players: {len(view.players)} of {view.seats} seats taken", "print"
    outcomes = [hand.outcome for hand in view.hands(reader)]
    mood = (
        "win" if Outcome.WIN in outcomes else "bold" if outcomes in ([], [Outcome.TIE]) else "lose"
    )
    return tell_update(Update(view, Event(Kind.OVER)), reader), mood


def _betting(view: TableView, reader: int | None, bet: str) -> tuple[str, str]:
    player = view.player(reader)
    if player is None or player.ready:
        return "Waiting for bets", "print"
    ask = (
        "Out of chips: Enter gives a fresh bankroll"
        if view.is_broke(player)
        else f"Your bet: {bet}"
    )
    if (purse := view.purse(player)) is None:
        return ask, "gold"
    return (
        f"{tell_net(purse.net)} · {ask}",
        "win" if purse.net > 0 else "lose" if purse.net else "gold",
    )
