"""The history, settings and forms' answers that release 1.2.0 wrote open whole."""

import json
import re
from contextlib import closing

import pytest

from cardgames.games import GAMES
from cardgames.games.blackjack.coach.casino import casino_of
from cardgames.games.slap.race import Computer
from cardgames.storage.local import carried_on
from cardgames.storage.past import past_game
from tests.compatibility.cards_shown import (
    at_the_table,
    cards_in,
    cards_to_come,
    digests,
    on_the_wire,
)
from tests.compatibility.released import assert_kept, install, json_of, words_on
from tests.support.app import playing
from tests.support.cli import run, run_json
from tests.support.home import Window, new_user, newest_unfinished

RECORDS = json_of("1.2.0/history-steps.json")
FIELDS = json_of("1.2.0/fields.json")
UNFINISHED = json_of("1.2.0/unfinished.json")


@pytest.fixture(autouse=True)
def released_home(home):
    answers = (f"last-{form}.json" for form in ("table", "hosted", "played"))
    install(home, *(f"1.2.0/{name}" for name in ("history.sqlite3", "settings.toml", *answers)))


# Finished games.


def test_export_and_statistics():
    result = run("export", "--format", "json")
    assert (result.status, result.err) == (0, "")
    assert_kept(json.loads(result.out), json_of("1.2.0/export.json"))
    assert_kept(run_json("stats"), json_of("1.2.0/stats.json"))


def retold(record):
    """The game, the seat and the updates of a record that is named as in "17 hearts"."""
    with closing(new_user().history) as history:
        past = past_game(history, int(record.split()[0])).retold(GAMES)
    return past.entry.game, past.stored.seat, past.updates


@pytest.mark.parametrize("record", RECORDS)
def test_every_step_has_the_same_cards_and_values(record):
    released = RECORDS[record]
    game, seat, updates = retold(record)
    assert (seat, cards_in(game, updates[-1], seat)) == (released["seat"], released["end"])
    fields = set(FIELDS[released["table"]])
    for step, (update, wanted) in enumerate(zip(updates, released["cards"], strict=True)):
        assert digests(game, update, seat, fields) == wanted, (step, on_the_wire(game, update))


@pytest.mark.parametrize("record", RECORDS)
def test_every_step_is_told_in_the_same_words(record):
    game, seat, updates = retold(record)
    assert [" ".join(game.tell(each, seat)) for each in updates] == RECORDS[record]["sentences"]


@pytest.mark.slow
async def test_each_of_anas_records_opens_from_the_history():
    anas = [record for record in json_of("1.2.0/export.json") if record["player"] == "Ana"]
    async with playing() as game:
        await game.press("i", "h")
        for record in reversed(anas):
            await game.press("enter", "end")
            assert re.search(r"Step (\d+) of \1\b", game.text), record
            await game.press("escape", "down")


# Unfinished games.


@pytest.mark.parametrize("player", UNFINISHED)
def test_an_unfinished_game_has_the_same_cards_face_up_and_face_down(player, monkeypatch):
    monkeypatch.setattr(Computer, "snaps_falsely", lambda *_: False)
    released = UNFINISHED[player]
    window = Window(lambda user, clock: carried_on(user, clock, newest_unfinished(user)), player)
    game, update = GAMES[window.client.game].game, window.updates[-1]
    assert cards_in(game, update, 1) == released["cards"]
    assert_kept(at_the_table(on_the_wire(game, update)["view"]), released["view"])
    assert cards_to_come(game, window) == released["to_come"]
    assert window.user.warning == ""
    window.die()


@pytest.mark.parametrize("player", UNFINISHED)
async def test_carry_on_leads_to_the_table(player):
    async with playing("--player", player) as game:
        await game.press("c")
        assert game.screen in ("BlackjackScreen", "SlapScreen", "SceneScreen"), game.text


# The coach.


def test_the_plans_are_there():
    with closing(new_user().history) as history:
        plans = {who: json.loads(it) for who, it in history.read("SELECT player, body FROM plans")}
    assert plans.keys() == {"", "kim"}
    ana = {"system": "ko", "ramp": [10, 25, 50, 75, 100], "steps": [-4, -1, 2, 4]}
    house = {"decks": 8, "soft17": "hit", "surrender": False}
    assert_kept(plans[""], ana | {"sit_out_below": -20, "bankroll": 12_000, "rules": house})
    assert_kept(plans["kim"], {"system": "hi-lo", "ramp": [5, 10, 20, 30, 40], "others": 2})


def test_a_plan_wins_over_the_settings_for_its_own_player():
    def casino(name):
        user = new_user()
        user.pick_by_name(name, add=False)
        return casino_of(user)

    ana, kim, zed = map(casino, ("Ana", "Kim", "Zed"))
    assert (str(ana), ana.misfit) == ("8 decks, H17, no surrender · KO", "")
    assert (ana.plan.ramp, ana.plan.bankroll) == ((10, 25, 50, 75, 100), 12_000)
    assert (str(kim), kim.others) == ("6 decks, S17, surrender · Hi-Lo", 2)
    assert (zed.rules.decks, zed.system.name, zed.plan) == (2, "zen", None)


@pytest.mark.parametrize(
    ("player", "keys", "shown"),
    [
        ("Ana", "ia", "50% right of 4"),
        ("Ana", "tp", "3 of 5 "),
        ("Kim", "tp", "0 of 1 Goal: 95"),
        ("Zed", "t", "Zen"),
        ("Lee", "t", "Hi-Lo"),
        ("Zed", "s", "Fast"),
    ],
    ids=["decisions", "a drill's mark", "a bet's mark", "own system", "no system", "own speed"],
)
async def test_what_each_player_has_of_their_own(player, keys, shown):
    async with playing("--player", player) as game:
        await game.press(*keys)
        await game.thinks()
        assert shown in words_on(game)


# The settings, and the last answers to the forms.

FORMS = {
    "settings": (
        "o",
        *("name Ana", "speed < Easy", "delay < 400", "Theme < High-contrast", "Cards < Letters"),
        *("Animations < No", "race < Yes", "coach < When I press c", "system < Zen"),
        *("yardstick < Indices for these rules", "Casino < Asks me"),
    ),
    "house rules": (
        "bc",
        *("Decks < 2", "17 < Hits", "pays < 6:5", "on < 10 or 11", "split < No", "to < 3 hands"),
        *("aces < Yes", "surrender < No", "card < No", "after < 60%", "bet < 5 ", "bet < 500 "),
    ),
    "join": ("j", "127.0.0.1:8421/HEARTS", "name Annie", "< Watch >"),
    "host": (
        "h",
        *("network? < Yes", "Game < Hearts", "level < Strong", "At 200 points", "Passing < Left"),
        *("allowed < Yes", "yourself? < No", "name Anabel", "Port 8425"),
    ),
    "hearts": ("a", "level < Strong", "At 50 points", "Passing < Left"),
    "crazy eights": ("e", "Seats < 3", "level < Easy", "First to 50 points"),
    "snap": ("s", "Seats < 3", "Sandwiches < Yes", "First to 3 piles"),
}


@pytest.mark.parametrize("form", FORMS)
async def test_a_form_has_the_same_answers(form, home):
    (home / "history.sqlite3").unlink()  # Ana's plan has a house and a system of its own.
    keys, *wanted = FORMS[form]
    async with playing() as game:
        await game.press(*keys)
        said = words_on(game)
    assert [text for text in wanted if text not in said] == [], said
