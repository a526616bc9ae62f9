"""The contract, as far as it is the same for every game of turns."""

from abc import abstractmethod
from dataclasses import fields
from typing import Any

from msgspec.structs import replace

from cardgames.engine.chance import check_stack
from cardgames.engine.errors import BadValue, IllegalMove, quoted
from cardgames.table.clock import Clock
from cardgames.table.common_options import CARDS, DELAY, SEED, TURN_SECONDS
from cardgames.table.contract import Ending, Game, Replay, check_seats
from cardgames.table.deals import Deals
from cardgames.table.messages import AnyUpdate, Player, Update
from cardgames.table.options import Choices, Option
from cardgames.table.page import Page
from cardgames.table.turns.position import (
    SHUFFLE,
    GameInPlay,
    Position,
    Step,
    TurnRecord,
    is_between_hands,
)
from cardgames.table.turns.table import Turns, TurnTable, view_of
from cardgames.table.turns.view import SavedTurns, TurnSetup, TurnView


class TurnGame(Game[TurnSetup[Any]]):
    """Its one table has the game's name, and its records are `NAME` and `NAME-online`.

    Its rules are a dataclass with a field named after each option that changes them.
    """

    turns: Turns
    seats: Option[int]

    def __init__(self) -> None:
        self.most_seats = max(self.seats.offered)

    @abstractmethod
    def rules(self, choices: Choices) -> Any: ...

    @abstractmethod
    def page(self, rules: Any) -> Page: ...

    def figures(self, end: Any) -> dict[str, Any]:
        """What `replay --json` says of the last position, besides the winner."""
        return {}

    def setup(self, table: str, choices: Choices, hosted: bool) -> TurnSetup[Any]:
        check_stack(choices[CARDS], 1)
        turn_seconds = choices[TURN_SECONDS] if hosted else 0
        return TurnSetup(self.rules(choices), choices[self.seats], choices[DELAY], turn_seconds)

    def new_table(self, setup: TurnSetup[Any], deals: Deals, clock: Clock) -> TurnTable:
        return TurnTable(self.turns, setup, deals, clock)

    def check_saved(self, saved: SavedTurns[Any]) -> None:
        in_play = saved.record and not saved.record.rebuild(self.turns.start)[-1][1].winner
        seats = saved.record.seats if saved.record and in_play else 0
        check_seats((*saved.players, *saved.computers), saved.setup.seats, range(1, seats + 1))

    def describe(self, setup: TurnSetup[Any]) -> str:
        changed = [f"{name.replace('_', ' ')} {value}" for name, value in _changed(setup.rules)]
        return ", ".join([f"{setup.seats} seats", *changed])

    def rules_page(self, table: str, choices: Choices) -> Page:
        return self.page(self.rules(choices))

    def rules_page_at(self, view: TurnView[Any, Any]) -> Page:
        return self.page(view.rules)

    def is_sound(self, update: AnyUpdate) -> bool:
        view = update.view
        named = [view.turn, view.winner, *(player.seat for player in view.players)]
        return all(1 <= seat <= view.seats for seat in named if seat is not None)

    def is_result(self, update: AnyUpdate) -> bool:
        return update.event is not None and update.view.turn is None

    def follow(self, seen: list[AnyUpdate], update: AnyUpdate, seat: int) -> Ending | None:
        """A game that ended while the connection was down still counts."""
        view = update.view
        if view.game is None or (
            seen and _games_before(seen[-1], seat) != _games_before(update, seat)
        ):
            seen.clear()
        if view.winner and not seen:
            return None
        if update.event or view.winner:
            seen.append(update)
        if view.winner:
            return Ending(f"{self.turns.name}-online", 1 if view.winner == seat else -1)
        return None

    def retell(
        self, record: TurnRecord[Any], players: tuple[Player, ...], seat: int
    ) -> list[AnyUpdate]:
        players = tuple(replace(player, playing=True) for player in players)
        return _as_updates(record.rebuild(self.turns.start), record, players, seat)

    def replay_command(self, record: TurnRecord[Any]) -> str:
        """`--cards` can give only the first shuffle."""
        (_, cards), *moves = record.actions
        if any(seat == SHUFFLE for seat, _ in moves):
            return ""
        rules = [f"--{name.replace('_', '-')} {value} " for name, value in _changed(record.rules)]
        return (
            f"cardgames replay --table {self.turns.name} --seats {record.seats} {''.join(rules)}"
            f'--cards "{cards}" --moves "{" ".join(move for _, move in moves)}"'
        )

    def replay(self, table: str, choices: Choices, moves: list[str]) -> Replay:
        record = TurnRecord(self.rules(choices), choices[self.seats])
        play = GameInPlay(self.turns.start, record, Deals(choices[SEED] or 0, choices[CARDS]))
        steps = play.deal()
        for number, move in enumerate(moves, 1):
            steps += _play_numbered(play, number, move)
            if is_between_hands(play.position):
                steps += play.deal()
        if seat := play.position.turn:
            legal = ", ".join(play.position.view(seat).moves)
            raise BadValue(f"Too few moves: move {len(moves) + 1} must be one of {legal}.")
        figures = {"winner": play.position.winner} | self.figures(play.position)
        return Replay(self.tell_all(_as_updates(steps, record, (), None), None), figures)


def _changed(rules: Any) -> list[tuple[str, Any]]:
    """The rules that are not at their defaults, by name."""
    return [
        (rule.name, value)
        for rule in fields(rules)
        if (value := getattr(rules, rule.name)) != rule.default
    ]


def _games_before(update: AnyUpdate, seat: int) -> int:
    """How many the seat had finished before the one on the table."""
    player = update.view.player(seat)
    finished = player.wins + player.losses if player else 0
    return finished - 1 if update.view.winner else finished


def _play_numbered(play: GameInPlay, number: int, move: str) -> list[Step]:
    position: Position = play.position
    if position.turn is None:
        raise BadValue(f"Too many moves: the game was over before move {number}, {quoted(move)}.")
    try:
        return play.play(position.turn, move)
    except IllegalMove as error:
        raise BadValue(f"Move {number}, {quoted(move)}, is refused. {error}") from None


def _as_updates(
    steps: list[Step], record: TurnRecord[Any], players: tuple[Player, ...], seat: int | None
) -> list[AnyUpdate]:
    return [
        Update(
            view_of(position, seat, record.rules, record.seats, players, state),
            event.seen_by(seat),
        )
        for state, (event, position) in enumerate(steps)
    ]
