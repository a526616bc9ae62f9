"""Protocol 2 on the wire: which version is spoken, and who is sent scenes."""

import json

import pytest

from cardgames.net.protocol import VERSIONS
from tests.support.net import Bot, serving


def messages_of_updates(bot):
    return [message for message in map(json.loads, bot.frames) if message["type"] == "updates"]


async def play_a_round(server, **hello):
    """Ana says `hello`. Bo, who speaks protocol 1, shares her table."""
    ana, bo = await Bot.hello(server, "Ana", **hello), await Bot.hello(server, "Bo")
    for bot, move in ((ana, "hit"), (ana, "stand"), (bo, "stand")):
        assert await bot.move(move) is None
    await ana.sync()
    assert ana.view["round"]["over"]
    return ana, bo


@pytest.mark.parametrize("version", [1, 2])
async def test_the_welcome_names_the_version_that_was_asked_for(clock, version):
    async with serving(clock) as server:
        welcome = (await Bot.hello(server, protocol=version)).answer
    assert (welcome["type"], welcome["protocol"]) == ("welcome", version)


@pytest.mark.parametrize("version", [0, -1, max(VERSIONS) + 1])
async def test_an_unknown_version_gets_a_goodbye_and_no_seat(clock, version):
    async with serving(clock) as server:
        goodbye = (await Bot.hello(server, protocol=version)).answer
        assert not server.first.table.players
    assert (goodbye["type"], goodbye["cause"]) == ("goodbye", "protocol")
    assert f"up to protocol {max(VERSIONS)} and this client speaks {version}." in goodbye["reason"]


async def test_a_scene_comes_with_every_message_and_the_rules_with_the_first(clock):
    async with serving(clock) as server:
        ana, _ = await play_a_round(server, protocol=2, scenes=True)
    messages = messages_of_updates(ana)
    first, *later = scenes = [message["scene"] for message in messages]
    states = [message["updates"][-1]["view"]["state"] for message in messages]
    assert [scene["state"] for scene in scenes] == states
    assert "Showdown" in first["rules"]["title"]
    assert first["rules"]["sections"]
    assert {scene["rules"] for scene in later} == {None}


@pytest.mark.parametrize(
    "hello", [{"protocol": 1}, {"protocol": 1, "scenes": True}, {"protocol": 2}], ids=str
)
async def test_no_scene_comes_in_protocol_1_or_unasked(clock, hello):
    async with serving(clock) as server:
        ana, _ = await play_a_round(server, **hello)
    assert {tuple(message) for message in messages_of_updates(ana)} == {("type", "updates")}


async def test_one_guests_scenes_change_nothing_for_another(clock):
    async with serving(clock) as server:
        ana, bo = await play_a_round(server, protocol=2, scenes=True)
    assert {tuple(message) for message in messages_of_updates(bo)} == {("type", "updates")}
    assert bo.updates[1:] == ana.updates[-len(bo.updates) + 1 :]


async def test_each_guest_gets_the_scene_of_its_own_seat(clock):
    async with serving(clock) as server:
        guests = [
            await Bot.hello(server, name, protocol=2, scenes=True, watch=name == "Cy")
            for name in ("Ana", "Bo", "Cy")
        ]
        for guest in guests:
            await guest.sync()
    scenes = [messages_of_updates(guest)[-1]["scene"] for guest in guests]
    mine = [[seat["name"] for seat in scene["seats"] if seat["mine"]] for scene in scenes]
    assert mine == [["Ana"], ["Bo"], []]


async def test_a_guest_who_comes_back_gets_the_rules_again(clock):
    async with serving(clock) as server:
        token = (await Bot.hello(server)).answer["token"]
        again = await Bot.hello(server, protocol=2, scenes=True, token=token)
    assert again.answer["seat"] == 1
    assert messages_of_updates(again)[0]["scene"]["rules"]["sections"]
