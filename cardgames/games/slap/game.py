"""The slap games' side of the contract: setting up, following a server's game, and retelling."""

import dataclasses
from collections import deque
from collections.abc import Sequence

from cardgames.engine.chance import check_stack
from cardgames.engine.errors import BadValue, quoted
from cardgames.table.client import my_seat_among
from cardgames.table.clock import Clock
from cardgames.table.contract import Ending, Game, LocalPlayer, Replay, check_seats
from cardgames.table.deals import Deals
from cardgames.table.grammar import listed
from cardgames.table.messages import Player, StoredGame, Update
from cardgames.table.options import CARDS, DELAY, SEED, TURN_SECONDS, Choices, Value
from cardgames.table.scene import Page, Scene
from cardgames.table.table import Table

from . import entry
from .drill import DrillTable
from .entry import BEGGAR, DRILL, ONLINE, SEATS, TWO_NAMES, TWO_PLAYERS, mode_of, record_name
from .matches import FEWEST_SEATS, MOST_SEATS, RATSCREW, SNAP, SlapRules
from .race import RECENT_RACES, AdaptiveComputer, Computer
from .rules import Action, Claim, Event, Kind, SlapGame, SlapRecord, SlapView, Step, rebuild
from .scene import scene_of
from .table import SlapTable
from .view import FORMATS, SavedSlap, SlapSetup, SlapUpdate, TableView
from .words import new_debt, rules_page, tell_untimed, tell_update, unusual_matches

MOST_CARDS = 100_000
"""Where a replay stops: a few deals of Beggar-My-Neighbour never end."""
_FEWEST_CLAIMS = {
    Kind.SNAPPED: 1,
    Kind.FALSE_SNAP: 1,
    Kind.BURNT: 1,
    Kind.TIED: 2,
    Kind.TOO_LATE: 2,
}


def is_sound(update: SlapUpdate) -> bool:
    view, seats = update.view, set(update.view.rules.seat_numbers)
    taken = {player.seat for player in view.players}
    if view.drill or len(taken) < len(view.players) or not {*taken, *view.computers} <= seats:
        return False
    if view.game and not _game_is_sound(view.game, seats):
        return False
    return all(_event_is_sound(event, seats) for event in (update.event, view.last_race) if event)


def _game_is_sound(game: SlapView, seats: set[int]) -> bool:
    named = {game.turn, game.winner, *game.out, *game.barred}
    if game.debt:
        named |= {game.debt.maker, game.debt.payer}
    return len(game.stocks) == len(game.scores) == len(seats) and named <= {None, *seats}


def _event_is_sound(event: Event, seats: set[int]) -> bool:
    named = {event.seat, *(claim.seat for claim in event.claims)}
    enough = _FEWEST_CLAIMS.get(event.kind, 0) <= len(event.claims) <= len(seats)
    return enough and named <= {None, *seats}


def follow(seen: list[SlapUpdate], update: SlapUpdate, seat: int) -> Ending | None:
    game = update.view.game
    if game is None or (game.winner and not game.placed):
        seen.clear()  # Someone left before any card. That is no game.
        return None
    if update.event is None:
        return None
    seen.append(update)
    if update.event.kind is Kind.WON:
        rules = update.view.rules
        kind = record_name(rules.game if rules.has_races else BEGGAR, ONLINE)
        return Ending(kind, 1 if update.event.seat == seat else -1)
    return None


def replay(table: str, choices: Choices, moves: list[str]) -> Replay:
    rules, deals = _rules(table, choices), Deals(choices[SEED] or 0, choices[CARDS])
    game, to_come, story = SlapGame(rules), deque(enumerate(moves, 1)), []
    while game.winner is None and game.placed < MOST_CARDS:
        if game.racing:
            steps = _race(game, *(to_come.popleft() if to_come else (len(moves) + 1, None)))
        elif game.needs_collect:
            steps = game.collect()
        else:
            steps = game.place(game.turn) if game.turn else game.deal(deals.next().cards)
        for event, cards in steps:
            view = TableView(0, rules, (), cards)
            story.append(" ".join([tell_untimed(event, view), *new_debt(event, view)]))
    if to_come:
        number, move = to_come[0]
        ended = "over" if game.winner else f"stopped at {MOST_CARDS:,} cards,"
        raise BadValue(
            f"Too many moves: the game was {ended} before move {number}, {quoted(move)}."
        )
    if game.winner is None:
        story.append(f"Nobody has won after {MOST_CARDS:,} cards, so the game is stopped.")
    return Replay(story, {"winner": game.winner, "cards_placed": game.placed})


def _race(game: SlapGame, number: int, move: str | None) -> list[Step]:
    seats = [str(seat) for seat in game.contenders]
    wanted = f"the seat that wins the race at card {game.placed:,}: {listed(seats, 'or')}"
    if move is None:
        raise BadValue(f"Too few moves: move {number} must be {wanted}.")
    if move not in seats:
        raise BadValue(f"Move {number}, {quoted(move)}, is refused. It must be {wanted}.")
    return game.snap([Claim(int(move), game.placed, 0)])


