"""The slap games' side of the contract. Each has one table, named as the game is."""

from collections.abc import Sequence
from typing import Any

from cardgames.engine.chance import check_stack
from cardgames.engine.errors import BadValue
from cardgames.games.slap import options, remote
from cardgames.games.slap.formats import FORMATS
from cardgames.games.slap.options import DRILL, SEATS, TWO_NAMES, TWO_PLAYERS, mode_of, record_name
from cardgames.games.slap.replay import replay_game, retell_game
from cardgames.games.slap.rules.events import Event
from cardgames.games.slap.rules.game import rebuild
from cardgames.games.slap.rules.matches import FEWEST_SEATS, MOST_SEATS, RATSCREW, SNAP, SlapRules
from cardgames.games.slap.rules.record import SlapRecord
from cardgames.games.slap.scene import scene_of
from cardgames.games.slap.table.computer import RECENT_RACES, SPEEDS, AdaptiveComputer, Computer
from cardgames.games.slap.table.drill import DrillTable
from cardgames.games.slap.table.table import SlapTable
from cardgames.games.slap.table.view import SavedSlap, SlapSetup, SlapUpdate, TableView
from cardgames.games.slap.words.pages import game_title, rules_page, unusual_matches
from cardgames.games.slap.words.story import tell_update
from cardgames.table.client import my_seat_among
from cardgames.table.clock import Clock
from cardgames.table.common_options import CARDS, DELAY, SEED, TURN_SECONDS
from cardgames.table.contract import Game, LocalPlayer, Replay, check_seats
from cardgames.table.deals import Deals
from cardgames.table.messages import Player, StoredGame
from cardgames.table.options import Choices, Option, Value
from cardgames.table.page import Page
from cardgames.table.scene import Scene
from cardgames.table.table import Table


class Slap(Game[SlapSetup, SavedSlap, SlapRecord, TableView, Event]):
    formats = FORMATS
    most_seats = MOST_SEATS
    tell = staticmethod(tell_update)
    is_sound = staticmethod(remote.is_sound)
    follow = staticmethod(remote.follow)

    def setup(self, table: str, choices: Choices, hosted: bool) -> SlapSetup:
        check_stack(choices[CARDS], 1)
        rules = _rules(table, choices)
        _check_mode(rules, choices)
        head_start_ms = choices[options.HEAD_START]
        return SlapSetup(rules, choices[DELAY], head_start_ms, hosted, choices[TURN_SECONDS])

    def choices_of(self, setup: SlapSetup) -> tuple[str, dict[str, Value]]:
        rules = setup.rules
        given: dict[Option[Any], Value] = {
            SEATS: rules.seats,
            options.FIRST_TO: rules.first_to,
            options.HEAD_START: setup.head_start_ms,
            DELAY: setup.delay_ms,
            TURN_SECONDS: setup.turn_seconds,
        }
        if rules.game == SNAP:
            given[options.SANDWICHES] = rules.sandwiches
        elif rules.game == RATSCREW:
            slaps = [options.DOUBLES] * rules.doubles + [options.SANDWICHES_ONLY] * rules.sandwiches
            given[options.SLAPS] = ",".join(slaps) or options.NO_SLAPS
        return rules.game, {option.name: value for option, value in given.items()}

    def new_table(self, setup: SlapSetup, deals: Deals, clock: Clock) -> Table:
        return SlapTable(setup, deals, clock)

    def local_table(
        self, setup: SlapSetup, deals: Deals, clock: Clock, player: LocalPlayer
    ) -> Table:
        if player.kind == record_name(setup.rules.game, DRILL):
            return DrillTable(setup, deals, clock)
        people = 2 if player.kind == record_name(setup.rules.game, TWO_PLAYERS) else 1
        computers = [_computer(player) for _ in range(setup.rules.seats - people)]
        table = SlapTable(setup, deals, clock, computers)
        table.names = player.choices[TWO_NAMES]
        return table

    def check_saved(self, saved: SavedSlap) -> None:
        if saved.record:
            rebuild(saved.record)[1][-1]
        check_seats((*saved.players, *saved.computers), saved.setup.rules.seats)

    def record_kind(self, table: str, choices: Choices) -> str:
        return record_name(table, mode_of(choices))

    def result_kind(self, kind: str, setup: SlapSetup) -> str:
        return kind if setup.rules.has_races else kind.replace(RATSCREW, options.BEGGAR)

    def describe(self, setup: SlapSetup) -> str:
        rules = setup.rules
        first_to = f"first to {rules.first_to}" if rules.first_to else ""
        matches = unusual_matches(rules) if rules.has_races else game_title(rules)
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
        return retell_game(record, players)

    def reactions(self, stored: StoredGame[SlapRecord, SlapUpdate]) -> list[int]:
        """Won or lost."""
        events = [update.event for update in self.updates_of(stored) if update.event]
        claims = [claim for event in events for claim in event.reactions]
        return [claim.ms for claim in claims if claim.seat == stored.seat]

    def replay(self, table: str, choices: Choices, moves: list[str]) -> Replay:
        return replay_game(_rules(table, choices), Deals(choices[SEED] or 0, choices[CARDS]), moves)


def _rules(game: str, choices: Choices) -> SlapRules:
    doubles = game == SNAP
    sandwiches = game == SNAP and choices[options.SANDWICHES]
    if game == RATSCREW:
        slaps = choices[options.SLAPS].split(",")
        doubles, sandwiches = options.DOUBLES in slaps, options.SANDWICHES_ONLY in slaps
    return SlapRules(sandwiches, choices[options.FIRST_TO], game, choices[SEATS], doubles)


def _check_mode(rules: SlapRules, choices: Choices) -> None:
    mode = mode_of(choices)
    no_computer = mode == DRILL or (mode == TWO_PLAYERS and rules.seats == FEWEST_SEATS)
    if no_computer and (choices.has(options.SPEED) or choices.has(options.REACTION)):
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
    if (exactly := player.choices[options.REACTION]) is not None:
        return Computer(exactly, exact=True)
    if (speed := player.choices[options.SPEED]) in SPEEDS:
        return Computer(SPEEDS[speed])
    return AdaptiveComputer(player.recent_reactions(RECENT_RACES))
