"""The menus and commands that lead to the slap games, and what is kept of each."""

import re

import pytest

from cardgames.games.slap import game as slap
from cardgames.games.slap.entry import SPEED, SPEEDS
from cardgames.games.slap.matches import SlapRules
from cardgames.games.slap.race import AdaptiveComputer
from cardgames.storage.history import Result
from tests.plain.test_plain import plain
from tests.support.app import playing
from tests.support.cli import refusal, run, run_json
from tests.support.home import Window, new_user, sql
from tests.support.stress import confine

BEGGAR = SlapRules(game="ratscrew", doubles=False)


@pytest.fixture
def opponents(monkeypatch):
    """Each computer that is made, as "adaptive" or its mean reaction."""
    made, make = [], slap._computer

    def noting(player):
        computer = make(player)
        made.append("adaptive" if isinstance(computer, AdaptiveComputer) else computer.mean_ms)
        return computer

    monkeypatch.setattr(slap, "_computer", noting)
    return made


async def test_a_new_player_meets_the_adaptive_computer_and_the_command_keeps_to_normal(opponents):
    new_user().change({"theme": "light"})
    async with playing() as game:
        await game.press("s", "enter", "space")
        assert game.app.screen.view.game.placed == 1
    async with playing() as game:
        await game.press("c")
    assert set(opponents) == {"adaptive"}
    async with playing("snap"):
        assert opponents[-1] == SPEEDS["normal"]


async def test_a_speed_that_was_chosen_is_kept_even_if_it_is_normal(opponents):
    new_user().change({"theme": "light"})
    async with playing() as game:
        await game.press("s", *["down"] * 3, *["right"] * 3, "enter")
    async with playing() as game:
        await game.press("s", "right", "enter")
    assert opponents == [SPEEDS["normal"]] * 2
    assert (new_user().settings[SPEED], new_user().warning) == ("normal", "")


@pytest.mark.parametrize(
    ("keys", "rules", "people"),
    [
        ("right", SlapRules(game="slapjack", doubles=False), 1),
        ("left", BEGGAR, 1),
        ("down right down down left", SlapRules(seats=6), 2),
        ("right right down down right down down right", SlapRules(False, 0, "ratscrew", 3), 1),
        # Snap's sandwiches, and Ratscrew's matches, are left behind with their games.
        ("down down down down right up up up up left", BEGGAR, 1),
    ],
)
async def test_the_form_sets_up_each_game(keys, rules, people):
    async with playing(size=(80, 22)) as game:
        await game.press("s", *keys.split(), "enter")
        assert (game.app.screen.view.rules, len(game.app.screen.client.seats)) == (rules, people)


async def test_the_form_shows_the_chosen_games_rows_and_rules_and_what_cannot_be_played():
    async with playing() as game:
        await game.press("s")
        first_row = game.find("Game ")
        await game.press("left")
        assert game.find("Game ") == first_row
        assert not re.search("speed|Sandwiches|Matches|head start", game.text)
        await game.press("question_mark")
        assert "There is no snapping" in game.text
        await game.press("escape", "down", "left", "enter")
        assert "so it has no drill" in game.text


async def test_beggar_my_neighbour_is_read_and_hosted_by_its_name(monkeypatch):
    confine(monkeypatch)
    async with playing() as game:
        await game.press("r", "m")
        assert "There is no snapping" in game.text
        await game.press("escape", "escape", "h", "down", *["left"] * 3)
        assert "◂ Beggar-My-Neighbour" in game.text
        await game.press("enter")
        await game.sees("cardgames join")
        assert (
            game.app.screen.room_controls.session.hosting.server.first.table.setup.rules == BEGGAR
        )


def test_the_plain_menus_offer_the_whole_family_and_its_rules():
    said = plain(typed=b"rules\nbeg\n?\n")
    assert all(f". {title}\n" in said for title in ("Slapjack", "Ratscrew", "Beggar-My-Neighbour"))
    assert "There is no snapping" in said


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("slapjack --seats 7", "from 2 to 6"),
        ("slapjack --drill --seats 3", "nobody to race"),
        ("ratscrew --two-players --speed fast", "Choose one of"),
        ("ratscrew --slaps all", "doubles,sandwiches or doubles or sandwiches or none"),
        ("serve --table slapjack --slaps none", "it is for ratscrew"),
        ("replay --table ratscrew --cards JC --sandwiches", "it is for snap"),
    ],
)
def test_choices_that_do_not_go_together(line, reason):
    assert reason in refusal(*line.split())


