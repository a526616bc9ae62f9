"""How a Snap table stands, in a line."""

from typing import NamedTuple

from cardgames.games.slap.table.referee import is_fair
from cardgames.games.slap.table.view import TableView
from cardgames.games.slap.words.story import drill_summary
from cardgames.table.scene import Status, Tone
from cardgames.text.seats import games_won, subject


class Keys(NamedTuple):
    place: str
    snap: str


SHARED_KEYS = {1: Keys("a", "s"), 2: Keys("k", "l")}
"""Each seat's keys, when two share the keyboard."""


def title(view: TableView, address: str = "") -> str:
    deal = "" if view.deal is None else f"deal {view.deal}"
    variants = [
        "sandwiches" if view.rules.sandwiches else "",
        f"first to {view.rules.first_to}" if view.rules.first_to else "",
    ]
    return " · ".join(
        filter(None, ["Reaction drill" if view.drill else "Snap", *variants, address, deal])
    )


def seat_note(view: TableView, seat: int) -> str:
    player, ping = view.player(seat), view.pings[seat - 1]
    if player and not player.connected:
        return "away"
    head_start = view.head_start_ms if seat == 1 else 0
    if ping is None:
        return f"{head_start} ms head start" if head_start else ""
    return f"ping {ping}, start {head_start}" if head_start else f"ping {ping} ms"


def lag_warning(view: TableView) -> str:
    slow = [ping for ping in view.pings if ping is not None and not is_fair(ping)]
    return f"A ping of {max(slow)} ms is too high for a fair race." if slow else ""


def how_to_play(view: TableView, shared: bool) -> str:
    if view.drill:
        return "The cards place themselves. Press s the moment that you see a match."
    if shared:
        return "Take turns to place a card. On a match, be first to press your snap key!"
    if view.rules.sandwiches:
        return "Space places a card. On a pair, or a sandwich (8, Q, 8), press s to snap!"
    return "Space places a card. When the top two have the same rank, press s to snap!"


def scoreline(view: TableView, my_seat: int | None) -> str:
    if view.drill:
        return f"{len(view.drill.times)} of {view.drill.matches} matches"
    return games_won(view, my_seat)


def headline(view: TableView, my_seat: int | None) -> Status:
    """Whose turn it is or who won."""
    game = view.game
    if game is None:
        return Status("Waiting for a second player")
    if view.drill and not view.paused:
        return Status(drill_summary(view.drill), Tone.WIN) if view.drill.is_over else Status("")
    if game.winner:
        tone = Tone.WIN if my_seat in (None, game.winner) else Tone.LOSE
        return Status(f"{subject(view, game.winner, my_seat).does('win')} the game!", tone)
    if view.paused:
        away = [player.name for player in view.players if not player.connected]
        return Status(f"Paused until {away[0]} is back" if away else "Paused", Tone.ALERT)
    if game.turn is None:
        return Status("Shuffling…")
    return Status(f"{subject(view, game.turn, my_seat).owns} turn", Tone.PLAIN)
