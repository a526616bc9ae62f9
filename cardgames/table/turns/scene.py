"""What the scene of every game of turns has, and the tools with which a game adds the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from cardgames.engine.cards import Card
from cardgames.table.grammar import Subject, count, listed
from cardgames.table.messages import Command, Player
from cardgames.table.scene import Action, Figure, Place, Result, Scene, Status, Tone, Unit, ranks
from cardgames.table.words import scene_seats, subject, who_is_awaited

from .position import Rules, View
from .view import UNCOVER, TurnView

_OVER = Status("The game is over")


@dataclass(frozen=True, slots=True)
class Reader(Generic[Rules, View]):
    """Whoever the words and the scene are for. `seat` is None for a watcher."""

    table: TurnView[Rules, View]
    game: View
    seat: int | None

    @property
    def rules(self) -> Rules:
        return self.table.rules

    def who(self, seat: int) -> Subject:
        return subject(self.table, seat, me_at(self.table, self.seat))

    def hands(self, own: tuple[Card, ...], held: Sequence[int]) -> list[Place]:
        """A place called `hand N` for each seat, face down but for the reader's `own`."""
        return [
            Place(f"hand {n}", "", size, own if own and n == self.seat else (None,) * size, n)
            for n, size in enumerate(held, 1)
        ]

    def action(self, label: str, key: str, move: str, enabled: bool, **more: Any) -> Action:
        return Action(label, key, move, (self.seat or 0,), enabled, **more)


def me_at(view: TurnView[Rules, View], seat: int | None) -> int | None:
    """The seat that is "you". At a shared keyboard everyone goes by name."""
    return None if view.holder else seat


def bare_scene(
    name: str,
    target_words: str,
    view: TurnView[Rules, View],
    seat: int | None,
    score: Callable[[Player], str],
) -> Scene:
    """A rule that is called `first_to` is shown in the title, after `target_words`."""
    first_to, me = getattr(view.rules, "first_to", 0), me_at(view, seat)
    notes = [
        f"{target_words} {first_to:,}" if first_to > 1 else "",
        "" if view.deal is None else f"deal {view.deal}",
    ]
    return Scene(
        name=name,
        title=" · ".join(filter(None, [name, *notes])),
        state=view.state,
        seats=scene_seats(view, (seat,) if seat else (), view.to_move, score),
        places=[],
        status=turn_status(view, me),
        seconds=view.seconds,
        actions=[],
        moved=[],
        sentences=[],
        waiting=who_is_awaited(view, me),
    )


def rank_seats(scene: Scene, behind: Sequence[int]) -> None:
    """By how far `behind` each seat is."""
    ranked = ranks({seat.seat: -behind[seat.seat - 1] for seat in scene.seats})
    for seat in scene.seats:
        seat.rank = ranked[seat.seat]


def add_result(scene: Scene, reader: Reader[Rules, View], is_new: bool) -> None:
    """The game's result takes the place of its last hand's, whose figures it keeps."""
    view, me = reader.table, me_at(reader.table, reader.seat)
    if view.winners:
        scores = [
            Figure(str(reader.who(seat)), count(score, "point"), Unit.POINTS, seat)
            for seat, score in enumerate(view.scores, 1)
        ]
        status, figures = turn_status(view, me), scene.result.figures if scene.result else scores
        scene.result = Result(status.text, status.tone, view.winners, figures, ends_game=True)
    if scene.result:
        scene.status = Status(scene.result.text, scene.result.tone)
    if scene.result and is_new:
        standing = ", ".join(f"{Subject(s.name, s.seat == me)} {s.score}" for s in scene.seats)
        scene.banner = scene.status
        scene.asides.append(f"{scene.title.replace(' ·', ',')}. {standing}.")


def turn_status(view: TurnView[Rules, View], me: int | None) -> Status:
    """Whose turn it is, who has won, or who the first deal waits for."""
    if view.game is None:
        seated = f"Waiting for players: {len(view.players)} of {view.seats} seats taken"
        return Status(who_is_awaited(view, me) or seated)
    if view.winners:
        return _who_won(view, me)
    mine = view.holder or me
    to_move = [subject(view, s, me) for s in ([mine] if mine in view.to_move else view.to_move)]
    if len(to_move) > 1:
        return Status(f"Waiting for {listed([str(who) for who in to_move])}", Tone.PLAIN)
    tone = Tone.ALERT if mine in view.to_move else Tone.PLAIN
    return Status(f"{to_move[0].owns} turn", tone) if to_move else Status("")


def _who_won(view: TurnView[Rules, View], me: int | None) -> Status:
    seats = sorted(view.winners, key=lambda seat: seat != me)
    winners = [subject(view, s, me) for s in seats if view.leaver(s) or view.dealt_in(s)]
    tone = Tone.LOSE if view.dealt_in(me) and me not in view.winners else Tone.WIN
    if len(winners) > 1:
        return Status(f"{listed([str(who) for who in winners])} share the win!", tone)
    return Status(f"{winners[0].does('win')} the game!", tone) if winners else _OVER


def ready_action(view: TurnView[Rules, View], seats: tuple[int, ...]) -> Action:
    label = "Play again" if view.winners else "Deal the next hand" if view.game else "Start now"
    return Action(label, "enter", Command.READY, seats, view.may_start(seats[0]))


def cover(scene: Scene, view: TurnView[Rules, View], holder: int) -> None:
    """Not by Enter, which the last player may have pressed twice."""
    name, is_asked = subject(view, holder, None), holder in view.to_move
    scene.actions = [Action("Show my cards", "space", UNCOVER, (holder,), is_asked)]
    if is_asked:
        scene.status = Status(f"Pass the keyboard to {name}", Tone.ALERT)
        scene.question = f"{scene.status.text}."
