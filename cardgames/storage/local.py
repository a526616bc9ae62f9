"""Chairs at local tables that are saved as they are played, and taken up where they were left."""

from typing import Any

from cardgames.engine.blackjack.events import Variant
from cardgames.storage.history import PRACTICE, Slot
from cardgames.storage.home import Home
from cardgames.storage.keepers import BlackjackKeeper, LocalKeeper, SnapKeeper
from cardgames.tables.blackjack import view as blackjack
from cardgames.tables.blackjack.saved import SavedBlackjack
from cardgames.tables.blackjack.table import BlackjackTable
from cardgames.tables.chair import LocalChair
from cardgames.tables.clock import Clock
from cardgames.tables.deals import Deals
from cardgames.tables.snap import view as snap
from cardgames.tables.snap.computer import SPEEDS, Computer
from cardgames.tables.snap.table import SnapTable
from cardgames.tables.table import Table, U


def blackjack_chair(
    home: Home, clock: Clock, setup: blackjack.BlackjackSetup, deals: Deals
) -> LocalChair[blackjack.Update]:
    """A round left open is played out first, so quitting is no way out of a bad bet."""
    practice = deals.practice or setup.bankroll is not None
    keeper = BlackjackKeeper(home, setup.variant, practice)
    saved = None if practice else keeper.left_off(SavedBlackjack)
    return _seat(keeper, BlackjackTable(setup, deals, clock), saved, home)


def snap_chair(
    home: Home, clock: Clock, setup: snap.SnapSetup, deals: Deals, computer: Computer, afresh: bool
) -> LocalChair[snap.Update]:
    keeper = SnapKeeper(home, "snap", deals.practice)
    saved = None if afresh or deals.practice else keeper.left_off(snap.SavedSnap)
    same_game = saved and saved.setup.rules == setup.rules
    return _seat(
        keeper, SnapTable(setup, deals, clock, computer), saved if same_game else None, home
    )


def resumed_chair(home: Home, clock: Clock, slot: Slot) -> LocalChair[Any] | None:
    """The game in `slot` on its own terms, unless another window has taken it up."""
    game = slot.game.removeprefix(PRACTICE)
    keeper_class = BlackjackKeeper if game in list(Variant) else SnapKeeper
    keeper = keeper_class(home, game, practice=game != slot.game)
    saved = keeper.left_off(SavedBlackjack if game in list(Variant) else snap.SavedSnap)
    if saved is None:
        keeper.close()
        return None
    if isinstance(saved, SavedBlackjack):
        return _seat(keeper, BlackjackTable(saved.setup, Deals(), clock), saved, home)
    computer = Computer(SPEEDS[home.snap_speed])
    return _seat(keeper, SnapTable(saved.setup, Deals(), clock, computer), saved, home)


def _seat(keeper: LocalKeeper, table: Table[U], saved: object, home: Home) -> LocalChair[U]:
    keeper.table, table.keeper = table, keeper
    if saved:
        table.restore(saved)
    return LocalChair(table, home.player.name)
