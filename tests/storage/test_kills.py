"""A few real kills. `python -m benchmarks.kills` makes a thousand."""

import sys
import time

import pytest

from cardgames.net.room.room import Room
from cardgames.net.server.store import RoomSaver
from cardgames.storage.history import History
from cardgames.storage.local import LocalSaver
from cardgames.table.table import Table
from tests.support.kills import App, Harm, Server, Solitaire, kill_often

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def kept_at(table, victim, mischief=None, **changes):
    changes |= {"tables": (table,), "mischief": mischief and staticmethod(mischief)}
    return type(victim.__name__, (victim,), changes)


@pytest.mark.parametrize("victim", [App, Server])
@pytest.mark.parametrize("table", ["hearts", pytest.param(None, marks=pytest.mark.slow)])
def test_nothing_that_was_shown_is_lost_or_counted_twice(table, victim):
    tally = kill_often(kept_at(table, victim) if table else victim, kills=3, seed=1, early=0)
    assert tally.seen["passes of several cards"] or not table
    assert tally.faults == []
    assert tally.kills.total() == 3


@pytest.mark.slow
def test_a_solitaire_is_killed_at_a_win_and_at_a_new_deal():
    tally = kill_often(kept_at("freecell", Solitaire), kills=3, seed=1, early=0)
    assert tally.faults == []
    moments = ("in mid-game", "at a win", "at a new deal")
    assert list(tally.kills) == [f"FreeCell, {moment}" for moment in moments]


def save_no_result():
    LocalSaver.finished = lambda *_: None


def save_each_result_twice():
    add = History.add
    History.add = lambda *given: (add(*given), add(*given))


def tell_before_saving():
    save_then = LocalSaver.save_then

    def late(saver, tell):
        tell()
        time.sleep(0.03)
        save_then(saver, lambda: None)

    LocalSaver.save_then = late


def pay_a_chip_too_many():
    change = Table._change

    def generous(table, seat, **changes):
        change(
            table, seat, **changes | ({"chips": changes["chips"] + 1} if "wins" in changes else {})
        )

    Table._change = generous


def save_only_the_first_deal():
    saved, first = RoomSaver.saved, []

    def stale(saver):
        if saver._room.table.in_play and not first:
            first.append(saved(saver))
        return first[0] if first else saved(saver)

    RoomSaver.saved = stale


def keep_no_standings():
    Room.scored = lambda *_: None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("victim", "table", "mischief", "harm"),
    [
        (App, "hearts", tell_before_saving, Harm.LOST),
        (App, "casino", save_no_result, Harm.LOST),
        (App, "casino", save_each_result_twice, Harm.TWICE),
        (Solitaire, "freecell", save_no_result, Harm.LOST),
        (Solitaire, "freecell", save_each_result_twice, Harm.TWICE),
        (Server, "casino", save_only_the_first_deal, Harm.LOST),
        (Server, "casino", pay_a_chip_too_many, Harm.CHIPS),
        (Server, "showdown", keep_no_standings, Harm.ROOM),
    ],
)
def test_the_checker_catches_a_process_that_is_made_to_go_wrong(victim, table, mischief, harm):
    """Blackjack's results come quickly. At Casino there are no standings while all are losing."""
    broken = kept_at(table, victim, mischief, most_moves=8 if table == "hearts" else 40)
    tally = kill_often(broken, kills=200, seed=1, early=0, most_faults=1)
    assert [fault.harm for fault in tally.faults] == [harm]
