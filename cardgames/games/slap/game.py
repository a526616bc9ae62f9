"""Snap's side of the contract."""

from collections.abc import Sequence

from cardgames.engine.chance import check_stack
from cardgames.engine.errors import BadValue
from cardgames.games.slap import options, remote
from cardgames.games.slap.formats import FORMATS
from cardgames.games.slap.rules import SEATS, Kind, SnapRecord, SnapRules
from cardgames.games.slap.scene import scene_of
from cardgames.games.slap.table.computer import RECENT_RACES, SPEEDS, AdaptiveComputer, Computer
from cardgames.games.slap.table.drill import DrillTable
from cardgames.games.slap.table.retell import retell_snap
from cardgames.games.slap.table.table import SnapTable
from cardgames.games.slap.table.view import SavedSnap, SnapSetup, SnapUpdate, TableView
from cardgames.games.slap.words.pages import snap_page
from cardgames.games.slap.words.story import tell_update
from cardgames.table.client import my_seat_among
from cardgames.table.clock import Clock
from cardgames.table.common_options import CARDS, DELAY
from cardgames.table.contract import Game, LocalPlayer
from cardgames.table.deals import Deals
from cardgames.table.messages import Player, StoredGame
from cardgames.table.options import Choices
from cardgames.table.page import Page
from cardgames.table.scene import Scene
from cardgames.table.table import Table

_KINDS = {options.COMPUTER: "snap", options.TWO_PLAYERS: "snap-two", options.DRILL: "drill"}


class Slap(Game[SnapSetup]):
    formats = FORMATS
    most_seats = len(SEATS)
    tell = staticmethod(tell_update)
    is_sound = staticmethod(remote.is_sound)
    follow = staticmethod(remote.follow)

    def setup(self, table: str, choices: Choices, hosted: bool) -> SnapSetup:
        check_stack(choices[CARDS], 1)
        mode = choices[options.MODE]
        if mode != options.COMPUTER and (
            choices.has(options.SPEED) or choices.has(options.REACTION)
        ):
            raise BadValue("Choose one of --two-players, --drill and a speed for the computer.")
        if mode == options.DRILL and choices[CARDS]:
            raise BadValue("The drill lays out its own cards, so it takes --seed but not --cards.")
        return SnapSetup(_rules(choices), choices[DELAY], choices[options.HEAD_START], hosted)

    def new_table(self, setup: SnapSetup, deals: Deals, clock: Clock) -> Table:
        return SnapTable(setup, deals, clock)

    def local_table(
        self, setup: SnapSetup, deals: Deals, clock: Clock, player: LocalPlayer
    ) -> Table:
        if player.kind == _KINDS[options.DRILL]:
            return DrillTable(setup, deals, clock)
        shared = player.kind == _KINDS[options.TWO_PLAYERS]
        return SnapTable(setup, deals, clock, None if shared else _computer(player))

    def check_saved(self, saved: SavedSnap) -> None:
        if saved.record:
            saved.record.rebuild()[1][-1]

    def record_kind(self, table: str, choices: Choices) -> str:
        return _KINDS[choices[options.MODE]]

    def rules_page(self, table: str, choices: Choices) -> Page:
        return snap_page(_rules(choices))

    def rules_page_at(self, view: TableView) -> Page:
        return snap_page(view.rules, drill=view.drill is not None)

    def scene(self, updates: Sequence[SnapUpdate], seats: tuple[int, ...]) -> Scene:
        return scene_of(updates, seats, self.tell_all(updates, my_seat_among(seats)))

    def retell(
        self, record: SnapRecord, players: tuple[Player, ...], seat: int
    ) -> list[SnapUpdate]:
        return retell_snap(record, players)

    def reactions(self, stored: StoredGame[SnapRecord, SnapUpdate]) -> list[int]:
        """Won or lost. A false snap is no race, and being too late repeats the winner's claim."""
        heard = {Kind.FALSE_SNAP: slice(0), Kind.TOO_LATE: slice(1, None)}
        events = [update.event for update in self.updates_of(stored) if update.event]
        claims = [claim for e in events for claim in e.claims[heard.get(e.kind, slice(None))]]
        return [claim.ms for claim in claims if claim.seat == stored.seat]


def _rules(choices: Choices) -> SnapRules:
    return SnapRules(choices[options.SANDWICHES], choices[options.FIRST_TO])


def _computer(player: LocalPlayer) -> Computer:
    """An adaptive one starts from the player's last races."""
    if (exactly := player.choices[options.REACTION]) is not None:
        return Computer(exactly, exact=True)
    if (speed := player.choices[options.SPEED]) in SPEEDS:
        return Computer(SPEEDS[speed])
    return AdaptiveComputer(player.recent_reactions(RECENT_RACES))
