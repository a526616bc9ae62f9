"""One client cannot stop the rest, whatever it sends or leaves unsaid."""

import asyncio
import socket
import ssl
from contextlib import ExitStack
from ipaddress import ip_network

import pytest
import trustme
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode

from cardgames.net.server.listening import ListeningSocket, load_tls
from cardgames.net.server.reception import client_address
from cardgames.net.server.store import Store
from tests.support.net import Bot, serving, until

LIMIT = {"connections": 80}


@pytest.fixture(params=["plain", "tls"])
def way_in(request, tmp_path):
    """A listening socket, and the options that a client needs for it."""
    if request.param == "plain":
        return ListeningSocket("127.0.0.1", 0), {}
    authority, pem = trustme.CA(), tmp_path / "server.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    trusting = ssl.create_default_context()
    authority.configure_trust(trusting)
    return ListeningSocket("127.0.0.1", 0, load_tls(pem, pem)), {"ssl": trusting}


def frame(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def is_held(bare):
    try:
        return bare.recv(1) != b""
    except BlockingIOError:
        return True
    except ConnectionError:
        return False


@pytest.mark.parametrize(
    "flood",
    [
        frame(Opcode.PING) * 200,
        frame(Opcode.PONG) * 200,
        frame(Opcode.TEXT, fin=False) + frame(Opcode.CONT, fin=False) * 200,
    ],
    ids=["pings", "pongs", "fragments"],
)
@pytest.mark.parametrize("says_hello", [True, False])
async def test_every_kind_of_frame_counts_towards_the_rate(clock, way_in, flood, says_hello):
    listening, options = way_in
    async with serving(clock, listening=listening, limits={"burst": 100}) as server:
        bot = await (
            Bot.hello(server, via=options) if says_hello else Bot.connect(server, **options)
        )
        bot.socket.transport.write(flood)
        assert (await bot.next("goodbye"))["cause"] == "too_fast"
        await until(lambda: not server.first.guests)
        assert len(server.first.table.players) == says_hello


async def test_answers_to_the_servers_own_pings_are_free(clock):
    async with serving(clock, limits={"burst": 5}) as server:
        ana = await Bot.hello(server)
        (guest,) = server.first.guests
        assert [await guest.answers() for _ in range(10)] == [True] * 10
        assert await ana.sync() == []


async def test_unread_pongs_count_as_unread_output(clock, way_in):
    listening, options = way_in
    async with serving(
        clock, listening=listening, limits={"unread_bytes": 2000, "burst": 10**9}
    ) as server:
        bot = await Bot.hello(server, watch=True, via=options)
        bot.socket.transport.pause_reading()
        (guest,) = server.first.guests
        servers_end = guest.connection.transport.get_extra_info("socket")
        servers_end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
        for _ in range(3000):
            if not server.first.guests:
                break
            bot.socket.transport.write(frame(Opcode.PING, b"x" * 125) * 30)
            await asyncio.sleep(0)
        assert not server.first.guests
        bot.socket.transport.abort()


async def test_bare_connections_count_and_the_oldest_give_way(clock, way_in):
    listening, options = way_in
    async with serving(clock, listening=listening, limits=LIMIT | {"hello_seconds": 600}) as server:
        ana = await Bot.hello(server, "Ana", via=options)
        with ExitStack() as stack:
            there, bare = ("127.0.0.1", listening.own_address.port), []
            for _ in range(120):
                bare.append(stack.enter_context(socket.create_connection(there)))
                bare[-1].setblocking(False)
            await until(lambda: list(map(is_held, bare)) == [False] * 41 + [True] * 79)
            assert (await Bot.hello(server, "Bo", via=options)).answer["seat"] == 2
            assert await ana.move("hit") is None
        await until(lambda: len(server.admissions) == 2)


async def test_a_failed_handshake_frees_its_place(clock, way_in):
    async with serving(clock, listening=way_in[0]) as server:
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", server.listening.own_address.port
        )
        await until(lambda: len(server.admissions) == 1)
        writer.write(b"nonsense\r\n\r\n")
        await reader.read()
        writer.close()
        await until(lambda: len(server.admissions) == 0)


async def test_websockets_that_never_say_hello_give_way(clock, way_in):
    listening, options = way_in
    async with serving(clock, listening=listening, limits=LIMIT) as server:
        silent = [await Bot.connect(server, **options) for _ in range(80)]
        assert (await Bot.hello(server, via=options)).answer["seat"] == 1
        assert (await silent[0].receive())["cause"] == "busy"
        await silent[1].send(type="hello", protocol=2, code="CODE")
        assert (await silent[1].receive())["seat"] == 2


