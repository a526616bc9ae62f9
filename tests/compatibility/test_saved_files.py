"""The history and settings that the released commit wrote open whole."""

import csv
import io
import json
from datetime import datetime
from unittest.mock import patch

import pytest

from cardgames.games.slap.race import Computer
from tests.compatibility.released import (
    assert_kept,
    assert_steps_told,
    install,
    json_of,
    play,
    text_of,
    words_on,
)
from tests.support.app import playing
from tests.support.cli import run, run_json

STORIES = json_of("history-steps.json")


@pytest.fixture(autouse=True)
def released_home(home):
    install(home, "history.sqlite3", "settings.toml")


def printed(*arguments):
    result = run(*arguments)
    assert (result.status, result.err) == (0, "")
    return result.out


def exported(*arguments):
    return json.loads(printed("export", "--format", "json", *arguments))


def test_export_as_json():
    assert_kept(exported(), json_of("export.json"))


def test_export_as_csv():
    today, released = (
        list(csv.reader(io.StringIO(text))) for text in (printed("export"), text_of("export.csv"))
    )
    assert [row[: len(released[0])] for row in today] == released


def test_each_players_statistics():
    assert_kept(run_json("stats"), json_of("stats.json"))
    assert_kept(run_json("stats", "--player", "kim"), json_of("stats-kim.json"))


def test_the_table_of_statistics():
    today, released = (
        {" ".join(line.split()) for line in text.splitlines()}
        for text in (printed("stats"), text_of("stats.txt"))
    )
    assert released - today == set()


@pytest.mark.slow
async def test_every_record_can_be_stepped_through():
    async with playing() as game:
        await assert_steps_told(game, STORIES)


CLASSIC = '--table classic --stick 17 --cards "2C 9D 5H 8S 4C KH" --moves "hit hit"'
SPLIT = (
    '--table casino --decks 1 --bet 40 --cards "8H TS 8S 6D 2C 9H TD 7C" '
    '--moves "split hit stand stand"'
)
DOUBLE = '--table casino --bet 30 --cards "6C TS 5D 7H KC" --moves "double"'


@pytest.mark.parametrize(
    ("player", "keys", "replay", "practice", "bankroll"),
    [
        ("Ana", "hss", SPLIT, False, 1118.4),
        ("Tom", "d", DOUBLE, True, None),
        ("Lee", "h", CLASSIC, False, None),
        ("Pia", "h", CLASSIC, True, None),
    ],
    ids=["casino", "practice casino", "classic", "practice classic"],
)
async def test_an_unfinished_round_is_played_out(player, keys, replay, practice, bankroll):
    async with playing("--player", player) as game:
        await play(game, ["c", *keys], pause=5)
    last = exported("--player", player)[-1]
    assert (last["replay"], last["result"]) == (f"cardgames replay {replay}", "win")
    assert (last["practice"], last["bankroll"]) == (practice, bankroll)


@pytest.mark.parametrize("player", ["Zoë", "Raj"], ids=["for real", "practice"])
async def test_an_unfinished_game_of_snap_goes_on(player, monkeypatch):
    monkeypatch.setattr(Computer, "reaction_ms", lambda self, _: round(self.mean_ms))
    monkeypatch.setattr(Computer, "snaps_falsely", lambda *_: False)
    async with playing("--player", player) as game:
        await play(game, ["c", "space"], pause=0.5)
        await game.wait(0.45)
        await game.press("s")
        await game.wait(0.1)
        said = words_on(game)
    assert all(text in said for text in ("Jack of Spades", "took 4 cards", "Piles 1 of 3")), said


@pytest.mark.parametrize("player", ["Max", "Sam"], ids=["for real", "practice"])
async def test_an_unfinished_two_player_game_keeps_its_sandwiches(player):
    async with playing("--player", player) as game:
        await play(game, "cal", pause=1)
        said = words_on(game)
    assert f"{player} places the 5 of Hearts. Friend snapped in 1,000 ms and took 3 cards" in said


async def test_a_shoe_goes_on_under_the_house_rules_in_the_settings():
    async with playing("blackjack", "--table", "casino", "--player", "Kim") as game:
        await play(game, ["enter", "s"], pause=5)
    before, after = exported("--player", "Kim")
    rules = before["replay"].partition(" --bet")[0]
    assert after["replay"] == f'{rules} --bet 10 --cards "9C 7H 9D KS" --moves "stand"'
    assert after["bankroll"] == 940


async def test_the_other_settings():
    async with playing() as game:
        await game.press("o")
        said = words_on(game)
    wanted = [
        *("name Ana", "speed ◂ Easy", "delay ◂ 250", "Theme ◂ Light", "Cards ◂ Four-colour"),
        *("Animations ◂ No", "race ◂ Yes", "coach ◂ When I press c", "yardstick ◂ Hi-Lo"),
        "Casino ◂ Shown",
    ]
    assert [text for text in wanted if text not in said] == []


async def test_a_second_players_own_speed():
    async with playing("--player", "Kim") as game:
        await game.press("s")
        assert "Relaxed" in game.text


async def test_decisions_count_whether_or_not_they_were_graded():
    async with playing() as game:
        await game.press("i", "a")
        await game.sees("50% right of 4")


@pytest.mark.parametrize(("days", "hand"), [(0, "12 against a 10"), (2, "16 against a 6")])
async def test_a_drilled_mistake_rests_until_it_is_due(days, hand):
    saved_at = datetime.fromisoformat(json_of("export.json")[-1]["finished"]).timestamp()
    with patch("time.time", return_value=saved_at + 60 + days * 24 * 3600):
        async with playing() as game:
            await game.press("t", "s", "h")
            await game.sees(" against a")
            assert f"Hard {hand}?" in game.text
