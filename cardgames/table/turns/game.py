"""The contract, as far as it is the same for every game of turns."""

import dataclasses
import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from cardgames.engine.chance import check_stack
from cardgames.engine.errors import BadValue, IllegalMove, quoted
from cardgames.table import messages
from cardgames.table.clock import Clock
from cardgames.table.contract import Ending, Game, Replay, check_seats
from cardgames.table.deals import Deals
from cardgames.table.entry import GameEntry
from cardgames.table.grammar import count
from cardgames.table.options import (
    CARDS,
    DELAY,
    NAMES,
    SEATS,
    SEED,
    TURN_SECONDS,
    Choices,
    Option,
    Value,
    seats_option,
    singly,
)
from cardgames.table.scene import Page, Scene
from cardgames.table.words import tell_notice, without_leavers

from . import coach
from .entry import HINTS, LEVEL
from .position import (
    SHUFFLE,
    AnEvent,
    GameInPlay,
    PastChoice,
    Position,
    Rules,
    TurnRecord,
    Turns,
    View,
)
from .scene import Reader, add_result, bare_scene, cover, me_at, ready_action
from .table import SharedKeyboardTable, TurnTable, view_of
from .view import SavedTurns, TurnSetup, TurnUpdate, TurnView

_WITHIN_BOUNDS = re.compile(rb"(?:(?!\d{5})[ -\[\]-~]){1,20000}")
"""A game's own part of an update is short, in plain ASCII, with no number over 9,999."""


