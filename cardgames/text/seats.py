"""The people at any table, in words and in a scene."""

from collections.abc import Callable

from cardgames.table.messages import Player, SeatedView
from cardgames.table.scene import Seat
from cardgames.text.grammar import Subject


def subject(view: SeatedView, seat: int, my_seat: int | None) -> Subject:
    player = view.player(seat)
    return Subject(player.name if player else f"Seat {seat}", seat == my_seat)


def presence(player: Player) -> str:
    return "away" if not player.connected else "ready" if player.ready else ""


def games_won(view: SeatedView, my_seat: int | None) -> str:
    """With more than two seats there is room only for one's own."""
    if len(view.players) > 2:
        me = view.player(my_seat)
        return f"Games won: {me.wins} of {me.wins + me.losses}" if me else ""
    wins = [f"{subject(view, player.seat, my_seat)} {player.wins}" for player in view.players]
    return "Games: " + " · ".join(wins) if wins else ""


def scene_seats(
    view: SeatedView, mine: tuple[int, ...], turn: int | None, score: Callable[[Player], str]
) -> list[Seat]:
    return [
        Seat(p.seat, p.name, score(p), presence(p), p.seat in mine, p.seat == turn)
        for p in view.players
    ]
