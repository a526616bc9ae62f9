"""Undo, the clock, results, the solver's answers and the daily deal, at a table that is saved."""

import json
import shlex
import subprocess

import pytest

from cardgames import new_game
from cardgames.engine.cards import codes
from cardgames.games import GAMES
from cardgames.games.solitaire import daily, words
from cardgames.games.solitaire.adviser import Adviser
from cardgames.games.solitaire.solver import Verdict, solve
from cardgames.games.solitaire.table import position_in
from cardgames.net.server.catalogue import listings
from cardgames.storage.local import carried_on
from tests.support.cli import refusal, run, run_json
from tests.support.home import new_user, newest_unfinished
from tests.support.solitaire import SORTED, Patience, set_date
from tests.support.terminal import CARDGAMES

KINDS = [("klondike", {}), ("klondike", {"draw": 3}), ("freecell", {})]
FIRST_OF_MARCH = ["9H 2C 6C 2S JH 9C 3D", "9H 2C 6C 2S JH 9C 3D", "2D KH 4C AC 8S 6D 9S QH"]
TO_THE_CELLS = ("6S:C", "9C:C", "2H:C", "6H:C")


def results():
    return {kind: (row["wins"], row["losses"]) for kind, row in run_json("stats")["games"].items()}


def layout_at(window):
    return position_in(window.client._table._play).layout


def top_cards(window):
    return codes(column[-1] for column in window.view.game.columns)


def test_undo_redo_and_restart_outlast_carrying_on():
    first = Patience.dealt()
    views = [first.view.game.waste] + [first.ask("draw").view.game.waste for _ in range(40)]
    first.ask("undo").leave()
    window = Patience(lambda user, clock: carried_on(user, clock, newest_unfinished(user)))
    assert window.view.game.waste == views[39]
    assert window.ask("redo").view.game.waste == views[40]
    assert [window.ask("undo").view.game.waste for _ in range(5)] == views[39:34:-1]
    assert (window.ask("restart").view.game.made, window.view.game.stock) == (0, 24)
    assert window.ask(*["redo"] * 40).view.game.waste == views[40]


def test_one_undo_takes_back_a_move_and_the_cards_that_followed_it():
    window = Patience.dealt()
    dealt = window.view.game.columns
    assert sum(map(len, window.ask("draw").view.game.foundations)) == 2
    assert window.ask("undo").view.game.columns == dealt


def test_with_auto_home_off_no_card_moves_by_itself():
    assert not any(Patience.dealt(auto_home=False).ask("draw").view.game.foundations)


def test_the_clock_runs_from_the_first_move_and_stops_while_the_game_is_put_away():
    window = Patience.dealt()
    window.clock.advance(100)
    window.ask("draw").clock.advance(30)
    window.leave()
    window = Patience.dealt()
    assert window.view.elapsed == 30
    window.clock.advance(5)
    assert window.ask("draw").view.elapsed == 35


def test_only_a_new_deal_after_a_first_move_is_a_loss():
    window = Patience.dealt().ask("new", "draw", "restart")
    window.leave()
    assert results() == {}
    Patience.dealt().ask("new", "new").leave()
    assert (results(), newest_unfinished(new_user())) == ({"klondike": (0, 1)}, None)


def test_a_helped_win_is_counted_apart_and_sets_no_best():
    window = Patience.dealt("freecell", SORTED)
    window.solver("winnable")
    window.ask("AC:F").leave()
    assert results() == {"freecell-helped": (1, 0)} and "best time" not in run("stats").out
    Patience.dealt("freecell", SORTED).ask("AC:F").leave()
    row = run_json("stats")["games"]["freecell"]
    assert (row["wins"], row["best_seconds"], row["fewest_moves"]) == (1, 0, 52)
    assert "FreeCell: best time 0:00, fewest moves 52." in run("stats").out


@pytest.mark.parametrize("auto_home", [True, False])
@pytest.mark.parametrize(("game", "rules"), KINDS)
def test_following_hints_wins_the_usual_deal_and_its_export_replays(game, rules, auto_home):
    Patience.at(game, auto_home=auto_home, **rules).follow_hints().leave()
    (row,) = json.loads(run("export", "--format", "json").out)
    assert row["game"].endswith("-helped") and row["result"] == "win"
    assert run_json(*shlex.split(row["replay"])[1:])["winners"] == [1]