class TurnGame(
    Turns[Rules, View, AnEvent],
    Game[TurnSetup[Rules], SavedTurns[Rules], TurnRecord[Rules], TurnView[Rules, View], AnEvent],
):
    """A game gives its `entry`, its `types`, what `Turns` asks for, and the next three methods."""

    entry: GameEntry
    types: tuple[type[Rules], type[View], type[AnEvent]]
    """Its `Rules`, which have a field named after each option, its `View` and its `Event`."""
    target_words = "first to"
    """What the title says before a rule that is called `first_to`."""

    @abstractmethod
    def page(self, rules: Rules) -> Page: ...

    @abstractmethod
    def sentence(self, event: AnEvent, reader: Reader[Rules, View]) -> str:
        """It may be empty."""

    @abstractmethod
    def lay_out(self, scene: Scene, reader: Reader[Rules, View], events: list[AnEvent]) -> None:
        """Add the places and actions, and a `result` once a hand is over. `events` are new."""

    def score(self, view: TurnView[Rules, View], player: messages.Player) -> str:
        """What stands by a name."""
        if view.game is None:
            return count(player.wins, "win")
        return count(view.scores[player.seat - 1] if player.playing else 0, "point")

    def figures(self, end: Position[View, AnEvent]) -> dict[str, object]:
        """What `replay --json` says of the last position."""
        return {"scores": end.scores, "winners": end.winners}

    # Tables.

    def __init__(self) -> None:
        (table,) = self.entry.tables
        hosted = singly(table.serve or ())
        self.name, self.has_coach = self.entry.name, HINTS in hosted
        self.seats = next((o for o in hosted if o.name == SEATS), seats_option(1, 1))
        self.rule_options = singly(table.rules)
        self.most_seats = max(self.seats.offered)
        rules, view, event = self.types
        update = _of(messages.Update, _of(TurnView, rules, view), event)
        finished = _of(messages.StoredGame, _of(TurnRecord, rules), update)
        self.formats = messages.Formats(
            messages.Format(update),
            messages.Format(_of(SavedTurns, rules)),
            messages.Format(finished),
        )

    def rules(self, choices: Choices) -> Rules:
        return self.types[0](**{option.name: choices[option] for option in self.rule_options})

    def setup(self, table: str, choices: Choices, hosted: bool) -> TurnSetup[Rules]:
        check_stack(choices[CARDS], 1)
        names = () if hosted else choices[NAMES]
        if len(names) > self.most_seats:
            raise BadValue(f"{self.entry.title} is for at most {self.most_seats} people.")
        return TurnSetup(
            self.rules(choices),
            max(choices[self.seats], len(names)),
            choices[DELAY],
            choices[TURN_SECONDS] if hosted else 0,
            choices[LEVEL],
            self.has_coach and (choices[HINTS] or not hosted),
            names,
        )

    def choices_of(self, setup: TurnSetup[Rules]) -> tuple[str, dict[str, Value]]:
        given = {option.name: getattr(setup.rules, option.name) for option in self.rule_options}
        hosted = singly(self.entry.tables[0].serve or ())
        return self.name, given | {option.name: getattr(setup, option.name) for option in hosted}

    def new_table(
        self, setup: TurnSetup[Rules], deals: Deals, clock: Clock
    ) -> TurnTable[Rules, View, AnEvent]:
        if setup.names:
            return SharedKeyboardTable(self, setup, deals, clock)
        return TurnTable(self, setup, deals, clock)

    def record_kind(self, table: str, choices: Choices) -> str:
        return f"{table}-together" if choices[NAMES] else table

    def moves_in(self, saved: SavedTurns[Rules]) -> Sequence[tuple[int, str]]:
        return saved.record.actions if saved.record else ()

    def with_moves(
        self, saved: SavedTurns[Rules], moves: Sequence[tuple[int, str]]
    ) -> SavedTurns[Rules]:
        record = saved.record and replace(saved.record, actions=list(moves))
        return dataclasses.replace(saved, record=record)

    def check_saved(self, saved: SavedTurns[Rules]) -> None:
        dealt_in = range(0)
        if saved.record and not GameInPlay(self.start, saved.record).steps[-1][1].winners:
            dealt_in = range(1, saved.record.seats + 1)
        if saved.setup.seats not in self.seats.offered:
            raise BadValue("The saved seats do not fit the game.")
        check_seats((*saved.players, *saved.computers), saved.setup.seats, dealt_in)

    # Words and scenes.

    def describe(self, saved: SavedTurns[Rules]) -> str:
        setup = saved.setup
        changed = [o.as_flag(v)[2:].replace("-", " ") for o, v in self._changed(setup.rules)]
        return ", ".join([*setup.names, f"{setup.seats} seats", *changed])

    def _changed(self, rules: Rules) -> list[tuple[Option[Any], object]]:
        values = [(option, getattr(rules, option.name)) for option in self.rule_options]
        return [(option, value) for option, value in values if value != option.default]

    def rules_page(self, table: str, choices: Choices) -> Page:
        return self.page(self.rules(choices))

    def rules_page_at(self, view: TurnView[Rules, View]) -> Page:
        return self.page(view.rules)

    def tell(self, update: TurnUpdate[Rules, View, AnEvent], my_seat: int | None) -> list[str]:
        view, me, told = update.view, me_at(update.view, my_seat), ""
        if update.notice and not view.holder:
            told = tell_notice(update.notice, me)
        elif update.event and view.game:
            told = self.sentence(update.event, Reader(view, view.game, me))
        return [told] if told else []

    def is_result(self, update: TurnUpdate[Rules, View, AnEvent]) -> bool:
        return update.event is not None and update.view.waiting

    def legal_moves(self, view: TurnView[Rules, View]) -> Sequence[str]:
        return view.game.moves if view.game else ()

    def scene(
        self, updates: Sequence[TurnUpdate[Rules, View, AnEvent]], seats: tuple[int, ...]
    ) -> Scene:
        view = updates[-1].view
        seat = view.holder or next(iter(seats), None)
        scene = bare_scene(
            self.entry.title, self.target_words, view, seat, partial(self.score, view)
        )
        scene.sentences = self.tell_all(updates, seat)
        if view.advice and view.advice.game:
            self.lay_out(scene, Reader(view, view.advice.game, seat), [])
        elif view.game:
            events = [update.event for update in updates if update.event]
            self.lay_out(scene, reader := Reader(view, view.game, seat), events)
            add_result(scene, reader, is_new=bool(events))
        if seat is None or view.foregone is not None:
            scene.actions, scene.question = [], ""
        elif view.waiting:
            scene.actions = [ready_action(view, seats)]
            scene.question = scene.question if view.game else f"{scene.status.text}."
        elif view.covered:
            cover(scene, view, seat)
        if seat and self.has_coach and view.foregone is None:
            coach.add_coach(scene, view, seat)
        return without_leavers(scene, view)

    # A seat at a server's table.

    def is_sound(self, update: TurnUpdate[Rules, View, AnEvent]) -> bool:
        """It is, if it is within bounds and can be shown to each seat."""
        view = update.view
        named = [*view.to_move, *view.winners, *(player.seat for player in view.players)]
        own = messages.encode([view.rules, view.game, view.advice, update.event])
        if not (all(1 <= seat <= view.seats for seat in named) and _WITHIN_BOUNDS.fullmatch(own)):
            return False
        try:
            self.rules_page_at(view)
            for seat in range(view.seats + 1):
                self.scene([update], (seat,) if seat else ())
        except (LookupError, ValueError, TypeError):
            return False
        return True

    def follow(
        self,
        seen: list[TurnUpdate[Rules, View, AnEvent]],
        update: TurnUpdate[Rules, View, AnEvent],
        seat: int,
    ) -> Ending | None:
        """A game that ended while the connection was down still counts."""
        view = update.view
        if view.game is None or (
            seen and _games_before(seen[-1], seat) != _games_before(update, seat)
        ):
            seen.clear()
        if view.winners and not seen:
            return None
        if update.event or view.winners or messages.is_done_for(update.notice, seat):
            seen.append(update)
        if view.winners:
            return Ending(f"{self.name}-online", 1 if seat in view.winners else -1)
        return None

    # Past games.

    def retell(
        self, record: TurnRecord[Rules], players: tuple[messages.Player, ...], seat: int | None
    ) -> list[TurnUpdate[Rules, View, AnEvent]]:
        players = tuple(replace(player, playing=True) for player in players)
        return [
            messages.Update(
                view_of(position, seat, record.rules, record.seats, players, state),
                event.seen_by(seat),
            )
            for state, (event, position) in enumerate(GameInPlay(self.start, record).steps)
        ]

    def reviewer(
        self,
        stored: messages.StoredGame[TurnRecord[Rules], TurnUpdate[Rules, View, AnEvent]],
        shown: TurnUpdate[Rules, View, AnEvent],
    ) -> Callable[[], list[TurnUpdate[Rules, View, AnEvent]]]:
        if record := stored.record:
            play = GameInPlay(self.start, TurnRecord(record.rules, record.seats))
            for action in record.actions:
                if len(play.steps) > shown.view.state and play.position.is_between_hands:
                    break
                play.act(*action)
            pages = coach.reviewer(self, play, stored.seat)
        else:
            pages = partial(coach.review, self, self.choices_seen(stored.seen, shown, stored.seat))
        view = replace(shown.view, waiting=True, to_move=(), turn=None, foregone=None, seconds=None)
        return lambda: [messages.Update(replace(view, advice=page)) for page in pages()]

    def choices_seen(
        self,
        seen: Sequence[TurnUpdate[Rules, View, AnEvent]],
        shown: TurnUpdate[Rules, View, AnEvent],
        seat: int,
    ) -> list[PastChoice[Rules, View, AnEvent]]:
        """For a game that `has_coach`, and was played online: those of the hand on show."""
        raise NotImplementedError

    def replay_command(self, record: TurnRecord[Rules]) -> str:
        """`--cards` can give only the first shuffle. Seats that chose at once go in seat order."""
        (_, cards), *unplayed = record.actions
        if any(seat == SHUFFLE for seat, _ in unplayed):
            return ""
        play = GameInPlay(self.start, TurnRecord(record.rules, record.seats, record.actions[:1]))
        while unplayed:
            seats = [seat for seat, _ in unplayed]
            play.play(*unplayed.pop(seats.index(play.position.to_move[0])))
        flags = self._changed(record.rules)
        if len(self.seats.offered) > 1:
            flags.insert(0, (self.seats, record.seats))
        return (
            f"cardgames replay --table {self.name} "
            + "".join(f"{option.as_flag(value)} " for option, value in flags)
            + f'--cards "{cards}" --moves "{" ".join(m for _, m in play.record.actions[1:])}"'
        )

    def replay(self, table: str, choices: Choices, moves: list[str]) -> Replay:
        play = self.begin(choices, Deals(choices[SEED] or 0, choices[CARDS]))
        for number, move in enumerate(moves, 1):
            _play_numbered(play, number, move)
            if play.position.is_between_hands:
                play.deal()
        if (seats := play.position.to_move) and self.most_seats > 1:  # One alone may give up.
            legal = play.position.view(seats[0]).moves
            some = ", ".join(legal[:20]) + (", …" if legal[20:] else "")
            raise BadValue(f"Too few moves: move {len(moves) + 1} must be one of {some}.")
        story = self.tell_all(self.retell(play.record, (), None), None)
        return Replay(story, self.figures(play.position))

    def begin(self, choices: Choices, deals: Deals) -> GameInPlay[Rules, View, AnEvent]:
        """A game with no table, dealt."""
        play = GameInPlay(self.start, TurnRecord(self.rules(choices), choices[self.seats]), deals)
        play.deal()
        return play


def _of(generic: Any, *types: type) -> Any:
    """A type that is put together as the program runs, which a type checker cannot follow."""
    return generic[types]


def _games_before(update: TurnUpdate[Rules, View, AnEvent], seat: int) -> int:
    """How many the seat had finished before the one on the table."""
    player = update.view.player(seat)
    finished = player.wins + player.losses if player else 0
    return finished - 1 if update.view.winners else finished


def _play_numbered(play: GameInPlay[Rules, View, AnEvent], number: int, move: str) -> None:
    if not play.position.to_move:
        raise BadValue(f"Too many moves: the game was over before move {number}, {quoted(move)}.")
    try:
        play.play(play.position.to_move[0], move)
    except IllegalMove as error:
        raise BadValue(f"Move {number}, {quoted(move)}, is refused. {error}") from None
