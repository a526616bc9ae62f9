"""What every table of turns says and offers, whatever its game."""

from typing import Any

from cardgames.table.messages import Command
from cardgames.table.scene import Action, Status, Tone
from cardgames.table.turns.view import TurnView
from cardgames.text.seats import subject, who_is_awaited


def turn_status(view: TurnView[Any, Any], my_seat: int | None) -> Status:
    """Whose turn it is, who has won, or who the first deal waits for."""
    if view.turn:
        who = subject(view, view.turn, my_seat)
        return Status(f"{who.owns} turn", Tone.ALERT if who.is_me else Tone.PLAIN)
    if view.game is None:
        seated = f"Waiting for players: {len(view.players)} of {view.seats} seats taken"
        return Status(who_is_awaited(view, my_seat) or seated)
    if view.winner and not (view.leaver(view.winner) or view.dealt_in(view.winner)):
        return Status("The game is over")
    if view.winner:
        tone = Tone.LOSE if view.dealt_in(my_seat) and my_seat != view.winner else Tone.WIN
        return Status(f"{subject(view, view.winner, my_seat).does('win')} the game!", tone)
    return Status("")


def ready_action(view: TurnView[Any, Any], my_seat: int) -> Action:
    label = "Play again" if view.winner else "Deal the next hand" if view.game else "Start now"
    return Action(label, "enter", Command.READY, (my_seat,), view.may_start(my_seat))


def turn_title(name: str, view: TurnView[Any, Any], *notes: str) -> str:
    deal = "" if view.deal is None else f"deal {view.deal}"
    return " · ".join(filter(None, [name, *notes, deal]))
