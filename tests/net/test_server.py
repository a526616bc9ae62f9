import asyncio
import socket
import urllib.request

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from cardgames.net.connection import Allowance, Guesses, Limits
from cardgames.net.protocol import NetError
from cardgames.net.server.listening import ListeningSocket
from tests.support.net import CARDS, Bot, serving, until


async def two_players(server):
    return await Bot.hello(server, "Ana"), await Bot.hello(server, "Bo")


async def test_bad_commands_get_a_reason_and_change_nothing(clock):
    async with serving(clock) as server:
        ana, bo = await two_players(server)
        watcher = await Bot.hello(server, watch=True)
        before = server.first.table.update()
        assert "not your turn" in await bo.move("hit")
        assert "cannot split" in await ana.move("split")
        assert "not a move" in await ana.move("cheat")
        assert "Wait for this round" in await ana.move("ready")
        assert "watching" in await watcher.move("hit")
        for frame in ("{", "[]", '{"type":"move"}', '{"type":"move","move":1,"state":0}', b"\xff"):
            await ana.socket.send(frame)
            assert "malformed" in (await ana.next("refused"))["reason"]
        assert server.first.table.update() == before
        assert await ana.move("hit") is None


async def test_a_double_press_draws_one_card(clock):
    async with serving(clock) as server:
        ana, _ = await two_players(server)
        await ana.sync()
        for _ in range(2):
            await ana.send(type="move", move="hit", state=ana.view["state"])
        assert await ana.sync() == ["Too late for that: the table has moved on."]
        assert ana.cards(1) == ["2C", "3C", "2H"]


async def test_rounds_that_differ_in_the_face_down_card_look_the_same_until_it_is_turned(clock):
    seen = []
    for hole in ("9H", "4D"):
        async with serving(clock, CARDS.replace("9H", hole)) as server:
            watcher = await Bot.hello(server, watch=True)
            ana, bo = await two_players(server)
            await ana.move("hit")
            await ana.move("stand")
            for bot in (watcher, ana, bo):
                await bot.sync()
            seen.append([bot.frames[1:] for bot in (watcher, ana, bo)])
            await bo.move("stand")
            assert bo.view["round"]["dealer"]["cards"][0] == hole
            assert bo.view["deal"] is None
    assert seen[0] == seen[1]
    assert "2H" in str(seen[0])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"code": "WRONG"}, "wrong_code"),
        ({"code": "", "watch": True}, "wrong_code"),
        ({"protocol": 3, "name": 7}, "protocol"),
        ({"name": "x" * 17}, "bad_name"),
        ({"new": True}, "no_new_tables"),
        ({"type": "move"}, "malformed"),
    ],
)
async def test_a_bad_hello_gets_a_cause_and_no_seat(clock, fields, cause):
    async with serving(clock) as server:
        assert (await Bot.hello(server, **fields)).answer["cause"] == cause
        assert not server.first.table.players


def test_wrong_guesses_queue_and_then_are_refused(clock):
    guesses = Guesses(Limits(), clock)
    assert [guesses.wait("a", wrong=True) for _ in range(5)] == [1, 2, 3, 4, 5]
    with pytest.raises(NetError, match="wrong codes"):
        guesses.wait("a", wrong=False)
    assert guesses.wait("b", wrong=False) == 0
    clock.advance(5)
    assert guesses.wait("a", wrong=False) == 0


async def test_guessing_does_not_lock_out_the_holder_of_a_token(clock):
    async with serving(clock, limits={"longest_guess_wait": 0.01}) as server:
        ana = await Bot.hello(server, "Ana")
        await Bot.hello(server, code="WRONG")
        assert (await Bot.hello(server)).answer["cause"] == "busy"
        assert (await Bot.hello(server, token=ana.answer["token"])).answer["seat"] == 1


async def test_a_seat_belongs_to_its_token_not_its_name(clock):
    async with serving(clock) as server:
        ana, _ = await two_players(server)
        ana.socket.transport.abort()
        await until(lambda: not server.first.table.players[1].connected)
        assert (await Bot.hello(server, "Ana", token="guess")).answer["cause"] == "full"
        back = await Bot.hello(server, "Other", token=ana.answer["token"])
        assert (back.answer["seat"], back.answer["name"], back.cards(1)) == (1, "Ana", ["2C", "3C"])
        assert await back.move("hit") is None


