"""How a Snap table stands, in a line."""

from cardgames.tables.snap.view import TableView
from cardgames.text.snap import subject


def title(view: TableView, place: str = "") -> str:
    deal = "" if view.deal is None else f"deal {view.deal}"
    return " · ".join(filter(None, ["Snap", place, deal]))


def scoreline(view: TableView, reader: int | None) -> str:
    wins = [f"{subject(view, player.seat, reader)} {player.wins}" for player in view.players]
    return "Games: " + " · ".join(wins)


def headline(view: TableView, reader: int | None) -> tuple[str, str]:
    """Whose turn it is or who won, and its mood: gold, win, lose, bold or print."""
    game = view.game
    if game is None:
        return "Waiting for a second player", "print"
    if game.winner:
        mood = "win" if reader in (None, game.winner) else "lose"
        return f"{subject(view, game.winner, reader).does('win')} the game!", mood
    if view.paused:
        return "Paused", "gold"
    if game.turn is None:
        return "Shuffling…", "print"
    return f"{subject(view, game.turn, reader).owns} turn", "bold"
