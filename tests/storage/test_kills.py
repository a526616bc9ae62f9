"""A few real kills. `python -m benchmarks.kills` makes a thousand."""

import sys

import pytest

from cardgames.net.room import Room
from cardgames.net.store import RoomSaver
from cardgames.storage.history import History
from cardgames.storage.local_saver import LocalSaver
from tests.support.kills import App, Harm, Server, kill_often
from tests.support.kills_in_any_game import AnyApp, AnyServer

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.mark.parametrize("victim", [App, Server, AnyApp, AnyServer])
def test_nothing_that_was_shown_is_lost_or_counted_twice(victim):
    tally = kill_often(victim, kills=3, seed=1, early=0)
    assert tally.faults == []
    assert tally.kills.total() == 3


def save_no_result():
    LocalSaver.finished = lambda *_: None


def save_each_result_twice():
    add = History.add
    History.add = lambda *given: (add(*given), add(*given))


def save_only_the_first_deal():
    saved, first = RoomSaver.saved, []

    def stale(saver):
        if saver._room.table.has_dealt and not first:
            first.append(saved(saver))
        return first[0] if first else saved(saver)

    RoomSaver.saved = stale


def keep_no_standings():
    Room.scored = lambda *_: None


@pytest.mark.parametrize(
    ("victim", "mischief", "harm"),
    [
        (AnyApp, save_no_result, Harm.LOST),
        (AnyApp, save_each_result_twice, Harm.TWICE),
        (AnyServer, save_only_the_first_deal, Harm.LOST),
        (AnyServer, keep_no_standings, Harm.ROOM),
    ],
)
def test_the_checker_catches_a_process_that_is_made_to_go_wrong(victim, mischief, harm):
    class Broken(victim):
        """It stays at the Casino table, where results come quickly."""

        tables = ("casino",)
        most_moves = 40

    Broken.mischief = staticmethod(mischief)
    tally = kill_often(Broken, kills=200, seed=1, early=0, most_faults=1)
    assert [fault.harm for fault in tally.faults] == [harm]
