import json
import ssl
import sys
from contextlib import asynccontextmanager
from dataclasses import replace
from unittest.mock import Mock

import pytest
import trustme
from websockets.asyncio.server import serve

from cardgames.games import GAMES
from cardgames.net.address import Address
from cardgames.net.client.remote import RemoteClient, Visit
from cardgames.net.protocol import NetError, Say, Sit, Stand, Updates
from cardgames.net.server.listening import ListeningSocket, load_tls
from cardgames.table.messages import Request, encode
from tests.support.net import Bot, seated, serving, until
from tests.support.proxy import Proxy


@pytest.mark.parametrize("server_notices", [True, False])
async def test_a_dropped_client_gets_its_seat_and_hand_back_by_itself(clock, server_notices):
    async with (
        serving(clock) as server,
        Proxy(server.listening.address.port) as proxy,
        seated(proxy.port) as (client, listener),
    ):
        await Bot.hello(server, "Bo")
        await until(lambda: listener.view.moves(1))
        seen = len(listener.updates)
        proxy.cut(tell_server=server_notices)
        await until(lambda: len(listener.updates) > seen)
        assert [for_good for _, for_good in listener.cuts] == [False]
        client.send(1, Request("hit", listener.view.state))
        await until(lambda: listener.view.hands(1)[0].total == 7)


async def test_a_double_press_under_lag_draws_one_card(clock):
    async with (
        serving(clock) as server,
        Proxy(server.listening.address.port, delay=lambda: 0.02) as proxy,
        seated(proxy.port) as (client, listener),
    ):
        await Bot.hello(server, "Bo")
        await until(lambda: listener.view.moves(1))
        for _ in range(2):
            client.send(1, Request("hit", listener.view.state))
        await until(lambda: listener.refusals)
        assert listener.view.hands(1)[0].total == 7


async def test_a_restart_with_the_same_name_gets_the_seat_back(clock, home):
    async with serving(clock) as server:
        port = server.listening.address.port
        async with seated(port):
            await Bot.hello(server, "Bo")
        async with seated(port, "ANA") as (client, listener):
            assert (client.seats, listener.view.hands(1)[0].total) == ((1,), 5)
    (token,) = (home / "seats").iterdir()
    assert sys.platform == "win32" or token.stat().st_mode & 0o077 == 0


async def test_a_second_window_with_the_same_name_gets_its_own_seat(clock):
    async with serving(clock) as server:
        port = server.listening.address.port
        async with seated(port) as (_, first), seated(port) as (second, _):
            await until(lambda: len(first.view.players) == 2)
            assert (second.seats, first.cuts, first.view.players[1].name) == ((2,), [], "Ana 2")


async def test_a_server_that_closes_says_so(clock):
    async with (
        serving(clock) as server,
        seated(server.listening.address.port) as (client, listener),
    ):
        await server.stop()
        await until(lambda: listener.cuts)
        client.send(1, Request("ready", 0))
        assert listener.cuts == [("The host has closed the table.", True)]
        assert listener.refusals == ["Not connected to the table."]


async def test_a_server_that_stays_gone_is_given_up(clock, monkeypatch):
    monkeypatch.setattr("cardgames.net.client.remote.RETRY_SECONDS", (0, 0))
    async with serving(clock) as server:
        proxy = await Proxy(server.listening.address.port).__aenter__()
        async with seated(proxy.port) as (_, listener):
            await proxy.__aexit__()
            await until(lambda: len(listener.cuts) == 2)
            assert "The server has gone" in listener.cuts[1][0]
            with pytest.raises(NetError, match="No server answers"):
                await RemoteClient(
                    Visit(Address("127.0.0.1", proxy.port, "CODE"), "Bo"), GAMES
                ).join()


async def test_tls(clock, tmp_path):
    authority, pem = trustme.CA(), tmp_path / "server.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    trusting = ssl.create_default_context()
    authority.configure_trust(trusting)
    async with serving(
        clock, listening=ListeningSocket("127.0.0.1", 0, load_tls(pem, pem))
    ) as server:
        address = server.address(server.first)
        assert "wss://" in address.join_command
        async with seated(address.port, tls=trusting) as (client, _):
            assert client.seats == (1,)
        with pytest.raises(NetError, match="not trusted"):
            await RemoteClient(Visit(address, "Bo"), GAMES).join()
        with pytest.raises(NetError, match="with wss://"):
            await RemoteClient(Visit(replace(address, secure=False), "Bo"), GAMES).join()


