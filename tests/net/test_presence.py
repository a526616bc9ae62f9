"""Being away and coming back, on this device or another, and rooms that nobody is in."""

import asyncio
import logging
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardgames.games import GAMES
from cardgames.net.address import parse_address
from cardgames.net.client.remote import RemoteClient, Visit
from cardgames.net.protocol import NetError
from cardgames.table.clock import Clock
from tests.support.net import CARDS, PATIENCE, Bot, Listener, seated, serving, until
from tests.support.rooms import Friend, gather, room_of, table_maker
from tests.support.terminal import CARDGAMES

HOUR = 3600


async def who_is_away(friend):
    return [person["name"] for person in (await friend.look())["people"] if person["away"]]


@pytest.mark.parametrize("request_", [{"kind": "back"}, {"kind": "say", "text": "Hi"}], ids=str)
async def test_someone_is_away_until_any_request_but_a_ping(clock, request_):
    async with room_of(clock, cards=CARDS) as server:
        ana, bo = await gather(server, "Ana", "Bo")
        assert (await bo.ask("away"), await bo.ask("away"), await bo.ask("ping")) == (None,) * 3
        assert (await who_is_away(ana), ana.view["players"][1]["connected"]) == (["Bo"], False)
        assert await bo.ask(**request_) is None
        assert (await who_is_away(ana), ana.view["players"][1]["connected"]) == ([], True)


async def test_asking_for_the_private_link_says_that_you_are_back(clock):
    async with room_of(clock, cards=CARDS) as server:
        ana, bo = await gather(server, "Ana", "Bo")
        assert (await bo.ask("away"), await bo.ask("carry")) == (None, None)
        assert await who_is_away(ana) == []


async def test_a_hidden_page_reconnects_as_away(clock):
    async with room_of(clock, cards=CARDS) as server:
        ana, bo = await gather(server, "Ana", "Bo")
        bo = await Friend.join(server, "Bo", token=bo.welcome["token"], away=True)
        assert (bo.welcome["seat"], await who_is_away(ana)) == (2, ["Bo"])
        assert await bo.ask("back") is None
        assert await who_is_away(ana) == []


async def test_a_game_waits_while_every_page_is_hidden(clock):
    async with room_of(clock, "crazy-eights", seats=2) as server:
        friends = ana, _ = await gather(server, "Ana", "Bo")
        before = await ana.look(), ana.view["game"]
        for friend in friends:
            await friend.ask("away")
        clock.advance(5 * HOUR)
        for friend in reversed(friends):
            await friend.ask("back")
        assert (await ana.look(), ana.view["game"]) == before


async def private_link(friend):
    await friend.send(type="carry")
    return await friend.next("link")


async def test_a_private_link_carries_one_person_and_is_in_no_http_request(clock, caplog):
    caplog.set_level(logging.INFO)
    async with room_of(clock, "crazy-eights", seats=2) as server:
        ana, bo = await gather(server, "Ana", "Bo")
        carried, token = await private_link(bo), bo.welcome["token"]
        assert carried["link"] == f"{server.address(server.first).link}#{token}"
        assert set("".join(carried["qr"])) == {"0", "1"}
        address = parse_address(f"Here you are: {carried['link']} see you")
        await (client := RemoteClient(Visit(address, "Someone else"), GAMES)).join()
        client.open(listener := Listener())
        assert (client.name, client.seats) == ("Bo", (2,))
        assert [card.code for card in listener.view.game.hand] == bo.view["game"]["hand"]
        assert (await bo.next("goodbye"))["cause"] == "replaced"
        assert client.private_address.private_link == carried["link"]
        assert await ana.seats() == {"Ana": 1, "Bo": 2}
        requests = [guest.connection.request.serialize().decode() for guest in server.first.guests]
        await client.close()
    shown = [client.address, address.join_command, repr(client.visit), caplog.text]
    assert len(requests) == 2
    secret = token.partition(".")[2]
    assert [text for text in (*requests, *shown, *ana.frames) if secret in text] == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal to stop")
async def test_a_servers_log_has_no_token():
    command = [*CARDGAMES, "serve", "--headless", "--port", "0", "--code", "CODE"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **streams) as server:
        try:
            address = parse_address(server.stdout.readline())
            await (first := RemoteClient(Visit(address, "Ana"), GAMES)).join()
            carried = parse_address(first.private_address.private_link)
            await (second := RemoteClient(Visit(carried, "Other"), GAMES)).join()
            for client in (second, first):
                await client.close()
        finally:
            server.terminate()
        log = server.communicate(timeout=PATIENCE)[0]
    assert (second.name, "Ana sits down" in log) == ("Ana", True)
    assert carried.token.partition(".")[2] not in log


