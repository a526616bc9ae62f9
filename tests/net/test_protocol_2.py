"""Protocol 2 on the wire: which version is spoken, and who is sent scenes."""

import json

import pytest

from tests.support.net import Bot, serving


def messages_of_updates(bot):
    return [message for message in map(json.loads, bot.frames) if message["type"] == "updates"]


async def play_a_round(server, **hello):
    """Ana says `hello`. Bo, who asks for nothing, shares her table."""
    ana, bo = await Bot.hello(server, "Ana", **hello), await Bot.hello(server, "Bo")
    for bot, move in ((ana, "hit"), (ana, "stand"), (bo, "stand")):
        assert await bot.move(move) is None
    await ana.sync()
    assert ana.view["round"]["over"]
    return ana, bo


async def test_the_welcome_names_the_version(clock):
    async with serving(clock) as server:
        welcome = (await Bot.hello(server)).answer
    assert (welcome["type"], welcome["protocol"]) == ("welcome", 2)


@pytest.mark.parametrize("version", [1, 0, -1, 3])
async def test_any_other_version_gets_a_goodbye_and_no_seat(clock, version):
    async with serving(clock) as server:
        goodbye = (await Bot.hello(server, protocol=version)).answer
        assert not (server.first.table.players or any(server.first.members))
    assert (goodbye["type"], goodbye["cause"]) == ("goodbye", "protocol")
    assert f"speaks protocol 2 and this client speaks {version}." in goodbye["reason"]


async def test_a_scene_comes_with_every_message_and_the_rules_with_the_first(clock):
    async with serving(clock) as server:
        ana, _ = await play_a_round(server, scenes=True)
    messages = messages_of_updates(ana)
    first, *later = scenes = [message["scene"] for message in messages]
    states = [message["updates"][-1]["view"]["state"] for message in messages]
    assert [scene["state"] for scene in scenes] == states
    assert "Showdown" in first["rules"]["title"]
    assert first["rules"]["sections"]
    assert {scene["rules"] for scene in later} == {None}


async def test_no_scene_comes_unasked_and_the_room_does(clock):
    async with serving(clock) as server:
        ana, _ = await play_a_round(server)
    assert {tuple(message) for message in messages_of_updates(ana)} == {("type", "updates")}
    assert "room" in [json.loads(frame)["type"] for frame in ana.frames]


async def test_one_guests_scenes_change_nothing_for_another(clock):
    async with serving(clock) as server:
        ana, bo = await play_a_round(server, scenes=True)
    assert {tuple(message) for message in messages_of_updates(bo)} == {("type", "updates")}
    assert bo.updates[1:] == ana.updates[-len(bo.updates) + 1 :]


async def test_each_guest_gets_the_scene_of_its_own_seat(clock):
    async with serving(clock) as server:
        guests = [
            await Bot.hello(server, name, scenes=True, watch=name == "Cy")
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
        again = await Bot.hello(server, scenes=True, token=token)
    assert again.answer["seat"] == 1
    assert messages_of_updates(again)[0]["scene"]["rules"]["sections"]