@asynccontextmanager
async def impostor(*messages):
    async def talk(socket):
        await socket.recv()
        for message in messages:
            await socket.send(json.dumps(message))
        await socket.wait_closed()

    async with serve(talk, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1]


WELCOME = {"type": "welcome", "protocol": 2, "game": "blackjack", "code": "C", "seat": 1}
WELCOME |= {"name": "Ana", "token": "t"}


@pytest.fixture
async def updates(clock):
    async with serving(clock) as server:
        bots = [await Bot.hello(server, name) for name in ("Ana", "Bo")]
        await bots[0].sync()
        return json.loads(encode(Updates([server.first.table.update()])))


async def test_the_servers_text_is_not_trusted(updates):
    updates["updates"][0]["view"]["players"][1]["name"] = "\x1b]0;hi\x07" + "x" * 99
    refused = {"type": "refused", "reason": "\x1b[2Jno\x9b"}
    async with impostor(WELCOME, updates, refused) as port, seated(port) as (_, listener):
        await until(lambda: listener.refusals)
        assert (listener.view.players[1].name, listener.refusals) == ("]0;hi" + "x" * 11, ["[2Jno"])


@pytest.mark.parametrize("damage", [{"turn": 9}, {"hands": []}, {"dealer": "AC"}])
async def test_a_view_that_makes_no_sense_never_reaches_the_screen(updates, damage):
    updates["updates"][0]["view"]["round"].update(damage)
    async with impostor(WELCOME, updates) as port:
        with pytest.raises(NetError, match="makes no sense"):
            await RemoteClient(Visit(Address("127.0.0.1", port, "C"), "Ana"), GAMES).join()


async def test_each_of_two_windows_with_one_name_gets_its_own_seat_back(clock):
    async with serving(clock) as server, seated(server.listening.address.port) as (_, first):
        for _ in range(2):  # The second time, the round is under way and the seat is held.
            async with seated(server.listening.address.port) as (second, _):
                assert (second.seats, first.cuts) == ((2,), [])


async def test_restarting_with_new_returns_to_the_table_that_was_started(clock):
    async with serving(clock, is_open=True) as server:
        visit, places = Visit(server.listening.address, "Ana", new=True), []
        for _ in range(2):
            await (client := RemoteClient(visit, GAMES)).join()
            places.append(client.address)
            client._connection.transport.abort()
        assert (places[0], len(server.rooms)) == (places[1], 2)


async def test_a_notice_from_a_newer_server_is_passed_over(updates):
    updates["updates"][0] |= {"notice": {"kind": "chat"}, "extra": 1}
    async with impostor(WELCOME, updates) as port, seated(port) as (_, listener):
        assert GAMES["blackjack"].game.tell_all(listener.updates, 1) == []


@pytest.mark.parametrize(
    ("watch", "asked", "watches_again"),
    [(False, None, False), (False, Stand(), True), (True, None, True), (True, Sit(), False)],
)
async def test_a_reconnect_asks_to_watch_only_by_choice(updates, watch, asked, watches_again):
    hellos = []

    async def talk(socket):
        hellos.append(json.loads(await socket.recv()))
        await socket.send(json.dumps(WELCOME | {"seat": None}))
        await socket.send(json.dumps(updates))
        await socket.recv()

    async with serve(talk, "127.0.0.1", 0) as server:
        address = Address("127.0.0.1", server.sockets[0].getsockname()[1], "C")
        await (client := RemoteClient(Visit(address, "Ana", watch), GAMES)).join()
        client.open(Mock())
        client.ask(asked or Say("The stand-in hangs up at any message."))
        await until(lambda: len(hellos) == 2)
        await client.close()
    assert (hellos[1].get("watch", False), hellos[1]["token"]) == (watches_again, "t")


async def test_a_window_that_watches_never_takes_over_a_seat_of_the_same_name(clock):
    async with serving(clock) as server, seated(server.listening.address.port) as (_, player):
        await Bot.hello(server, "Bo")
        watcher = RemoteClient(Visit(server.address(server.first), "Ana", watch=True), GAMES)
        await watcher.join()
        await watcher.close()
        assert (watcher.seats, player.cuts) == ((), [])