async def test_a_token_displaces_its_old_connection_and_outlasts_its_seat(clock):
    async with serving(clock) as server:
        old = await Bot.hello(server, "Ana")
        new = await Bot.hello(server, token=old.answer["token"])
        assert (await old.next("goodbye"))["cause"] == "replaced"
        await new.send(type="leave")
        await until(lambda: not server.first.table.players)
        await Bot.hello(server, "Bo")
        assert (await Bot.hello(server, token=old.answer["token"])).answer["seat"] == 2


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("\x1b[2J\x9bAna\n", "[2JAna"),
        ("[/ [bold]", "[/ [bold]"),
        ("dealer", "dealer 2"),
        ("\u202e ", "Player"),
    ],
)
async def test_names_stay_text(clock, typed, shown):
    async with serving(clock) as server:
        assert (await Bot.hello(server, typed)).answer["name"] == shown


@pytest.mark.parametrize(("rest", "allowed"), [(0, 0), (0.5, 25), (2, 100), (60, 100)])
def test_a_whole_burst_is_allowed_and_comes_back_at_the_stated_rate(clock, rest, allowed):
    allowance = Allowance(Limits(), clock)
    for _ in range(100):
        allowance.spend()
    clock.advance(rest)
    for _ in range(allowed):
        allowance.spend()
    with pytest.raises(NetError, match="50 a second"):
        allowance.spend()


async def test_the_limits_on_size_and_rate(clock):
    async with serving(clock, limits={"burst": 5}) as server:
        ana, bo = await two_players(server)
        await ana.socket.send("x" * 1025)
        with pytest.raises(ConnectionClosed, match="1024"):
            await ana.next("none")
        for _ in range(6):
            await bo.socket.send("{}")
        assert (await bo.next("goodbye"))["cause"] == "too_fast"


async def test_the_limits_on_connections_watchers_and_silence(clock):
    async with serving(clock, limits={"connections": 2, "watchers": 1}) as server:
        bots = [await Bot.hello(server, watch=True) for _ in range(2)]
        assert bots[1].answer["cause"] == "full"
        await until(lambda: len(server.admissions) == 1)
        bots.append(await Bot.hello(server))
        with pytest.raises(InvalidStatus, match="503"):
            await Bot.connect(server)
    async with serving(clock) as server:
        server._reception._limits = Limits(hello_seconds=0)  # The handshake keeps its time.
        assert "No hello" in (await (await Bot.connect(server)).receive())["reason"]


async def test_players_start_tables_up_to_the_limit_and_empty_ones_make_way(clock):
    async with serving(clock, is_open=True, limits={"tables": 1}) as server:
        ana = await Bot.hello(server, new=True, code="")
        assert (await Bot.hello(server, new=True)).answer["cause"] == "no_new_tables"
        watcher = await Bot.hello(server, code=ana.answer["code"], watch=True)
        assert len(watcher.view["players"]) == 1
        await ana.send(type="leave")
        await watcher.send(type="leave")
        await until(lambda: not server.rooms[ana.answer["code"]].guests)
        bo = await Bot.hello(server, new=True)
        assert list(server.rooms) == ["CODE", bo.answer["code"]]


async def test_a_client_that_stops_reading_is_dropped_and_slows_no_one(clock):
    async with serving(clock, limits={"unread_bytes": 2000}) as server:
        stalled = await Bot.hello(server, watch=True)
        stalled.socket.transport.pause_reading()
        (guest,) = server.first.guests
        guest.connection.transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_SNDBUF, 1
        )
        ana = await Bot.hello(server, "Ana")
        for _ in range(2000):
            if not server.first.watchers:
                break
            assert await ana.move("stand" if ana.view["phase"] == "deciding" else "ready") is None
        assert (server.first.watchers, len(server.first.guests)) == (0, 1)


async def test_health_and_origins(clock):
    async with serving(clock) as server:
        there = server.listening.own_address.server
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert (
            await asyncio.to_thread(lambda: opener.open(f"http://{there}/health").read()) == b"ok\n"
        )
        with pytest.raises(InvalidStatus, match="403"):
            await Bot.connect(server, origin="https://elsewhere.example")
        await (await Bot.connect(server, origin=f"http://{there}")).socket.close()


def test_a_port_in_use_is_a_plain_sentence():
    listening = ListeningSocket("127.0.0.1", 0)
    with listening.socket, pytest.raises(NetError, match=r"Port \d+ is in use. Choose another"):
        ListeningSocket("127.0.0.1", listening.address.port)


async def test_a_closed_room_saves_nothing_more(clock):
    async with serving(clock) as server:
        room, kept = server.first, []
        room.table.saver.keep = kept.append
        room.close()
        room.table.sit("Late")
        assert kept == []
