"""The games, options and link that a page is told of."""

import json

import pytest
import segno

from cardgames.games import GAMES
from cardgames.net.address import Address
from cardgames.net.protocol import Next
from cardgames.net.room.next_game import next_table
from cardgames.net.server.catalogue import address_to_share, listings
from tests.support.net import Bot, serving

LISTINGS = {listing.title: listing for listing in listings(GAMES)}
AT_HOME = Address("192.168.1.20", 8421)
PROXIED = Address("example.org", 443, secure=True, path="/cards")


async def catalogues_heard(server, **hello):
    bot = await Bot.hello(server, **hello)
    await bot.sync()
    return [message for message in map(json.loads, bot.frames) if message["type"] == "catalogue"]


async def test_it_has_every_hosted_table_and_the_rooms_link(clock):
    async with serving(clock) as server:
        [heard] = await catalogues_heard(server, catalogue=True)
    hosted = {table.name for table in GAMES.tables if table.serve is not None}
    assert {game["table"] for game in heard["games"]} == hosted
    assert (heard["link"], heard["private"]) == (server.address(server.first).link, True)
    modules = segno.make_qr(heard["link"], error="L").matrix
    assert [list(map(int, row)) for row in heard["qr"]] == list(map(list, modules))


async def test_it_is_sent_only_if_asked_for(clock):
    async with serving(clock) as server:
        assert await catalogues_heard(server, can_host=True) == []


@pytest.mark.parametrize("title", LISTINGS)
def test_the_server_takes_every_value_and_preset_that_is_listed(clock, title):
    listing = LISTINGS[title]
    fields = [*listing.options, *(field for group in listing.groups for field in group.options)]
    usual = {field.name: field.default for field in fields} | listing.given
    changes = [{field.name: value} for field in listing.options for value, _ in field.values]
    presets = [preset for group in listing.groups for preset in group.presets.values()]
    assert listing.options[0].name == "seats"
    assert not listing.given.keys() & {field.name for field in fields}
    for change in (*changes, *presets):
        next_table(Next(listing.table, usual | change), GAMES, clock, people=1)
    for values in (usual, *presets):
        for field in fields:
            assert values.get(field.name, field.default) in dict(field.values)


@pytest.mark.parametrize(
    ("announced", "origin", "shared"),
    [
        (AT_HOME, "", "http://192.168.1.20:8421"),
        (AT_HOME, "http://localhost:8421", "http://192.168.1.20:8421"),
        (AT_HOME, "http://10.0.0.7:9000", "http://10.0.0.7:9000"),
        (AT_HOME, "http://[fd00::7]:8421", "http://[fd00::7]:8421"),
        (Address("127.0.0.1", 8421), "https://example.org", "https://example.org"),
        (Address("nas", 80, path="/cards"), "http://nas", "http://nas/cards"),
        (PROXIED, "http://192.168.1.20:8421", "https://example.org/cards"),
    ],
)
def test_the_link_is_one_that_another_phone_can_open(announced, origin, shared):
    assert address_to_share(announced, origin).link == f"{shared}/"
