import asyncio
import sys
import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest

from cardgames.net.protocol import NetError
from cardgames.net.room.room import EVENING_OVER_SECONDS
from cardgames.net.server.listening import ListeningSocket
from cardgames.net.server.store import Store
from cardgames.storage.local import RemoteGameRecorder
from cardgames.storage.past import past_games
from cardgames.table.messages import Request
from tests.support.home import new_user
from tests.support.net import CASINO, Bot, seated, serving, until
from tests.support.rooms import Friend, gather, room_of


async def test_clients_come_back_by_themselves_to_the_same_cards_and_chips(clock, tmp_path):
    first = serving(clock, "8C TD 8H 9S", CASINO, store=Store(tmp_path))
    port = (await first.__aenter__()).listening.address.port
    async with seated(port) as (client, listener):
        client.send(1, Request("bet", 0, 5000))
        await until(lambda: listener.view.moves(1))
        before, seen = listener.view, len(listener.updates)
        await first.__aexit__(None, None, None)
        async with serving(
            clock, "", code="", listening=ListeningSocket("127.0.0.1", port), store=Store(tmp_path)
        ):
            await until(lambda: len(listener.updates) > seen + 1)
            assert (listener.view.round, listener.view.players) == (before.round, before.players)
            client.send(1, Request("stand", listener.view.state))
            await until(lambda: listener.view.players[0].chips == 95_000)


@pytest.mark.parametrize("false_starts", [0, 1])
async def test_bets_survive_and_the_first_back_does_not_deal_the_others_out(
    clock, tmp_path, false_starts
):
    async with serving(clock, "", CASINO, store=Store(tmp_path)) as server:
        ana, bo = await Bot.hello(server, "Ana"), await Bot.hello(server, "Bo")
        await ana.move("bet", amount=1000)
    for _ in range(false_starts):
        async with serving(clock, "", CASINO, store=Store(tmp_path)):
            pass
    async with serving(clock, "", CASINO, store=Store(tmp_path)) as server:
        ana = await Bot.hello(server, token=ana.answer["token"])
        await ana.sync()
        assert (ana.view["round"], ana.view["players"][0]["bet"]) == (None, 1000)
        bo = await Bot.hello(server, token=bo.answer["token"])
        await bo.move("bet", amount=2000)
        assert [hand["bet"] for hand in bo.view["round"]["hands"]] == [1000, 2000]


async def test_nobody_is_told_of_a_move_until_it_is_on_disk(clock, tmp_path, monkeypatch):
    async with serving(clock, store=(store := Store(tmp_path))) as server:
        ana, bo = await Bot.hello(server, "Ana"), await Bot.hello(server, "Bo")
        await ana.sync()
        told, writing, may_write, write = [], threading.Event(), threading.Event(), store._write
        server.first.table.listen(told.extend)
        monkeypatch.setattr(
            store, "_write", lambda *batch: (writing.set(), may_write.wait(20), write(*batch))[2]
        )
        await ana.send(type="move", move="hit", state=ana.view["state"])
        await until(writing.is_set)
        await asyncio.sleep(0)
        assert not told
        may_write.set()
        await bo.sync()
        assert bo.cards(1) == ["2C", "3C", "2H"]


async def test_the_file_is_private_holds_no_token_and_serves_one_server(clock, tmp_path):
    async with serving(clock, store=Store(tmp_path / "data")) as server:
        secret = (await Bot.hello(server)).answer["token"].partition(".")[2]
        files = list((tmp_path / "data").glob("server.sqlite3*"))
        assert b"Bot" in b"".join(file.read_bytes() for file in files)
        assert not any(secret.encode() in file.read_bytes() for file in files)
        assert sys.platform == "win32" or not any(file.stat().st_mode & 0o077 for file in files)
        with pytest.raises(NetError, match="Another server"):
            Store(tmp_path / "data")


async def test_tables_that_nobody_returns_to_do_not_pile_up(clock, tmp_path):
    async with serving(clock, is_open=True, store=Store(tmp_path)) as server:
        bots = [await Bot.hello(server, new=True) for _ in range(3)]
    async with serving(clock, store=Store(tmp_path)) as server:
        assert len(server.rooms) == len(bots) + 1
        clock.advance(EVENING_OVER_SECONDS)
        assert len(server.rooms) == 1
    assert list(Store(tmp_path).rooms) == ["CODE"]


async def test_a_server_that_cannot_save_says_so_and_plays_on(clock, tmp_path):
    (tmp_path / "data").write_text("not a folder")
    async with serving(clock, store=Store(tmp_path / "data")) as server:
        assert await (await Bot.hello(server)).move("ready") is None
        assert "Not saving" in server.warning


async def test_a_round_that_ends_during_a_restart_is_in_the_players_history(clock, tmp_path):
    client = SimpleNamespace(is_remote=True, seats=(1,), game="blackjack")
    recorder, setup = RemoteGameRecorder(new_user(), client), replace(CASINO, delay_ms=800)
    async with serving(clock, "TC 9D TH 8S", setup, store=Store(tmp_path)) as server:
        server.first.table.listen(recorder.see)
        ana = await Bot.hello(server, "Ana")
        await ana.move("bet", amount=1000)
        clock.advance(2)
        assert await ana.move("stand") is None
    async with serving(clock, "", setup, store=Store(tmp_path)) as server:
        recorder.see([server.first.table.update()] * 2)
    assert [past.gain for past in past_games(new_user().history, "")] == [1000]


async def test_a_sitting_outlasts_a_restart_while_everyone_has_left(clock, tmp_path):
    async with room_of(clock, cards="AC 2D 3D KC 4D 5D", store=Store(tmp_path)) as server:
        ana, bo = await gather(server, "Ana", "Bo")
        clock.advance(1)
        before = await ana.standings()
        for friend in (bo, ana):
            await friend.send(type="leave")
        await until(lambda: not server.first.table.people)
    async with room_of(clock, store=Store(tmp_path)) as server:
        ana = await Friend.join(server, "Ana", token=ana.welcome["token"])
        assert (await ana.standings())[1]["Ana"] == before[1]["Ana"] == [1]


async def test_time_away_in_a_quiet_room_outlasts_a_restart(clock, tmp_path):
    async with room_of(clock, seats=3, store=Store(tmp_path)) as server:
        ana, bo = await gather(server, "Ana", "Bo")
        await ana.ask("away")
        clock.advance(100)
    async with room_of(clock, seats=3, store=Store(tmp_path)) as server:
        bo = await Friend.join(server, "Bo", token=bo.welcome["token"])
        clock.advance(21)
        assert (await bo.look())["host"] == "Bo"
