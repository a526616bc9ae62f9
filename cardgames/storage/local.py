"""Local tables, which are saved as they are played and taken up where they were left."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cardgames.storage.history import SavedTable, Slot
from cardgames.storage.local_saver import LocalSaver
from cardgames.storage.user_data import UserData
from cardgames.table.client import LocalClient
from cardgames.table.clock import Clock
from cardgames.table.common_options import CARDS, SEED
from cardgames.table.contract import AnyGame, LocalPlayer
from cardgames.table.deals import Deals
from cardgames.table.entry import TableKind
from cardgames.table.names import unique_name
from cardgames.table.options import Choices, singly
from cardgames.table.table import Table

_REPLACED = "This takes the place of your unfinished practice game."


def local_client(
    user: UserData,
    clock: Clock,
    table: TableKind,
    choices: Choices,
    afresh: bool = False,
    deals: Deals | None = None,
    say: Callable[[str], object] = lambda _: None,
) -> LocalClient:
    """A game that was left under other rules stays as it is, to be carried on.

    One with these rules is taken up, unless the player has asked to start `afresh`.
    A practice game is always dealt afresh, as its flags say, so `say` is told if one is lost.
    """
    game, choices = user.games.tables[table].game, choices.over(user.settings)
    setup, kind = game.setup(table.name, choices, False), game.record_kind(table.name, choices)
    options = singly((SEED, CARDS, *(table.play or ())))
    practice = any(option.practice and choices[option] != option.default for option in options)
    new_table = partial(_new_table, user, clock, kind, choices)
    new = new_table(setup, deals or Deals(choices[SEED], choices[CARDS]))
    saver = LocalSaver(user, kind, practice, lambda _, kept: _is_like(game, new, kept))
    # Asked even before a new game, so that one that cannot be read is not written over.
    saved = saver.left_off(new_table)
    if saved and practice:
        say(_REPLACED)
    carries_on = saved and not practice and new.takes_up(saved, afresh)
    return _seat(user, saver, new, saved if carries_on else None)


def _is_like(game: AnyGame, new: Table, kept: SavedTable) -> bool:
    """One that cannot be read counts, so that it is put aside and the player is told."""
    saved = _read(game, kept)
    return saved is None or new.takes_up(saved, afresh=False)


def _read(game: AnyGame, kept: SavedTable) -> Any:
    try:
        return game.formats.saved.read(kept.body)
    except Exception:  # Damage can break a game in any way.
        return None


def described(user: UserData, slot: Slot) -> str:
    """How the game in `slot` is set up, if it can say."""
    game, kept = user.games.of_record(slot.kind).game, user.history.slots(slot.player).get(slot)
    saved = _read(game, kept) if kept else None
    return game.describe(saved.setup) if saved else ""


def carried_on(user: UserData, clock: Clock, slot: Slot) -> LocalClient | None:
    """The game in `slot` on its own terms, unless another window has taken it up."""
    kind = slot.kind
    saver = LocalSaver(user, kind, kind != slot.game, lambda held, _: held == slot)
    new_table = partial(_new_table, user, clock, kind, user.settings)
    if (saved := saver.left_off(new_table)) is None:
        saver.close()
        return None
    client = _seat(user, saver, table := new_table(saved.setup), saved)
    if kind != slot.game:
        client.choices = table.carry_on_practice(saved)
    return client


def _new_table(
    user: UserData,
    clock: Clock,
    kind: str,
    choices: Choices,
    setup: Any,
    deals: Deals | None = None,
) -> Table:
    entry = user.games.of_record(kind)
    recent = partial(user.history.recent_reactions, user.player.key, entry.record_names)
    return entry.game.local_table(
        setup, deals or Deals(), clock, LocalPlayer(kind, choices, recent)
    )


def _seat(user: UserData, saver: LocalSaver, table: Table, saved: object) -> LocalClient:
    names = list(table.names or [user.player.name])
    while len(names) + len(table.computers) < table.seats:
        names.append(unique_name("Friend", names))
    saver.table, table.saver = table, saver
    if saved:
        table.restore(saved)
    return LocalClient(table, *names)
