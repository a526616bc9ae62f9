"""Chairs at local tables that are saved as they are played, and taken up where they were left."""

from enum import StrEnum
from typing import Any

from cardgames.storage.history import PRACTICE, Slot
from cardgames.storage.home import Home
from cardgames.storage.keepers import BlackjackKeeper, LocalKeeper, SnapKeeper
from cardgames.storage.past import Body
from cardgames.tables.blackjack import view as blackjack
from cardgames.tables.blackjack.saved import SavedBlackjack
from cardgames.tables.blackjack.table import BlackjackTable
from cardgames.tables.chair import LocalChair
from cardgames.tables.clock import Clock
from cardgames.tables.deals import Deals
from cardgames.tables.names import unique_name
from cardgames.tables.snap import view as snap
from cardgames.tables.snap.computer import RECENT_RACES, SPEEDS, AdaptiveComputer, Computer
from cardgames.tables.snap.drill import DrillTable
from cardgames.tables.snap.table import SnapTable
from cardgames.tables.table import Table, U


class SnapMode(StrEnum):
    """Each value is that game's name in the history."""

    COMPUTER = "snap"
    TWO_PLAYERS = "snap-two"
    DRILL = "drill"


def blackjack_chair(
    home: Home, clock: Clock, setup: blackjack.BlackjackSetup, deals: Deals
) -> LocalChair[blackjack.Update]:
    """A round left open is played out first, so quitting is no way out of a bad bet."""
    practice = deals.practice or setup.bankroll is not None
    keeper = BlackjackKeeper(home, setup.variant, practice)
    saved = _left_off(keeper, clock)
    if practice:
        saved = None
    return _seat(keeper, BlackjackTable(setup, deals, clock), saved, home.player.name)


def computer_for(home: Home, speed: str | None = None) -> Computer:
    """An adaptive one starts from the player's last races."""
    if (speed := speed or home.snap_speed) in SPEEDS:
        return Computer(SPEEDS[speed])
    return AdaptiveComputer(home.history.recent_reactions(home.player.key, RECENT_RACES))


def snap_chair(
    home: Home,
    clock: Clock,
    setup: snap.SnapSetup,
    deals: Deals,
    mode: SnapMode = SnapMode.COMPUTER,
    computer: Computer | None = None,
    afresh: bool = False,
) -> LocalChair[snap.Update]:
    if mode is SnapMode.DRILL:
        return _drill_chair(home, clock, setup, deals)
    keeper = SnapKeeper(home, mode, deals.practice)
    saved = _left_off(keeper, clock)
    same_game = saved and not (afresh or deals.practice) and saved.setup.rules == setup.rules
    return _seat_for_snap(home, clock, setup, deals, keeper, saved if same_game else None, computer)


def resumed_chair(home: Home, clock: Clock, slot: Slot) -> LocalChair[Any] | None:
    """The game in `slot` on its own terms, unless another window has taken it up."""
    game = slot.game.removeprefix(PRACTICE)
    is_snap = game in list(SnapMode)
    keeper = (SnapKeeper if is_snap else BlackjackKeeper)(home, game, practice=game != slot.game)
    saved = _left_off(keeper, clock)
    if saved is None:
        keeper.close()
        return None
    if is_snap:
        return _seat_for_snap(home, clock, saved.setup, Deals(), keeper, saved)
    return _seat(keeper, BlackjackTable(saved.setup, Deals(), clock), saved, home.player.name)


def _left_off(keeper: LocalKeeper, clock: Clock) -> Any:
    """Asked even before a new game, so that one that cannot be read is not written over."""

    def empty_table(setup: Any) -> Table[Any]:
        if isinstance(keeper, SnapKeeper):
            two = keeper.game == SnapMode.TWO_PLAYERS
            return SnapTable(setup, Deals(), clock, None if two else Computer(SPEEDS["normal"]))
        if setup.variant != keeper.game:
            raise ValueError("It is saved under another game's name")
        return BlackjackTable(setup, Deals(), clock)

    kind = snap.SavedSnap if isinstance(keeper, SnapKeeper) else SavedBlackjack
    return keeper.left_off(kind, empty_table)


def _seat_for_snap(
    home: Home,
    clock: Clock,
    setup: snap.SnapSetup,
    deals: Deals,
    keeper: LocalKeeper,
    saved: object,
    computer: Computer | None = None,
) -> LocalChair[snap.Update]:
    name = home.player.name
    if keeper.game == SnapMode.TWO_PLAYERS:
        return _seat(
            keeper, SnapTable(setup, deals, clock), saved, name, unique_name("Friend", [name])
        )
    return _seat(
        keeper, SnapTable(setup, deals, clock, computer or computer_for(home)), saved, name
    )


def _drill_chair(
    home: Home, clock: Clock, setup: snap.SnapSetup, deals: Deals
) -> LocalChair[snap.Update]:
    def keep(story: list[snap.Update]) -> None:
        home.history.add(
            home.player, Body(1, snap_seen=story).result(SnapMode.DRILL, deals.practice, 0)
        )
        home.history.commit()

    return LocalChair(DrillTable(setup, deals, clock, keep), home.player.name)


def _seat(keeper: LocalKeeper, table: Table[U], saved: object, *names: str) -> LocalChair[U]:
    keeper.table, table.keeper = table, keeper
    if saved:
        table.restore(saved)
    return LocalChair(table, *names)
