"""How a Snap table stands, in a line."""

from cardgames.tables.snap.referee import is_fair
from cardgames.tables.snap.view import TableView
from cardgames.text.snap import drill_summary, subject


def title(view: TableView, place: str = "") -> str:
    deal = "" if view.deal is None else f"deal {view.deal}"
    variants = [
        "sandwiches" * view.rules.sandwiches,
        f"first to {view.rules.first_to}" * bool(view.rules.first_to),
    ]
    return " · ".join(
        filter(None, ["Reaction drill" if view.drill else "Snap", *variants, place, deal])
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


def scoreline(view: TableView, reader: int | None) -> str:
    if view.drill:
        return f"{len(view.drill.times)} of {view.drill.matches} matches"
    wins = [f"{subject(view, player.seat, reader)} {player.wins}" for player in view.players]
    return "Games: " + " · ".join(wins)


def headline(view: TableView, reader: int | None) -> tuple[str, str]:
    """Whose turn it is or who won, and its mood: gold, win, lose, bold or print."""
    game = view.game
    if game is None:
        return "Waiting for a second player", "print"
    if view.drill and not view.paused:
        return (drill_summary(view.drill), "win") if view.drill.is_over else ("", "print")
    if game.winner:
        mood = "win" if reader in (None, game.winner) else "lose"
        return f"{subject(view, game.winner, reader).does('win')} the game!", mood
    if view.paused:
        away = [player.name for player in view.players if not player.connected]
        return f"Paused until {away[0]} is back" if away else "Paused", "gold"
    if game.turn is None:
        return "Shuffling…", "print"
    return f"{subject(view, game.turn, reader).owns} turn", "bold"
