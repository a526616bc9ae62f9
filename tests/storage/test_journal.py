"""A long game is saved by appending, here and on a server, and comes back whole."""

import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest

from cardgames.net.server.store import Store
from cardgames.storage.database import Database
from tests.support.home import history_locked, new_user, sql
from tests.support.rooms import gather, room_of
from tests.support.sizes import (
    BEGGAR,
    long_deal,
    long_slap_game,
    place_in_a_room_until,
    place_until,
)


def record_of(window):
    return window.client._table.save().record


def comes_back_whole(window):
    record = record_of(window)
    window.die()
    again = record_of(long_slap_game())
    return len(record.actions) > 100 and again.actions[: len(record.actions)] == record.actions


def test_a_late_move_writes_no_more_than_an_early_one():
    window = long_slap_game()

    def written_after(cards):
        db, statements = place_until(window, cards).user.history._connection, []
        db.set_trace_callback(statements.append)
        place_until(window, cards + 100)
        return sum(map(len, statements))

    early, late = written_after(50), written_after(500)
    assert late < 1.3 * early
    assert comes_back_whole(window)


def test_a_game_that_was_carried_on_is_saved_whole_again():
    place_until(long_slap_game(), 70).die()
    assert comes_back_whole(place_until(long_slap_game(), 140))


def test_moves_made_while_the_file_was_locked_are_saved_later():
    window = place_until(long_slap_game(), 20)
    with history_locked():
        place_until(window, 110)
    assert comes_back_whole(place_until(window, 111))


@pytest.mark.parametrize("loss", ["parts WHERE number = 1", "parts", "unfinished"])
def test_what_the_file_loses_in_mid_game_is_written_again(loss):
    window = place_until(long_slap_game(), 110)
    sql(f"DELETE FROM {loss}")
    assert comes_back_whole(place_until(window, 111))


@pytest.mark.parametrize("number", [0, 2])
def test_a_game_that_has_lost_moves_is_kept_aside_with_the_rest(number):
    place_until(long_slap_game(), 90).die()
    sql(f"DELETE FROM parts WHERE number = {number}")
    kept = sql("SELECT body FROM parts")
    window = place_until(long_slap_game(), 90)
    assert "kept aside" in window.user.warning
    assert sql("SELECT body FROM parts WHERE owner LIKE 'ASIDE %'") == kept


def test_a_new_game_takes_none_of_the_last_ones_moves():
    place_until(long_slap_game(), 200).die()
    assert comes_back_whole(place_until(long_slap_game(afresh=True, delay_ms=7), 110))


def test_the_parts_go_with_their_game():
    place_until(long_slap_game(), 50).die()
    assert sql("SELECT 1 FROM parts")
    assert new_user().history.reset("")
    assert not sql("SELECT 1 FROM parts")


async def test_a_served_game_comes_back_whole_after_failed_writes(clock, tmp_path):
    async with room_of(clock, "ratscrew", long_deal(), Store(tmp_path), **BEGGAR) as server:
        friends = await gather(server, "Ana", "Bo")
        await friends[0].sync()
        with patch.object(Database, "write", return_value=False):
            await place_in_a_room_until(friends, clock, 40)
        await place_in_a_room_until(friends, clock, 70)
        record = server.first.table.save().record
    with closing(sqlite3.connect(tmp_path / "server.sqlite3")) as db:
        assert db.execute("SELECT count(*) FROM parts").fetchone() == (2,)
    async with room_of(clock, store=Store(tmp_path)) as server:
        assert server.first.table.save().record == record
