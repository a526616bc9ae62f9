"""A whole game of everything in the list: locally, over a network, and in plain mode."""

import asyncio
import json
import re
import shlex
from contextlib import AsyncExitStack
from functools import partial
from random import Random

import pytest

from cardgames.games import GAMES
from cardgames.net.address import Address
from cardgames.net.client.remote import RemoteClient, Visit
from cardgames.plain.console import EndOfInput, Line
from cardgames.plain.table import PlainTable
from cardgames.storage.local import RemoteGameRecorder, carried_on, local_client
from cardgames.table.deals import Deals
from tests.support.app import playing
from tests.support.cli import run, run_json
from tests.support.home import new_user, newest_unfinished
from tests.support.net import Bot, serving, until
from tests.support.random_play import MOST_STEPS, RandomPlayer, every_table, pick

LOCAL, HOSTED = every_table("play"), every_table("serve")


def exported():
    result = run("export", "--format", "json")
    assert result.status == 0, result.err
    return json.loads(result.out)


def finished(user):
    return user.history.read("SELECT count(*) FROM records") not in ([], [(0,)])


@pytest.mark.parametrize("name", LOCAL)
async def test_a_local_game_is_carried_on_finished_and_kept(name, clock):
    user, chance = new_user(), Random(1)
    player = RandomPlayer(local_client(user, clock, *LOCAL[name], deals=Deals(2)), chance)
    while not user.history.slots("") or not next(iter(user.history.slots("").values())).in_play:
        player.move()
        clock.advance(0.25)
    left = player.scene.places
    await player.client.close()
    player = RandomPlayer(carried_on(user, clock, newest_unfinished(user)), chance)
    assert player.scene.places == left
    for _ in range(MOST_STEPS):
        if not finished(user):
            player.move()
            clock.advance(0.25)
    await player.client.close()
    (row,) = exported()
    assert (player.refusals, newest_unfinished(user)) == ([], None)
    assert run_json("stats")["games"][row["game"]]["played"] == 1
    if row["replay"]:
        assert run_json(*shlex.split(row["replay"])[1:])["story"]
    async with playing() as app:
        await app.press("i", "h", "enter", "end")
        assert f"History: {GAMES.record_kind(row['game']).title}" in app.text


@pytest.mark.parametrize("name", HOSTED)
async def test_a_game_over_a_network_is_kept_by_each_seat(name, clock):
    kind, choices = HOSTED[name]
    game, user, chance = GAMES.tables[kind].game, new_user(), Random(1)
    make_table = partial(game.new_table, game.setup(kind.name, choices, hosted=True))
    async with (
        serving(clock, "", make_table=lambda _, at: make_table(Deals(2), at)) as server,
        AsyncExitStack() as clients,
    ):
        table, players = server.first.table, []
        watcher = await Bot.hello(server, watch=True, protocol=2, scenes=True)
        address = Address("127.0.0.1", server.listening.address.port, "CODE")
        for seat in range(table.seats):
            await (client := RemoteClient(Visit(address, f"P{seat}"), GAMES)).join()
            clients.push_async_callback(client.close)
            players.append(RandomPlayer(client, chance, RemoteGameRecorder(user, client)))
        for _ in range(MOST_STEPS):
            await watcher.sync()
            await until(lambda: all(player.scene.state == table.state for player in players))
            if finished(user):
                break
            any(player.move() for player in chance.sample(players, len(players)))
            await watcher.sync()
            clock.advance(0.25)
    assert len(exported()) == table.seats
    messages = [json.loads(frame) for frame in watcher.frames]
    scenes = [message["scene"] for message in messages if message["type"] == "updates"]
    assert scenes[0]["rules"]["sections"]
    assert not any(scene["actions"] for scene in scenes)


class Typist:
    """A console at which someone types whatever the scene offers, until a game is over."""

    is_live = True

    def __init__(self, user, clock):
        self.user, self.clock, self.chance, self.said = user, clock, Random(1), []
        self.table, self._steps = None, iter(range(2 * MOST_STEPS))

    def say(self, *lines):
        self.said += filter(None, lines)

    async def read(self):
        for _ in self._steps:
            self.clock.advance(0.75)  # Long enough that no key counts as held.
            if finished(self.user):
                raise EndOfInput
            if asking := self.table._choosing:
                return Line(self.chance.choice(asking.choices).label, self.clock.now())
            if action := pick(self.table._scene, self.chance):
                choice = self.chance.choice(action.choices).label if action.choices else ""
                text = f"{action.card.code} {choice}" if action.card else action.key
                text = action.move.replace("+", " ") if action.pick else text
                return Line("" if text in ("enter", "space") else text.strip(), self.clock.now())
            await asyncio.sleep(0)
        raise AssertionError(f"The game does not end: {self.said[-3:]}")


@pytest.mark.parametrize("name", LOCAL)
async def test_a_game_in_plain_mode(name, clock):
    user = new_user()
    typist = Typist(user, clock)
    client = local_client(user, clock, *LOCAL[name], deals=Deals(2))
    typist.table = PlainTable(typist, user, client, LOCAL[name][1])
    with pytest.raises(EndOfInput):
        await typist.table.play()
    assert len(exported()) == 1
    assert any("Type" in line or "Press Enter" in line for line in typist.said[1:])
    assert not [line for line in typist.said if re.search("is not (a move|one of)", line)]


@pytest.mark.parametrize("entry", list(GAMES), ids=lambda entry: entry.name)
async def test_the_welcome_screen_leads_to_the_table_and_its_rules(entry):
    async with playing() as app:
        await app.press(entry.posters[0].key, "enter")
        assert isinstance(app.app.screen, entry.load(entry.screen))
        await app.press("question_mark")
        assert run("rules", entry.name).out.splitlines()[0] in app.text
