"""Whole games, against a separate implementation of the rules and the published records."""

import pytest

from tests.support.cli import run, run_json
from tests.support.data import rows


def flags(row):
    matches = {
        "snap": ["--sandwiches"] if "sandwiches" in row["slaps"] else [],
        "slapjack": [],
        "ratscrew": ["--slaps", row["slaps"]],
    }
    return ["--table", row["table"], "--seats", row["seats"], *matches[row["table"]]]


def result(*arguments):
    told = run_json("replay", *arguments)
    return str(told["winner"] or ""), str(told["cards_placed"])


@pytest.mark.parametrize("every", [11, pytest.param(1, marks=pytest.mark.slow)])
def test_the_reference_games(every):
    games = rows("slap_games")
    assert len(games) == 300
    for row in games[::every]:
        found = result(*flags(row), "--cards", row["cards"], "--moves", row["moves"])
        assert found == (row["winner"], row["cards_placed"]), row


@pytest.mark.slow
@pytest.mark.parametrize("row", rows("beggar_records"), ids=lambda row: row["found_by"])
def test_the_record_deals_of_beggar_my_neighbour(row):
    found = result("--table", "ratscrew", "--slaps", "none", "--cards", row["cards"])
    assert found == (row["winner"], row["cards_placed"])


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (lambda moves: moves[:-1], "Too few moves"),
        (lambda moves: [*moves, "1"], "Too many moves"),
        (lambda moves: ["4", *moves[1:]], "Move 1, '4', is refused"),
        (lambda moves: ["snap", *moves[1:]], "1, 2 or 3"),
    ],
)
def test_moves_that_do_not_fit_the_game_are_refused(change, error):
    row = rows("slap_games")[0]
    moves = " ".join(change(row["moves"].split()))
    assert error in run("replay", *flags(row), "--cards", row["cards"], "--moves", moves).err


def test_a_move_left_over_at_the_stop_is_not_blamed_on_a_finished_game(monkeypatch):
    monkeypatch.setattr("cardgames.games.slap.game.MOST_CARDS", 10)
    told = run("replay", "--table", "ratscrew", "--slaps", "none", "--seed", "1", "--moves", "1")
    assert "the game was stopped at 10 cards, before move 1" in told.err


@pytest.mark.parametrize("slaps", ["Sandwiches, Doubles", " doubles,SANDWICHES "])
def test_slaps_may_be_typed_in_any_order(slaps):
    assert run("rules", "ratscrew", "--slaps", slaps).out == run("rules", "ratscrew").out != ""


def test_slaps_is_never_silently_ignored_at_snap():
    refusal = run("replay", "--table", "snap", "--seed", "1", "--slaps", "doubles,sandwiches").err
    assert "it is for ratscrew" in refusal
