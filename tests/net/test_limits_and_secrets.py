"""The limits in docs/hosting.md, the privacy of codes and tokens, and connections that end."""

import re
import sys
from contextlib import AsyncExitStack
from functools import partial

import pytest

from cardgames.games.slap.table import SlapTable
from cardgames.games.slap.view import SlapSetup
from cardgames.net.address import parse_address
from cardgames.net.connection import Limits
from cardgames.net.server.store import Store
from cardgames.table.messages import Request
from tests.support.net import CASINO, Bot, seated, serving, until
from tests.support.proxy import Proxy


def test_the_default_limits():
    documented = Limits(
        message_bytes=1024,
        messages_per_second=50,
        burst=100,
        connections=1000,
        tables=100,
        watchers=50,
        hello_seconds=10,
        unread_bytes=256 * 1024,
        guess_seconds=1,
        longest_guess_wait=5,
    )
    assert Limits() == documented


@pytest.mark.parametrize(
    ("field", "least"), [("state", 0), ("card", 0), ("ms", 0), ("amount", -(10**15))]
)
async def test_a_number_in_a_move_is_bounded(clock, field, least):
    async with serving(clock) as server:
        ana = await Bot.hello(server)
        numbers = (least - 1, least, 10**15, 10**15 + 1)
        refusals = [await ana.move("hit", **{field: number}) for number in numbers]
    assert ["malformed" in refusal for refusal in refusals] == [True, False, False, True]


async def test_the_host_is_told_when_a_table_opens_and_when_it_closes(clock):
    async with serving(clock, is_open=True) as server:
        told = []
        server.rooms.on_change = lambda room, opened: told.append((room.code, opened))
        ana = await Bot.hello(server, new=True)
        await ana.send(type="leave")
        await until(lambda: not server.rooms[ana.answer["code"]].guests)
        clock.advance(6 * 3600)
    assert told == [(ana.answer["code"], True), (ana.answer["code"], False)]


async def test_hanging_up_without_a_word_is_no_error(clock, caplog):
    async with serving(clock) as server:
        ana, bo = [await Bot.hello(server, name) for name in ("Ana", "Bo")]
        ana.socket.transport.abort()
        while bo.view["players"] == [] or bo.view["players"][0]["connected"]:
            await bo.receive()
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


async def test_a_seats_ping_is_told_in_milliseconds(clock, monkeypatch):
    monkeypatch.setattr("cardgames.net.connection.median", lambda _: 0.9)
    async with serving(clock, make_table=partial(SlapTable, SlapSetup(online=True))) as server:
        ana = await Bot.hello(server)
        while ana.view["pings"] == [None, None]:
            await ana.receive()
    assert ana.view["pings"] == [900, None]


@pytest.mark.parametrize(
    ("host", "nearby"),
    [
        *((host, True) for host in ("192.168.1.20", "[::1]", "kitchen", "kitchen.local")),
        *((host, False) for host in ("cards.example.org", "local.example.org")),
    ],
)
def test_which_addresses_need_no_web_proxy(host, nearby):
    assert parse_address(f"{host}:8421/CODE").is_nearby is nearby


async def test_a_client_that_lost_its_seat_while_away_is_told_why(clock):
    async with (
        serving(clock) as server,
        Proxy(server.listening.address.port) as proxy,
        seated(proxy.port) as (_, ana),
    ):
        # Every seat's token is forgotten, as when a held seat has gone to someone else.
        await Bot.hello(server, "Bo")
        server.first.members.in_seat(1).token = ""
        proxy.cut()
        await until(lambda: len(ana.cuts) == 2)
    assert ("full" in ana.cuts[1][0], ana.cuts[1][1]) == (True, True)


async def test_a_damaged_token_file_costs_only_that_seat(clock, home):
    async with serving(clock) as server:
        async with seated(server.listening.address.port):
            pass
        (file,) = (home / "seats").iterdir()
        file.write_bytes(b"\xff\xfe")
        async with seated(server.listening.address.port) as (client, _):
            assert client.seats == (1,)


async def test_codes_and_tokens_are_long_enough_not_to_be_guessed(clock):
    async with serving(clock, is_open=True) as server:
        ana = await Bot.hello(server, new=True)
    assert re.fullmatch(r"[A-Z2-9]{6}", ana.answer["code"])
    assert re.fullmatch(rf"{ana.answer['code']}\.[\w-]{{32}}", ana.answer["token"])


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix permissions")
async def test_nobody_else_can_read_the_saved_cards_or_the_tokens(clock, home, tmp_path):
    data = tmp_path / "data"
    async with serving(clock, store=Store(data)) as server, seated(server.listening.address.port):
        private = [data, data / "server.sqlite3", home / "seats", *(home / "seats").iterdir()]
        assert [path.stat().st_mode & 0o077 for path in private] == [0] * 4


async def test_a_server_asks_for_as_many_files_as_it_may_have_guests(clock, monkeypatch):
    resource, asked = pytest.importorskip("resource"), []
    monkeypatch.setattr(resource, "getrlimit", lambda _: (1024, 100_000))
    monkeypatch.setattr(resource, "setrlimit", lambda _, limits: asked.append(limits))
    async with serving(clock, limits={"connections": 5000}):
        ((soft, hard),) = asked
    assert (5000 < soft < 10_000, hard) == (True, 100_000)


async def test_a_name_loses_the_selectors_that_change_its_width(clock):
    async with serving(clock) as server:
        ana = await Bot.hello(server, "Ana\ufe00 ♥\ufe0f")
    assert ana.answer["name"] == "Ana ♥"


async def test_six_windows_with_one_name_each_find_a_seat_that_was_held(clock):
    async with serving(clock, "2C 3C 4C 5C 6C 7C 8C 2D 3D 4D 5D 6D 7D 8D", CASINO) as server:
        port = server.listening.address.port
        async with AsyncExitStack() as windows:
            for _ in range(6):
                await windows.enter_async_context(seated(port))
            for seat in range(1, 7):
                server.first.table.request(seat, Request("bet", 0, 1000))
        await until(lambda: not server.first.guests)
        async with AsyncExitStack() as windows:
            clients = [(await windows.enter_async_context(seated(port)))[0] for _ in range(6)]
    assert sorted(client.seats[0] for client in clients) == [1, 2, 3, 4, 5, 6]