@pytest.mark.parametrize(("moves", "told"), [(("draw", "draw", "undo"), 2), (("draw", "undo"), 1)])
def test_a_lost_game_replays_the_moves_that_stood(moves, told):
    Patience.dealt(draw=3, auto_home=False).ask(*moves, "new").leave()
    (row,) = json.loads(run("export", "--format", "json").out)
    replayed = run_json(*shlex.split(row["replay"])[1:])
    assert (row["game"], row["result"], replayed["winners"]) == ("klondike-3", "lose", [])
    assert len(replayed["story"]) == told


def spoilt():
    """FreeCell deal 1, with cards sent to the cells until it is lost."""
    window = Patience.at("freecell", seed=1)
    while solve(layout_at(window), 2000).verdict is not Verdict.LOST:
        window.ask(max(window.view.game.moves, key=lambda move: move.endswith("C")))
    return window


def test_going_back_leads_to_the_last_position_that_can_be_won_and_shows_the_move():
    window = spoilt()
    history = list(position_in(window.client._table._play).history())
    answer = window.solver("winnable")
    assert answer.verdict is Verdict.LOST and "g goes back" in words.advice(window.view)
    window.ask("go-back", "go-back")
    assert layout_at(window) == history[answer.back].layout
    assert solve(layout_at(window).play(answer.move)).verdict is Verdict.LOST
    assert words.in_words(answer.move) in words.advice(window.view)
    assert window.follow_hints().view.winners


def test_a_move_does_not_wait_for_the_solver_which_is_dropped(monkeypatch):
    window, thoughts = Patience.dealt(), []
    monkeypatch.setattr(Adviser, "answer", lambda _, __, is_dropped: is_dropped)
    monkeypatch.setattr(window.clock, "think", lambda *both: thoughts.append(both) or timer)
    timer = window.clock.call_later(1, print)
    assert words.advice(window.ask("hint", "hint").view) == "Thinking…"
    ((work, then),) = thoughts
    assert not work()()
    assert window.ask("draw").view.game.stock == 23 and work()()
    then("too late")
    assert window.ask("look").view.answer is None


def test_only_a_hint_at_klondike_owns_to_having_seen_hidden_cards():
    for game in ("klondike", "freecell"):
        (window := Patience.at(game)).solver()
        assert ("hidden cards" in words.advice(window.view)) == (game == "klondike")


@pytest.mark.parametrize(("kind", "tops"), [*zip(KINDS, FIRST_OF_MARCH, strict=True)])
def test_the_daily_deal_is_the_same_everywhere(kind, tops, monkeypatch):
    """A change to the solver's quick search changes it, so that two releases would disagree."""
    set_date(monkeypatch, 1)
    assert top_cards(Patience.at(kind[0], deal="daily", **kind[1])) == tops


def test_the_daily_deal_has_an_unfinished_game_of_its_own_for_each_day(monkeypatch):
    set_date(monkeypatch, 1)
    Patience.dealt().ask("draw").leave()
    first = Patience.at("klondike", deal="daily")
    dealt = top_cards(first)
    first.ask("draw", "draw", "new").leave()
    assert first.refusals == ["The next daily deal comes at midnight."]
    (again := Patience.at("klondike", deal="daily")).leave()
    assert again.view.game.stock == 22
    set_date(monkeypatch, 2)
    second = Patience.at("klondike", deal="daily")
    assert second.view.game.made == 0 and top_cards(second) != dealt
    second.ask("draw").leave()
    assert (len(new_user().games_to_carry_on()), results()) == (3, {})


def test_the_daily_deal_counts_once(monkeypatch):
    set_date(monkeypatch, 1)
    for _ in range(2):
        Patience.at("freecell", deal="daily").follow_hints().leave()
    assert results() == {"freecell-helped": (1, 0)}


def test_help_with_the_daily_deal_is_remembered_before_the_first_move(monkeypatch):
    set_date(monkeypatch, 1)
    Patience.at("freecell", deal="daily").ask("hint").leave()
    assert len(new_user().games_to_carry_on()) == 1


def test_the_streak_of_days_lasts_until_one_is_missed(monkeypatch):
    def note(day):
        set_date(monkeypatch, day)
        return daily.freecell_note(new_user())

    for day in (1, 2):
        assert "waiting" in note(day)
        Patience.at("freecell", deal="daily").follow_hints().leave()
    assert note(2) == "today's is done · streak 2"
    assert note(3) == "today's is waiting · streak 2"
    assert note(4) == daily.klondike_note(new_user()) == "today's deal is waiting"


