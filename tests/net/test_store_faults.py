"""A `--data` server whose file is damaged, cannot be written, or is from an earlier run."""

import json
import sqlite3
import sys
from contextlib import closing, contextmanager
from functools import partial
from unittest.mock import patch

import pytest

from cardgames.games.slap.table import SlapTable
from cardgames.games.slap.view import SlapSetup
from cardgames.net.server.store import Store
from cardgames.storage.database import Database
from tests.support.data import DATA
from tests.support.net import Bot, serving

SNAP = partial(SlapTable, SlapSetup(online=True))
TOO_LATE = "Too late for that: the table has moved on."


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / "server.sqlite3")) as db, db:
        return db.execute(statement, values).fetchall()


def load_version_1(folder):
    with closing(sqlite3.connect(folder / "server.sqlite3")) as db:
        db.executescript((DATA / "server-v1.sql").read_text(encoding="utf-8"))
    return sql(folder, "SELECT body FROM rooms")[0][0]


@contextmanager
def failing_writes():
    with patch.object(Database, "write", return_value=False):
        yield


def without_its_round(body):
    room = json.loads(body)
    room["blackjack"]["shoe"]["last"] = None
    return json.dumps(room)


@pytest.mark.parametrize("code", ["CODE", "OTHER", ""])
@pytest.mark.parametrize(
    "damage",
    [
        lambda body: body[:100],
        lambda body: body.replace('"blackjack":{', '"poker":{'),
        lambda body: b"\xff" + body.encode(),
        without_its_round,
    ],
    ids=["cut short", "a later game", "not text", "cannot be restored"],
)
async def test_a_room_that_cannot_be_read_is_kept(clock, tmp_path, code, damage):
    body = damage(load_version_1(tmp_path))
    sql(tmp_path, "UPDATE rooms SET body = ?", body)
    for run in range(2):
        async with serving(clock, code=code, store=Store(tmp_path)) as server:
            assert run or "Cannot read table CODE: kept in server.sqlite3" in server.warning
            bot = await Bot.hello(server, code=server.first.code)
            assert (bot.answer["seat"], bot.view["round"]) == (1, None)
            await bot.send(type="leave")
            await bot.socket.wait_closed()
    [(kept_as,)] = sql(tmp_path, "SELECT code FROM rooms WHERE body = ?", body)
    assert kept_as.startswith("CODE/aside-") if code == "CODE" else kept_as == "CODE"


async def test_a_room_that_was_never_read_is_not_overwritten(clock, tmp_path):
    body = load_version_1(tmp_path)
    with patch.object(Database, "read", return_value=[]):
        store = Store(tmp_path)
    async with serving(clock, store=store):
        pass
    assert len(sql(tmp_path, "SELECT code FROM rooms WHERE body = ?", body)) == 1


async def test_stopping_tries_once_more_to_save(clock, tmp_path):
    async with serving(clock, store=Store(tmp_path)) as server:
        ana, _ = await Bot.hello(server), await Bot.hello(server)
        with failing_writes():
            await ana.move("hit")
        assert await server.stop()
        assert "has kept the table" in (await ana.next("goodbye"))["reason"]
    async with serving(clock, store=Store(tmp_path)) as server:
        assert (await Bot.hello(server, watch=True)).cards(1) == ["2C", "3C", "2H"]


async def test_each_table_is_told_the_truth_about_itself(clock, tmp_path):
    async with serving(clock, is_open=True, store=Store(tmp_path)) as server:
        losses = []
        server.on_loss = losses.append
        idle, busy = await Bot.hello(server, new=True), await Bot.hello(server)
        with failing_writes():
            await busy.move("ready")
            assert not await server.stop()
        assert "has kept the table" in (await idle.next("goodbye"))["reason"]
        assert "could not save" in (await busy.next("goodbye"))["reason"]
        assert [loss.strip() for loss in losses] == ["The latest play is lost at table CODE."]


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be removed")
async def test_a_file_that_was_removed_is_written_again_whole(clock, tmp_path):
    async with serving(clock, is_open=True, store=Store(tmp_path)) as server:
        code = (await Bot.hello(server, new=True)).answer["code"]
        for file in tmp_path.glob("server.sqlite3*"):
            file.unlink()
    assert sorted(sql(tmp_path, "SELECT code FROM rooms")) == sorted([("CODE",), (code,)])


@pytest.mark.parametrize(("make_table", "move"), [(None, "hit"), (SNAP, "place")])
async def test_states_never_repeat_so_a_move_is_not_made_twice(clock, tmp_path, make_table, move):
    tokens, used = ["", ""], [-1]
    for _ in range(3):
        async with serving(clock, make_table=make_table, store=Store(tmp_path)) as server:
            bots = [await Bot.hello(server, token=token) for token in tokens]
            tokens = [bot.answer["token"] for bot in bots]
            await bots[0].sync()
            for seat in bots[0].view.get("may_resume", ()):
                assert await bots[seat - 1].move("resume") is None
            game = bots[0].view.get("game")
            mover = bots[game["turn"] - 1 if game else 0]
            clock.advance(1)
            for state in set(used) - {-1}:
                assert await mover.move(move, state=state) == TOO_LATE
            assert await mover.move(move) is None
            states = [update["view"]["state"] for update in mover.updates]
            assert min(states) > max(used)
            used += states


async def test_states_pass_those_of_a_file_that_does_not_record_them(clock, tmp_path):
    load_version_1(tmp_path)
    async with serving(clock, store=Store(tmp_path)) as server:
        assert 10**12 < (await Bot.hello(server, watch=True)).view["state"] < 10**15


async def test_states_go_on_rising_when_the_clock_is_set_back(clock, tmp_path):
    load_version_1(tmp_path)
    async with serving(clock, store=Store(tmp_path)) as server:
        before = (await Bot.hello(server, watch=True)).view["state"]
    with patch("time.time_ns", return_value=0):
        async with serving(clock, store=Store(tmp_path)) as server:
            assert (await Bot.hello(server, watch=True)).view["state"] > before


async def test_version_2_opens_with_the_parts_of_its_game(clock, tmp_path):
    with closing(sqlite3.connect(tmp_path / "server.sqlite3")) as db:
        db.executescript((DATA / "server-v2.sql").read_text(encoding="utf-8"))
    async with serving(clock, store=Store(tmp_path)) as server:
        assert (await Bot.hello(server, watch=True)).view["game"]["placed"] == 40