async def test_nobody_at_a_table_gives_way_and_the_limit_holds(clock):
    async with serving(clock, limits={"connections": 2}) as server:
        late = await Bot.connect(server)
        ana, _ = await Bot.hello(server), await Bot.hello(server)
        await late.send(type="hello", protocol=2, code="CODE", watch=True)
        assert (await late.receive())["cause"] == "busy"
        with pytest.raises(InvalidStatus, match="503"):
            await Bot.connect(server)
        assert await ana.move("hit") is None


async def hang_up(server, bot):
    room = server.rooms[bot.answer["code"]]
    await bot.socket.close()
    await until(lambda: all(guest.seat is None for guest in room.guests))
    return room.code


@pytest.mark.parametrize("saving", [False, True])
async def test_only_a_table_that_nobody_is_at_and_never_dealt_gives_way(clock, tmp_path, saving):
    store = Store(tmp_path) if saving else None
    async with serving(clock, is_open=True, limits={"tables": 4}, store=store) as server:
        dealt, watched, older, newer = [await Bot.hello(server, new=True) for _ in range(4)]
        await dealt.move("ready")
        watcher = await Bot.hello(server, code=watched.answer["code"], watch=True)
        codes = [await hang_up(server, bot) for bot in (dealt, watched, older, newer)]
        bots = [await Bot.hello(server, new=True)]
        assert [code in server.rooms for code in codes] == [True, True, False, True]
        bots += [await Bot.hello(server, new=True) for _ in range(2)]
        assert [bot.answer.get("cause") for bot in bots] == [None, None, "no_new_tables"]
        assert await watcher.sync() == []
    if saving:
        async with serving(
            clock, is_open=True, limits={"tables": 4}, store=Store(tmp_path)
        ) as server:
            bots = [await Bot.hello(server, new=True) for _ in range(4)]
            assert [bot.answer.get("cause") for bot in bots] == [None] * 3 + ["no_new_tables"]
            assert codes[0] in server.rooms


@pytest.mark.parametrize(("proxy", "cause"), [("127.0.0.1", None), ("10.0.0.1", "busy")])
async def test_only_a_trusted_proxy_tells_guests_apart(clock, proxy, cause):
    def behind(address):
        return {"additional_headers": {"X-Forwarded-For": address}}

    limits, trusted = {"longest_guess_wait": 0.01}, (ip_network(proxy),)
    async with serving(clock, limits=limits, trusted_proxies=trusted) as server:
        await Bot.hello(server, code="WRONG", via=behind("192.0.2.1"))
        disguised = await Bot.hello(server, via=behind("192.0.2.9, 192.0.2.1"))
        assert disguised.answer["cause"] == "busy"
        assert (await Bot.hello(server, via=behind("192.0.2.2"))).answer.get("cause") == cause


@pytest.mark.parametrize(
    ("peer", "headers", "client"),
    [
        ("10.0.0.1", [], "10.0.0.1"),
        ("192.0.2.7", ["192.0.2.1"], "192.0.2.7"),
        ("10.0.0.1", ["192.0.2.9", "192.0.2.1, 10.0.0.2"], "192.0.2.1"),
        ("::ffff:10.0.0.1", ["192.0.2.1:5000"], "192.0.2.1"),
        ("10.0.0.1", ["[2001:DB8::1]:5000"], "2001:db8::1"),
        ("10.0.0.1", ["2001:db8::1"], "2001:db8::1"),
        ("10.0.0.1", ["192.0.2.1, unknown"], "10.0.0.1"),
        ("10.0.0.1", ["[oops"], "10.0.0.1"),
        ("", ["192.0.2.1"], ""),
    ],
)
def test_the_client_is_the_last_address_that_is_not_a_trusted_proxy(peer, headers, client):
    assert client_address(peer, headers, [ip_network("10.0.0.0/24")]) == client


async def test_a_message_in_fragments_is_read_whole_when_another_has_just_been_queued(clock):
    """Taking the first from the queue goes back to answering frames as they are read."""
    async with serving(clock) as server:
        bot = await Bot.hello(server)
        ping, write = b'{"type": "ping"}', bot.socket.transport.write
        start, end = frame(Opcode.TEXT, ping[:5], fin=False), frame(Opcode.CONT, ping[5:])
        write(start + end + start)
        await bot.next("pong")
        write(end)
        assert await bot.receive() == {"type": "pong"}
