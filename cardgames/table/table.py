"""Seats, and the way from lobby to play to result to rematch: the same for every game."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from operator import attrgetter
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec.structs import replace

from cardgames.engine.errors import CardGamesError, IllegalMove, quoted
from cardgames.table.clock import Clock, TurnTimer
from cardgames.table.messages import Notice, NoticeKind, Player, Request, SeatedView, View
from cardgames.table.names import LONE_COMPUTER, bird_name, name_key
from cardgames.table.options import Choices
from cardgames.table.publisher import Event, Publisher

_TURNS_TO_DOZE = 2
_is_ready, _is_present = attrgetter("ready"), attrgetter("connected")


class _HasRules(Protocol):
    @property
    def rules(self) -> object: ...


class _HasSetup(Protocol):
    @property
    def setup(self) -> _HasRules: ...


Setup = TypeVar("Setup", bound=_HasRules)
"""All that is decided about a table before anyone sits at it."""
Saved = TypeVar("Saved", bound=_HasSetup)
"""A table, as `Table.save` gives it."""


class TableFull(CardGamesError):
    """No seat can be taken now."""


class Unfinished(NamedTuple, Generic[Saved]):
    """A table worth coming back to. `staked` chips ride on it, and cannot be bet elsewhere."""

    saved: Saved
    in_play: bool = True
    staked: int = 0


class Table(Publisher[View, Event], Generic[Setup, Saved, View, Event]):
    """A game's table adds the moves, their pace, and what a leaver's cards do.

    Time acts only for someone who is being kept waiting. With no `turn_seconds` it never does.
    """

    game: str
    """The name of its entry in the list of games."""
    setup: Setup
    names: tuple[str, ...] = ()
    """Those of the people at a local table, if they were given."""
    times_races = False
    """Whether it wants `note_ping`."""
    fewest_players = 1
    takes_bets = False
    """Whether its players have chips, and are ready only once they have bet some."""
    plays_rounds = False
    """Whether it deals round after round with no end, so that a sitting counts as one game."""
    passes_hands_on = False
    """Whether, in mid-game, a computer takes a leaver's cards, and gives way at the next deal."""

    def __init__(self, seats: int, clock: Clock, turn_seconds: int = 0) -> None:
        super().__init__(seats)
        self.seats = seats
        self.players: dict[int, Player] = {}
        self.computers: set[int] = set()
        self.departed: tuple[Player, ...] = ()
        """Those who played the cards on show, and have since given up their seats."""
        self._clock, self._turn_seconds = clock, turn_seconds
        self._timer = TurnTimer(clock, turn_seconds)
        self.seated: tuple[Player, ...] = ()
        """In seat order. It is another tuple whenever anything about them has changed."""
        self.people: tuple[Player, ...] = ()
        """The same, less the computers."""
        self._leaving: set[int] = set()
        self._excused: set[int] = set()
        """A turn has run out on these while they were away, so nobody waits for them."""
        self._turns_missed: Counter[int] = Counter()
        self._has_line = self._has_started = self._is_dealing = False

    # What a game's table must add.

    @property
    @abstractmethod
    def in_play(self) -> bool:
        """Whether a game or a round has been dealt and is not over."""

    @abstractmethod
    def known_to(self, seat: int | None) -> object:
        """All that a seat, or a watcher, may know of the cards. Do not build it from a view.

        The secrecy test requires two games in which this is equal to send the seat equal bytes.
        """

    @abstractmethod
    def save(self) -> Saved:
        """All that `restore` needs."""

    @abstractmethod
    def unfinished(self) -> Unfinished[Saved] | None:
        """What a local table would keep if it closed now."""

    @abstractmethod
    def restore(self, saved: Saved) -> None:
        """Take up a saved game at a new table. Its players have yet to come back."""

    @abstractmethod
    def _handle(self, seat: int, request: Request) -> None:
        """Act on a request, or raise `IllegalMove` and change nothing."""

    @abstractmethod
    def _deal(self, willing: list[Player]) -> None:
        """Begin a game, a round or a hand. Only the `willing` need be dealt in."""

    @abstractmethod
    def _play_on(self) -> None:
        """In mid-game, someone has come, left, dropped or returned."""

    @abstractmethod
    def _clear_cards(self) -> None:
        """Take the game off the table, scored for nobody, and stop its timers."""

    # What it may change.

    def takes_up(self, saved: Saved, afresh: bool) -> bool:
        """Whether a local table carries on from `saved`. The player may ask to start `afresh`."""
        return not afresh and saved.setup.rules == self.setup.rules

    def carry_on_practice(self, saved: Saved) -> Choices:
        """After `restore`, the flags that a practice game was begun with, for its screen."""
        return Choices()

    def note_ping(self, seat: int, ms: int) -> None:
        """A seat's round trip to the server."""

    @property
    def _is_waiting(self) -> bool:
        """Whether the next deal waits for people to be ready."""
        return not self.in_play

    @property
    def _starts_when_full(self) -> bool:
        was_played = self._has_started or self.departed or any(p.playing for p in self.seated)
        return not (self.takes_bets or was_played)

    def _seats_to_move(self) -> Collection[int]:
        """In mid-game, those whose choice the table waits for."""
        return ()

    def _went_away(self, seat: int) -> None:
        """This comes before `_play_on`."""

    def _came_back(self, seat: int) -> None:
        """So does this."""

    def _new_player(self, seat: int, name: str) -> Player:
        return Player(seat, name)

    def _must_stay(self, seat: int) -> bool:
        """Whether a leaver's seat must be kept until the cards are played out."""
        return False

    # Who is here.

    @property
    def _is_attended(self) -> bool:
        """While no seated person is present, the game waits."""
        return any(map(_is_present, self.people))

    def has_left(self, seat: int | None) -> bool:
        """Whether a seat is kept only because the game cannot yet do without it."""
        return seat in self._leaving

    def free_seats(self) -> list[int]:
        """Those that anyone could take now. If none is empty, a computer gives way."""
        if not self.in_play:
            return self._empty_seats() or sorted(self.computers)
        return self._empty_seats() if self.plays_rounds else []

    def _empty_seats(self) -> list[int]:
        if len(self.players) == self.seats:
            return []
        return [seat for seat in range(1, self.seats + 1) if seat not in self.players]

    # Coming and going.

    def sit(self, name: str, seat: int | None = None, away: bool = False, **brought: int) -> int:
        """Take a free seat: by default the first. A person may have `brought` chips and wins."""
        if not (seat := seat or next(iter(self.free_seats()), None)):
            raise TableFull("The table is full.")
        self._join(replace(self._new_player(seat, name), connected=not away, **brought))
        self._seats_changed()
        self._publish()
        return seat

    def fill(self) -> None:
        """Seat a computer in each empty seat."""
        self._check_between_games()
        if not (empty := self._empty_seats()):
            raise IllegalMove("No seat is empty.")
        self._seat_computers(empty)
        for seat in empty:
            self._announce(NoticeKind.JOINED, seat)
        self._seats_changed()
        self._publish()

    def drop(self, seat: int) -> None:
        """Someone is away. Their seat, bet and readiness stay."""
        if self.players[seat].connected:
            self._note_away(seat)
            self._seats_changed()
            self._publish()

    def come_back(self, seat: int) -> None:
        if not self.players[seat].connected:
            self._forgive(seat)
            self._change(seat, connected=True)
            self._announce(NoticeKind.RETURNED, seat)
            self._came_back(seat)
            self._seats_changed()
            self._publish()

    def note_line(self, is_waiting: bool) -> None:
        """Whether anyone who is present is in line for a seat."""
        if is_waiting != self._has_line:
            self._has_line = is_waiting
            if self._run_timer():
                self._emit()
                self._publish()

    def rename(self, seat: int, name: str) -> None:
        was = self.players[seat].name
        self._change(seat, name=name)
        self._emit(None if self.has_left(seat) else Notice(NoticeKind.RENAMED, seat, name, was=was))
        self._publish()

    def leave(self, seat: int) -> None:
        """Give up a seat, as soon as the game can do without it."""
        if self._must_stay(seat):
            self._leaving.add(seat)
            self._change(seat, connected=False)
            self._emit(Notice(NoticeKind.DROPPED, seat, self.players[seat].name, for_good=True))
        else:
            self._vacate(seat)
        self._seats_changed()
        self._publish()

    def expel(self, seat: int) -> None:
        """As `leave`, but nobody may win by it."""
        if self.in_play and self._would_end_without(seat):
            self._stop_game(Notice(NoticeKind.STOPPED))
        self.leave(seat)

    def _would_end_without(self, seat: int) -> bool:
        return False

    def _note_away(self, seat: int) -> None:
        self._change(seat, connected=False)
        self._announce(NoticeKind.DROPPED, seat)
        self._went_away(seat)

    def _forgive(self, seat: int) -> None:
        self._leaving.discard(seat)
        self._excused.discard(seat)
        del self._turns_missed[seat]

    def close(self) -> None:
        """Stop every timer."""
        super().close()
        self._timer.close()

    def _join(self, player: Player) -> None:
        takes_over = self.in_play and self.passes_hands_on
        was = self.players[player.seat].name if takes_over else ""
        if player.seat in self.computers:
            self._remove(player.seat)
        # Someone who comes in at a deal never sees the hand before it.
        self._put(replace(player, playing=takes_over and not self._is_dealing))
        for computer in self._computer_players:  # A local table seats them before it knows names.
            if name_key(computer.name) == name_key(player.name):
                self._change(computer.seat, name=self._free_bird())
        self._emit(Notice(NoticeKind.JOINED, player.seat, player.name, was=was))

    def _vacate(self, seat: int) -> None:
        player = self._remove(seat)
        self.observer.vacated(player)
        if passes := self.in_play and self.passes_hands_on and bool(self.people):
            self._seat_computers([seat])
            self._change(seat, playing=True)
        self._emit(Notice(NoticeKind.LEFT, seat, player.name))
        if passes:
            self._emit(Notice(NoticeKind.JOINED, seat, self.players[seat].name, was=player.name))

    def _let_leavers_go(self) -> None:
        """Once the cards that kept their seats are played out."""
        if self._leaving:
            for seat in sorted(self._leaving):
                self._vacate(seat)
            self._seats_changed()

    def _remove(self, seat: int) -> Player:
        player = self.players.pop(seat)
        self.computers.discard(seat)
        self._note_players()
        self._forgive(seat)
        if player.playing and not (self.in_play and self.passes_hands_on):
            self.departed += (player,)
        return player

    def _seat_computers(self, seats: Sequence[int]) -> None:
        for seat in seats:
            alone = len(seats) == 1 and not self.computers
            name = LONE_COMPUTER if alone else self._free_bird()
            self._put_computer(self._new_player(seat, name))

    def _free_bird(self) -> str:
        return bird_name([*(player.name for player in self.seated), *self.observer.names()])

    def _put_computer(self, player: Player) -> None:
        self.computers.add(player.seat)
        self._put(replace(player, computer=True))

    def _expect(self, people: Iterable[Player], computers: Iterable[Player]) -> None:
        """Seat the players of a restored game."""
        for player in people:
            self._put(replace(player, connected=False))
        for computer in computers:
            self._put_computer(computer)

    @property
    def _computer_players(self) -> tuple[Player, ...]:
        return tuple(self.players[seat] for seat in sorted(self.computers))

    # From one deal to the next.

    def request(self, seat: int, request: Request) -> None:
        self._handle(seat, request)
        if self._turns_missed:
            del self._turns_missed[seat]
        self._publish()

    def start(self) -> None:
        """Deal without waiting for anyone else."""
        if not (self.in_play and self._is_waiting):  # Between two hands of a game, it may.
            self._check_between_games()
        if len(self.players) < self.fewest_players:
            raise IllegalMove("The game needs a second player. A computer can fill a seat.")
        willing = [p for p in self.people if p.ready or (p.connected and not self.takes_bets)]
        if not willing:
            raise IllegalMove("Nobody has bet yet." if self.takes_bets else "Everyone is away.")
        self._deal_to(willing)
        self._publish()

    def _check_between_games(self) -> None:
        if self.in_play:
            raise IllegalMove(f"Wait for this {'round' if self.plays_rounds else 'game'} to end.")
        if not self.people:
            raise IllegalMove("Nobody is at the table yet.")

    def _ready(self, seat: int, kind: str = NoticeKind.READY, bet: int | None = None) -> None:
        if self.players[seat].ready:
            raise IllegalMove(
                "Your bet is already down." if self.takes_bets else "You are already in."
            )
        self._change(seat, ready=True, bet=bet or 0)
        is_awaiting = bool(self._unready)
        if is_awaiting:
            self._time_the_wait()
        self._announce(kind, seat, bet)
        if not is_awaiting:
            self._seats_changed()

    def _seats_changed(self) -> None:
        if self._is_dealing:
            return
        if not self.people:
            self._clear()
        elif not self._is_waiting:
            self._play_on()
        elif self._all_are_ready() and self._could_deal():
            self._deal_to([player for player in self.people if player.ready])
        elif self._is_newly_full():
            self._deal_to(self.people)
        elif self._time_the_wait():
            self._emit()

    def _could_deal(self) -> bool:
        return len(self.players) >= self.fewest_players and self._is_attended

    def _all_are_ready(self) -> bool:
        return not self._unready and any(map(_is_ready, self.seated))

    @property
    def _unready(self) -> tuple[int, ...]:
        return tuple([p.seat for p in self.people if not (p.ready or p.seat in self._excused)])

    def _is_newly_full(self) -> bool:
        is_full = len(self.players) == self.seats
        return is_full and self._starts_when_full and all(p.connected for p in self.seated)

    def _time_the_wait(self) -> bool:
        """The timer begins once someone is ready. Return whether it started or stopped."""
        if len(self.players) < self.fewest_players or not any(map(_is_ready, self.seated)):
            return self._timer.end()
        if not self._timer.is_begun:
            self._begin_turn(self._stop_waiting)
        return self._run_timer()

    def _stop_waiting(self) -> None:
        for seat in self._unready:
            self._note_time_up(seat)
        if self._could_deal():
            self._deal_to([player for player in self.people if player.ready])
        else:
            self._emit()

    @property
    def _awaited(self) -> tuple[int, ...]:
        """The seats that the timer is waiting for, before a deal."""
        return self._unready if self._timer.is_begun and self._is_waiting else ()

    def _deal_to(self, willing: Sequence[Player]) -> None:
        """Seats change hands first, which may leave too few to play."""
        self._timer.end()
        self._is_dealing = True
        self.observer.dealing()
        self._is_dealing = False
        seats = [player.seat for player in willing]
        staying = [player for player in self.people if player.seat in seats]
        if staying and len(self.players) >= self.fewest_players:
            self._begin(staying)
        else:
            self._emit()
            self._seats_changed()

    def flush(self) -> None:
        """Tell everyone what has happened so far, before a seat gets another listener."""
        self._publish()

    def _begin(self, willing: list[Player]) -> None:
        self.departed, self._has_started = (), True
        self._deal(willing)

    def _deal_in(self, seats: Collection[int]) -> None:
        for p in self.seated:
            self.players[p.seat] = replace(p, playing=p.seat in seats, ready=False, bet=0)
        self._note_players()

    def _score(self, gains: dict[int, int]) -> None:
        """By seat. Someone who has left wins nothing."""
        self.observer.scored(
            {
                self.players[seat].name: min(gain, 0) if seat in self._leaving else gain
                for seat, gain in gains.items()
            }
        )

    def _count_result(self, winners: Collection[int]) -> None:
        """Of a whole game, which everyone else in it has lost."""
        for p in self.seated:
            won = p.seat in winners
            self._change(p.seat, wins=p.wins + won, losses=p.losses + (p.playing and not won))
        self._score(dict.fromkeys(winners, 1))

    def _clear(self) -> None:
        """Take away the computers, and a game that nobody is left to play."""
        for computer in sorted(self.computers):
            self._remove(computer)
        self._stop_game()
        self._has_started = False

    def _stop_game(self, notice: Notice | None = None) -> None:
        self.departed, self._has_started = (), True
        self._deal_in(())
        self._timer.end()
        self._clear_cards()
        self._emit(notice)

    # The turn timer.

    def _begin_turn(self, time_up: Callable[[], None]) -> None:
        self._timer.begin(partial(self._act_and_publish, time_up))

    def _run_timer(self) -> bool:
        """It runs while someone is waiting for another person. Return whether that has changed."""
        if not self._timer.is_begun:
            return False
        asked = self._unready if self._is_waiting else self._seats_to_move()
        is_attended, is_waited_for = False, self._has_line
        for player in self.people:
            if player.connected:
                is_attended = True
                is_waited_for = is_waited_for or player.seat not in asked
        return self._timer.run(is_attended and is_waited_for and bool(asked))

    def _note_time_up(self, seat: int) -> None:
        self._turns_missed[seat] += 1
        if self.players[seat].connected and self._turns_missed[seat] >= _TURNS_TO_DOZE:
            self.observer.dozed(seat)
            self._note_away(seat)
        if not self.players[seat].connected:
            self._excused.add(seat)

    def _is_played_for(self, seat: int | None) -> bool:
        """Whether the table makes that seat's moves, with no wait for a person."""
        return seat in self.computers or seat in self._excused or seat in self._leaving

    # Small tools for a game's table.

    def _put(self, player: Player) -> None:
        self.players = dict(sorted({**self.players, player.seat: player}.items()))
        self._note_players()

    def _change(self, seat: int, **changes: object) -> None:
        self.players[seat] = replace(self.players[seat], **changes)
        self._note_players()

    def _note_players(self) -> None:
        self.seated = self.people = tuple(self.players.values())
        if self.computers:
            self.people = tuple(p for p in self.seated if p.seat not in self.computers)

    def _announce(self, kind: str, seat: int | None = None, amount: int | None = None) -> None:
        name = self.players[seat].name if seat else ""
        self._emit(Notice(kind, seat, name, amount))

    @staticmethod
    def _unknown(request: Request) -> IllegalMove:
        return IllegalMove(f"{quoted(request.move)} is not a move at this table.")


AnyTable = Table[Any, Any, SeatedView, Any]
"""For code that needs only what every table and every view has."""