@pytest.mark.parametrize("deal", ["winnable", "any", "daily"])
def test_a_seed_deals_exactly_what_it_says(deal):
    columns = Patience.at("freecell", seed=11982, deal=deal).view.game.columns
    assert codes(column[0] for column in columns) == "AH AS 4H AC 2D 6S TS JS"


@pytest.mark.parametrize("seed", [0, 2**31])
def test_freecell_refuses_a_seed_that_is_no_deal_number(seed):
    for command in ("freecell --plain", "solve --table freecell", "replay --table freecell"):
        assert "from 1 to 2,147,483,647" in refusal(*command.split(), "--seed", seed)
    with pytest.raises(ValueError, match="from 1 to"):
        new_game("freecell", seed=seed)


@pytest.mark.parametrize(("game", "rules"), KINDS)
def test_solve_prints_moves_that_win_in_python_where_no_move_is_made_for_you(game, rules):
    flags = ["solve", "--table", game, "--seed", 3, *(["--draw", 3] if rules else [])]
    solution, play = run_json(*flags), new_game(game, seed=3, **rules)
    for move in solution["moves"]:
        play.play(1, move)
    assert (solution["verdict"], play.winners, play.moves(1)) == ("winnable", (1,), ())
    assert len(run(*flags).out.splitlines()) == len(solution["moves"]) + 1


def test_solve_gives_no_moves_unless_it_wins():
    unknown = run_json("solve", "--table", "freecell", "--seed", 11982, "--seconds", 1e-9)
    assert unknown == {"verdict": "unknown", "moves": []}
    assert "--seed" in refusal("solve", "--table", "klondike")
    assert "--draw" in refusal("solve", "--table", "freecell", "--seed", 1, "--draw", 3)


def test_a_draw_of_two_is_refused_with_the_draws_that_there_are():
    assert "use 1 or 3" in refusal("klondike", "--draw", 2)


def test_no_room_or_page_offers_a_solitaire():
    assert not {"klondike", "freecell"} & {listing.table for listing in listings(GAMES)}
    assert "klondike" in refusal("serve", "--table", "klondike")


def plain(*arguments, typed):
    command = [*CARDGAMES, *map(str, arguments), "--plain"]
    return subprocess.check_output(command, input="\n".join(typed) + "\n", text=True, timeout=60)


def test_plain_mode_tells_only_what_changed_and_a_script_waits_for_the_solver():
    out = plain("klondike", "--seed", 3, typed=["8d 7", "w", "l"])
    assert "You move the 8 of Diamonds to column 7, turning up" in out
    assert (out.count("Column 2:"), out.count("Column 5:")) == (2, 3)
    assert "can still be won" in out


def test_plain_mode_takes_any_move_as_written_and_says_why_not():
    out = plain("freecell", "--seed", 1, typed=[*TO_THE_CELLS, "8C:C", "JD:F", "u", "6h", "c"])
    assert "All four cells are full." in out
    assert "The cards on the Jack of Diamonds do not make a run" in out
    assert out.count("You move the 6 of Hearts to a free cell") == 2


def test_plain_mode_does_not_name_each_card_of_the_finish():
    out = plain("freecell", "--cards", SORTED, typed=["ac f"])
    assert "You win in 52 moves!" in out and "goes home" not in out and "You took " in out


def test_a_damaged_win_is_in_no_record_streak_or_best(monkeypatch):
    set_date(monkeypatch, 1)
    player = Patience.at("klondike", deal="daily").follow_hints()
    history, kinds = player.user.history, ["klondike-helped"]
    assert history.wins("") == {kinds[0]: (1, 1)} and history.figure_of_wins("", kinds, "day")
    history.write(lambda db: db.execute("UPDATE records SET finished = 'never'"))
    history.close()  # Damage comes from outside, and is found on opening.
    assert (history.wins(""), history.figure_of_wins("", kinds, "day")) == ({}, set())


def test_in_plain_mode_no_stray_letter_gives_a_game_up():
    assert "given up" not in plain("klondike", "--seed", 3, typed=["d", "n"])
    assert "The game is given up." in plain("klondike", "--seed", 3, typed=["d", "new"])