async def test_a_locked_room_says_so_to_newcomers_and_lets_its_own_people_back(clock):
    async with room_of(clock, "casino") as server:
        ana, bo = await gather(server, "Ana", "Bo")
        assert await ana.ask("lock", locked=True) is None
        for hello in ({}, {"watch": True}, {"token": "CODE.unknown"}):
            goodbye = (await Friend.join(server, "Eve", **hello)).answer
            assert (goodbye["cause"], goodbye["locked"]) == ("full", True)
            assert "locked" in goodbye["reason"]
        with pytest.raises(NetError, match="locked") as refused:
            async with seated(server.listening.address.port, "Eve"):
                pass
        assert (refused.value.locked, refused.value.has_a_line) == (True, False)
        assert (await Friend.join(server, "", token=bo.welcome["token"])).welcome["seat"] == 2


async def test_a_table_that_is_only_full_is_not_called_locked(clock):
    async with room_of(clock, cards=CARDS) as server:
        await gather(server, "Ana", "Bo")
        goodbye = (await Friend.join(server, "Cy")).answer
    assert (goodbye["cause"], goodbye.get("locked", False)) == ("full", False)


def with_space_for_one_room(clock):
    make_table = table_maker("crazy-eights", seats=2)
    return serving(clock, make_table=make_table, is_open=True, limits={"tables": 1})


async def can_start_a_table(server):
    answer = (await Bot.hello(server, new=True, code="")).answer
    assert answer.get("cause") in (None, "no_new_tables")
    return answer["type"] == "welcome"


async def test_a_full_server_closes_an_unattended_room_with_no_game_at_once(clock):
    async with with_space_for_one_room(clock) as server:
        ana = await Friend.join(server, "Ana", new=True, code="")
        clock.advance(2 * HOUR)
        assert not await can_start_a_table(server)
        await ana.ask("away")
        assert await can_start_a_table(server)
        assert (await ana.next("goodbye"))["cause"] == "closed"
        assert ana.welcome["code"] not in server.rooms


async def test_a_full_server_keeps_an_unattended_game_for_an_hour(clock):
    async with with_space_for_one_room(clock) as server:
        ana = await Friend.join(server, "Ana", new=True, code="")
        bo = await Friend.join(server, "Bo", code=ana.welcome["code"])
        assert bo.room["phase"] == "playing"
        await ana.ask("away")
        await bo.socket.close()
        await until(lambda: len(server.rooms[ana.welcome["code"]].guests) == 1)
        clock.advance(HOUR - 1)
        assert not await can_start_a_table(server)
        clock.advance(1)
        assert await can_start_a_table(server)
        assert (await ana.next("goodbye"))["cause"] == "closed"


class RealThinking(Clock):
    """The real `think`, on one thread that waits to be let go. Other time stands still."""

    def __init__(self, manual):
        self.now, self._manual = manual.now, manual
        self.asked, self.begun, self.may_think = 0, 0, threading.Event()

    def call_later(self, delay, callback):
        return (self._manual if delay else super()).call_later(delay, callback)

    def think(self, work, then):
        def counted():
            self.begun += 1
            self.may_think.wait(PATIENCE)
            return work()

        self.asked += 1
        return super().think(counted, then)


async def test_computers_do_not_think_on_for_tables_that_are_gone(clock, monkeypatch):
    thinking, tables = RealThinking(clock), 20
    hearts = {"table": "hearts", "options": {"level": "strong"}, "now": True}
    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr("cardgames.table.clock._thinkers", lambda: thread)
        async with room_of(thinking) as server:
            ana = await Friend.join(server, "Ana")
            for number in range(1, tables + 1):
                assert (await ana.ask("next", **hearts), await ana.ask("start")) == (None, None)
                await until(lambda number=number: thinking.asked == 3 * number and thinking.begun)
            assert await ana.ask("next", table="snap", now=True) is None
            thinking.may_think.set()
            await asyncio.wrap_future(thread.submit(int))
    assert (thinking.asked, thinking.begun) == (3 * tables, 1)