class Slap(Game[SlapSetup, SavedSlap, SlapRecord, TableView, Event]):
    formats = FORMATS
    most_seats = MOST_SEATS
    tell = staticmethod(tell_update)
    is_sound = staticmethod(is_sound)
    replay = staticmethod(replay)
    follow = staticmethod(follow)

    def setup(self, table: str, choices: Choices, hosted: bool) -> SlapSetup:
        check_stack(choices[CARDS], 1)
        rules = _rules(table, choices)
        _check_mode(rules, choices)
        head_start_ms = choices[entry.HEAD_START]
        return SlapSetup(rules, choices[DELAY], head_start_ms, hosted, choices[TURN_SECONDS])

    def choices_of(self, setup: SlapSetup) -> tuple[str, dict[str, Value]]:
        rules = setup.rules
        given: dict[str, Value] = {
            SEATS.name: rules.seats,
            entry.FIRST_TO.name: rules.first_to,
            entry.HEAD_START.name: setup.head_start_ms,
            DELAY.name: setup.delay_ms,
            TURN_SECONDS.name: setup.turn_seconds,
        }
        if rules.game == SNAP:
            given[entry.SANDWICHES.name] = rules.sandwiches
        elif rules.game == RATSCREW:
            slaps = [entry.DOUBLES] * rules.doubles + [entry.SANDWICHES_ONLY] * rules.sandwiches
            given[entry.SLAPS.name] = ",".join(slaps) or entry.NO_SLAPS
        return rules.game, given

    def new_table(
        self, setup: SlapSetup, deals: Deals, clock: Clock
    ) -> Table[SlapSetup, SavedSlap, TableView, Event]:
        return SlapTable(setup, deals, clock)

    def local_table(
        self, setup: SlapSetup, deals: Deals, clock: Clock, player: LocalPlayer
    ) -> Table[SlapSetup, SavedSlap, TableView, Event]:
        if player.kind == record_name(setup.rules.game, DRILL):
            return DrillTable(setup, deals, clock)
        people = 2 if player.kind == record_name(setup.rules.game, TWO_PLAYERS) else 1
        computers = [_computer(player) for _ in range(setup.rules.seats - people)]
        table = SlapTable(setup, deals, clock, computers)
        table.names = player.choices[TWO_NAMES]
        return table

    def moves_in(self, saved: SavedSlap) -> Sequence[Action]:
        return saved.record.actions if saved.record else ()

    def with_moves(self, saved: SavedSlap, moves: Sequence[Action]) -> SavedSlap:
        record = saved.record and dataclasses.replace(saved.record, actions=list(moves))
        return dataclasses.replace(saved, record=record)

    def check_saved(self, saved: SavedSlap) -> None:
        if saved.record:
            rebuild(saved.record)[1][-1]
        check_seats((*saved.players, *saved.computers), saved.setup.rules.seats)

    def record_kind(self, table: str, choices: Choices) -> str:
        return record_name(table, mode_of(choices))

    def result_kind(self, kind: str, record: SlapRecord | None, gain: int) -> str:
        """A drill has no record."""
        return kind.replace(RATSCREW, BEGGAR) if record and not record.rules.has_races else kind

    def describe(self, saved: SavedSlap) -> str:
        rules = saved.setup.rules
        first_to = f"first to {rules.first_to}" if rules.first_to else ""
        matches = unusual_matches(rules) if rules.has_races else ""
        return ", ".join(filter(None, [f"{rules.seats} seats", matches, first_to]))

    def rules_page(self, table: str, choices: Choices) -> Page:
        return rules_page(_rules(table, choices))

    def rules_page_at(self, view: TableView) -> Page:
        return rules_page(view.rules, drill=view.drill is not None)

    def scene(self, updates: Sequence[SlapUpdate], seats: tuple[int, ...]) -> Scene:
        return scene_of(updates, seats, self.tell_all(updates, my_seat_among(seats)))

    def is_result(self, update: SlapUpdate) -> bool:
        return update.event is not None and bool(update.event.taken or not update.view.in_play)

    def retell(
        self, record: SlapRecord, players: tuple[Player, ...], seat: int
    ) -> list[SlapUpdate]:
        return [
            Update(TableView(state, record.rules, players, view), event)
            for state, (event, view) in enumerate(rebuild(record)[1])
        ]

    def reactions(self, stored: StoredGame[SlapRecord, SlapUpdate]) -> list[int]:
        """Won or lost."""
        events = [update.event for update in self.updates_of(stored) if update.event]
        claims = [claim for event in events for claim in event.reactions]
        return [claim.ms for claim in claims if claim.seat == stored.seat]


def _rules(game: str, choices: Choices) -> SlapRules:
    doubles = game == SNAP
    sandwiches = game == SNAP and choices[entry.SANDWICHES]
    if game == RATSCREW:
        slaps = choices[entry.SLAPS].split(",")
        doubles, sandwiches = entry.DOUBLES in slaps, entry.SANDWICHES_ONLY in slaps
    return SlapRules(sandwiches, choices[entry.FIRST_TO], game, choices[SEATS], doubles)


def _check_mode(rules: SlapRules, choices: Choices) -> None:
    mode = mode_of(choices)
    no_computer = mode == DRILL or (mode == TWO_PLAYERS and rules.seats == FEWEST_SEATS)
    if no_computer and (choices.has(entry.SPEED) or choices.has(entry.REACTION)):
        raise BadValue("Choose one of --two-players, --drill and a speed for the computer.")
    if (names := choices[TWO_NAMES]) and (mode, len(names)) != (TWO_PLAYERS, 2):
        raise BadValue("Two can share this keyboard, outside the drill: give two names.")
    if mode != DRILL:
        return
    if choices[CARDS]:
        raise BadValue("The drill lays out its own cards, so it takes --seed but not --cards.")
    if rules.seats != FEWEST_SEATS:
        raise BadValue("The drill has nobody to race, so it takes no more seats.")
    if not rules.has_races:
        raise BadValue("Beggar-My-Neighbour has no matches, so it has no drill.")


def _computer(player: LocalPlayer) -> Computer:
    """An adaptive one starts from the player's last races."""
    if (exactly := player.choices[entry.REACTION]) is not None:
        return Computer(exactly, exact=True)
    if (speed := player.choices[entry.SPEED]) in entry.SPEEDS:
        return Computer(entry.SPEEDS[speed])
    return AdaptiveComputer(player.recent_reactions(RECENT_RACES))
