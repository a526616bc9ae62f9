"""The history and the last table that release 1.1.0 wrote open whole."""

import json

import pytest

from tests.compatibility.released import (
    assert_kept,
    assert_steps_told,
    install,
    json_of,
    play,
    words_on,
)
from tests.support.app import playing
from tests.support.cli import run, run_json


@pytest.fixture(autouse=True)
def released_home(home):
    install(home, "1.1.0/history.sqlite3", "1.1.0/last-table.json", "settings.toml")


def exported(*arguments):
    result = run("export", "--format", "json", *arguments)
    assert (result.status, result.err) == (0, "")
    return json.loads(result.out)


def test_export_and_statistics():
    assert_kept(exported(), json_of("1.1.0/export.json"))
    assert_kept(run_json("stats"), json_of("1.1.0/stats.json"))


@pytest.mark.slow
async def test_every_record_can_be_stepped_through():
    async with playing() as game:
        await assert_steps_told(game, json_of("1.1.0/history-steps.json"))


@pytest.mark.parametrize(
    ("player", "keys", "pause", "told", "record"),
    [
        ("Lee", ["enter", "enter"], 3, "You go out, for 168 points", ("crazy-eights", "win", None)),
        ("Zoë", ["space", "s"], 0.3, "took 4 cards", ("slapjack", "win", None)),
        ("Max", ["k"], 2, "Max takes 3 cards", ("ratscrew-two", "win", None)),
        ("Kim", ["d"], 10, "You win 20", ("casino", "win", 1020)),
    ],
    ids=["crazy eights", "slapjack", "ratscrew", "casino"],
)
async def test_an_unfinished_game_is_played_out(player, keys, pause, told, record):
    async with playing("--player", player) as game:
        await play(game, ["c", *keys], pause)
        await game.wait(1)
        assert told in words_on(game)
    (kept,) = exported("--player", player)
    assert (kept["game"], kept["result"], kept["bankroll"]) == record


async def test_a_marked_answer_counts():
    async with playing() as game:
        await game.press("t", "p")
        await game.sees("0 of 1 ")


async def test_the_adopted_plan_prices_a_bet(home):
    (home / "settings.toml").unlink()  # The ramp is for the usual house.
    async with playing("blackjack", "--table", "casino", "--coach", "request") as game:
        await play(game, "c", pause=1)
        await game.thinks()
        assert "the house has an edge of about 0.1%" in words_on(game)


async def test_the_join_form_offers_the_last_table():
    async with playing() as game:
        await game.press("j")
        said = words_on(game)
    assert json_of("1.1.0/last-table.json")["address"] in said
    assert "Annie" in said
