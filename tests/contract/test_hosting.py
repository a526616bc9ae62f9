"""What a host may do at every table that can be served."""

from random import Random

import pytest

from cardgames.engine.errors import IllegalMove
from cardgames.games import GAMES
from cardgames.table.deals import Deals
from cardgames.table.options import SEATS, Choices
from cardgames.table.publisher import Observer
from tests.support.random_play import MOST_STEPS, every_table, pick, request_for

LARGEST = {kind.name: (kind, choices) for kind, choices in every_table("serve").values()}


class Scores(Observer, list):
    def scored(self, gains):
        self.append(gains)


def hosted(name, clock):
    kind, choices = LARGEST[name]
    game = GAMES.tables[kind].game
    setup = game.setup(name, Choices({**choices.given, "first_to": 2}), hosted=True)
    table = game.new_table(setup, Deals(1), clock)
    table.observer = Scores()
    table.sit("Ana")
    return game, table


def play(game, table, clock, done):
    chance = Random(1)
    for _ in range(MOST_STEPS):
        if done():
            return
        if action := pick(scene := game.scene([table.update(1)], (1,)), chance):
            table.request(1, request_for(action, scene, chance))
        clock.advance(0.25)
    raise AssertionError("The table is stuck.")


@pytest.mark.parametrize("name", LARGEST)
def test_computers_fill_the_table_play_through_a_restart_and_give_way(name, clock):
    game, table = hosted(name, clock)
    table.fill()
    assert len(table.computers) == LARGEST[name][1].given[SEATS] - 1
    play(game, table, clock, lambda: table.in_play)
    for asked in (table.fill, table.start):
        with pytest.raises(IllegalMove, match="Wait for this"):
            asked()
    saved, names = game.read_saved(game.formats.saved.write(table.save())), dict(table.players)
    table.close()
    table = game.new_table(saved.setup, Deals(2), clock)
    table.restore(saved)
    table.observer = Scores()
    table.come_back(1)
    assert [table.players[seat].name for seat in names] == [p.name for p in names.values()]
    play(game, table, clock, lambda: table.observer)
    assert set(table.observer[0]) <= {player.name for player in names.values()}
    assert table.sit("Bo") not in table.computers


@pytest.mark.parametrize("name", LARGEST)
def test_the_computers_leave_with_the_last_person(name, clock):
    _, table = hosted(name, clock)
    table.fill()
    table.leave(1)
    clock.advance(300)
    assert (table.players, table.in_play, clock.pending) == ({}, False, [])


@pytest.mark.parametrize("name", LARGEST)
def test_the_host_starts_without_waiting_for_a_full_table_or_for_everyone(name, clock):
    game, table = hosted(name, clock)
    table.sit("Bo")
    play(game, table, clock, lambda: table.players[1].ready)
    assert not table.in_play
    table.start()
    assert table.players[1].playing
