"""The people at any table, and their comings and goings, in words and in a scene."""

from collections.abc import Callable, Container

from cardgames.table.grammar import Subject, listed
from cardgames.table.messages import Notice, NoticeKind, Player, SeatedView
from cardgames.table.scene import Scene, Seat, Status

STOPPED = "The host stopped the game, so it counts for nobody."


def tell_notice(notice: Notice, my_seat: int | None) -> str:
    """Return nothing for what the reader has no need to be told."""
    who = Subject(notice.name, notice.seat == my_seat)
    if notice.kind == NoticeKind.JOINED and notice.was:
        return f"{who.does('take')} over from {notice.was}."
    if notice.kind == NoticeKind.PLAYED_FOR:
        return "You were away, so the table played for you." if who.is_me else ""
    if notice.for_good:
        return f"{notice.name} has left, and will stand on their cards."
    for_everyone: dict[str, str] = {
        NoticeKind.TIMED_OUT: f"{who} ran out of time.",
        NoticeKind.RETURNED: "Welcome back." if who.is_me else f"{who} is back.",
        NoticeKind.STOPPED: STOPPED,
        NoticeKind.PAUSED: "Paused.",
        NoticeKind.RESUMED: "Play on.",
        NoticeKind.RENAMED: f"{'You are' if who.is_me else f'{notice.was} is'} now {notice.name}.",
    }
    for_others: dict[str, str] = {
        NoticeKind.JOINED: f"{who} sits down.",
        NoticeKind.LEFT: f"{who} has left the table.",
        NoticeKind.DROPPED: f"{who} is away.",
        NoticeKind.READY: f"{who} is ready.",
    }
    return for_everyone.get(notice.kind) or ("" if who.is_me else for_others.get(notice.kind, ""))


def subject(view: SeatedView, seat: int, my_seat: int | None) -> Subject:
    """Whoever played the cards on show in that seat."""
    if leaver := view.leaver(seat):
        return Subject(leaver.name)
    player = view.player(seat)
    return Subject(player.name if player else f"Seat {seat}", seat == my_seat)


def who_is_awaited(view: SeatedView, my_seat: int | None) -> str:
    """Empty unless the timer is running before a deal."""
    names = ["you" if p.seat == my_seat else p.name for p in view.players if p.seat in view.awaited]
    return f"Waiting for {listed(names)}" if names else ""


def with_awaited(result: Status, view: SeatedView, my_seat: int | None) -> Status:
    texts = [result.text, who_is_awaited(view, my_seat)]
    return Status(" · ".join(filter(None, texts)), result.tone)


def without_leavers(scene: Scene, view: SeatedView) -> Scene:
    """Cards and wins never pass to the next person in a seat, and an empty seat has none."""
    if scene.result and view.departed:
        scene.result.winners = tuple(filter(view.still_has, scene.result.winners))
    places = [place for place in scene.places if not place.seat or view.still_has(place.seat)]
    if len(places) < len(scene.places):
        names, scene.places = {place.name for place in places}, places
        scene.moved = [move for move in scene.moved if {move.source, move.target} <= names]
    return scene


def presence(player: Player) -> str:
    return "away" if not player.connected else "ready" if player.ready else ""


def games_won(view: SeatedView, my_seat: int | None) -> str:
    """With more than two seats there is room only for one's own."""
    if not any(player.wins for player in view.players):
        return ""
    if len(view.players) > 2:
        me = view.player(my_seat)
        return f"Games won: {me.wins} of {me.wins + me.losses}" if me else ""
    wins = [f"{Subject(p.name, p.seat == my_seat)} {p.wins}" for p in view.players]
    return "Games: " + " · ".join(wins)


def scene_seats(
    view: SeatedView,
    mine: tuple[int, ...],
    to_move: Container[int | None],
    score: Callable[[Player], str],
) -> list[Seat]:
    return [
        Seat(p.seat, p.name, score(p), presence(p), p.seat in mine, p.seat in to_move, p.computer)
        for p in view.players
    ]