@pytest.mark.parametrize("afresh", [False, True])
@pytest.mark.parametrize("other", [{"seats": 3}, {"sandwiches": True}])
def test_a_game_with_other_rules_leaves_the_unfinished_one(other, afresh):
    Window.snap("7C").ask("place").die()
    Window.snap("8D", afresh, **other).ask("place").die()
    for given, top in (({}, "7C"), (other, "8D")):
        window = Window.snap(**given)
        assert [card.code for card in window.view.game.top] == [top]
        window.die()


async def test_so_does_a_game_of_crazy_eights():
    for seats in (2, 3):
        async with playing("crazy-eights", "--seats", seats, "--delay-ms", 0) as game:
            await game.wait(1)
            await game.press("d", "up", "enter", "enter")
    assert len(new_user().games_to_carry_on()) == 2


async def test_unfinished_games_of_turns_can_be_told_apart():
    for given in ({}, {"seats": 3, "first_to": 100}):
        window = Window.at("crazy-eights", delay_ms=0, **given)
        window.ask(window.view.game.moves[0]).die()
    async with playing() as game:
        await game.press("c")
        assert re.search(
            r"Eights +3 seats, first to 100 .*\n.* 2  Crazy Eights +2 seats  ", game.text
        )


async def test_several_unfinished_games_are_listed_and_any_can_be_carried_on():
    Window.snap().ask("place").die()
    Window.snap(seats=4).ask("place").die()
    Window.at("ratscrew", slaps="none").ask("place").die()
    async with playing() as game:
        await game.press("c")
        assert re.search(
            r"1  Beggar-My-Neighbour +2 seats\W+2  Snap +4 seats\W+3  Snap +2 seats",
            game.text,
        )
        await game.press("3")
        assert (game.app.screen.view.rules, game.app.screen.view.game.placed) == (SlapRules(), 1)


def test_a_practice_game_is_not_replaced_without_a_word():
    word = "takes the place of your unfinished practice game"
    Window.snap(seed=1).ask("place").die()
    assert word not in plain("snap", "--seed", "1", "--seats", "3")
    assert word in plain("snap", "--seed", "1")


def keep(*results):
    user = new_user()
    for kind, times in results:
        user.history.add(user.player, Result(kind, 0.0, False, 1, "{}", times))
    user.history.finish()


async def test_each_game_has_its_own_reactions():
    keep(("snap", [500]), ("slapjack-two", [200, 300]), ("slapjack", [400]), ("drill", [700]))
    snap = {"count": 2, "best_ms": 500, "median_ms": 600}
    slapjack = {"count": 3, "best_ms": 200, "median_ms": 300}
    stats = run_json("stats")
    assert stats["reactions"] == snap
    assert stats["reactions_by_game"] == {"snap": snap, "slapjack": slapjack}
    assert "Slapjack reactions in ms: best 200, median 300" in run("stats").out
    async with playing() as game:
        await game.press("i")
        assert "Snap, ms: best 500" in game.text
        await game.press("right")
        assert "Slapjack, ms: best 200" in game.text


def test_a_time_whose_record_is_lost_still_counts_for_snap():
    keep(("snap", [500]))
    sql("DELETE FROM records")
    assert run_json("stats")["reactions"]["best_ms"] == 500


async def test_the_statistics_of_every_game_fit_the_smallest_window():
    kinds = [kind for entry in new_user().games for kind in entry.records if kind.scored]
    keep(*((kind.name, [300] if kind.name == "ratscrew" else []) for kind in kinds))
    async with playing(size=(80, 22)) as game:
        await game.press("i")
        top = game.text
        await game.press(*["down"] * len(kinds))
        names = [", ".join(filter(None, [kind.title, kind.how])) for kind in kinds]
        ends = {re.search(rf"{name} +1", top + game.text).span() for name in names}
        assert (len(ends), len({end - start for start, end in ends})) == (len(kinds), 1)
        assert "Ratscrew, ms: best 300" in game.text
