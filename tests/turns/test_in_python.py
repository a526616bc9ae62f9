"""`cardgames.new_game`, with every game of turns."""

import json
import subprocess
import sys

import numpy as np
import pytest

from cardgames import Card, CardGamesError, new_game
from cardgames.games import GAMES
from cardgames.table.turns.game import TurnGame

NAMES = [entry.name for entry in GAMES if isinstance(entry.game, TurnGame)]


def played(name, **options):
    game, moves = new_game(name, **options), []
    while game.to_move:
        seat = game.to_move[0]
        moves.append(game.advice(seat, "easy", seed=len(moves)))
        assert moves[-1] in game.moves(seat)
        game.play(seat, moves[-1])
    return moves, game.scores, game.winners


@pytest.mark.parametrize("name", NAMES)
def test_a_seed_repeats_a_whole_game(name):
    moves, scores, winners = played(name, seed=3)
    assert (moves, scores, winners) == played(name, seed=3) != played(name, seed=4)
    assert winners and {type(scores), type(winners)} == {tuple}


@pytest.mark.parametrize("name", NAMES)
def test_an_illegal_move_raises_and_changes_nothing(name):
    game = new_game(name, seed=1)
    seat = game.to_move[0]
    before = json.dumps(game.view(seat))
    for who, move in [(seat, "cheat"), (seat, ""), (seat, None), (0, "AS"), (9, "AS")]:
        with pytest.raises(CardGamesError):
            game.play(who, move)
    assert json.dumps(game.view(seat)) == before


def test_it_deals_the_next_hand_by_itself():
    _, scores, (winner,) = played("Crazy Eights", seed=1, seats=3, first_to=300)
    assert len(scores) == 3 and scores[winner - 1] >= 300


def test_cards_stack_the_deck_and_a_view_is_the_protocols():
    game = new_game("crazy-eights", cards="2c jd 3C QD 4C KD 5C JH 6C QH 7C KH 9C JS AC")
    assert game.view(2)["hand"] == ["JD", "QD", "KD", "JS", "JH", "QH", "KH"]
    assert (game.view(2)["top"], game.moves(2), game.advice(1)) == ("AC", (), "9C")


@pytest.mark.parametrize("cards", [["as", "KD", "10h"], tuple(map(Card.parse, ["AS", "KD", "TH"]))])
def test_cards_may_be_a_list(cards):
    listed, typed = (new_game("hearts", seed=1, cards=given) for given in (cards, "AS KD TH"))
    assert listed.view(3) == typed.view(3) and "TH" in listed.view(3)["hand"]


@pytest.mark.parametrize("seed", [-1, 2**80, np.int64(7)])
def test_any_integer_seeds_advice(seed):
    game = new_game("hearts", seed=1)
    assert game.advice(1, "easy", seed) == game.advice(1, "easy", int(seed))


@pytest.mark.parametrize(
    ("name", "options", "why"),
    [
        ("snap", {}, "not a game of turns: use crazy-eights"),
        ("crazy-eights", {"speed": 1}, "no option speed"),
        ("crazy-eights", {"seats": 7}, "from 2 to 6"),
        ("crazy-eights", {"cards": "AS AS"}, "named 2 times"),
    ],
)
def test_bad_input_names_its_cause(name, options, why):
    with pytest.raises(CardGamesError, match=why):
        new_game(name, **options)


def test_it_loads_no_textual_and_saves_nothing(home):
    program = (
        "import cardgames, sys\n"
        f"for name in {NAMES}: game = cardgames.new_game(name); game.advice(game.to_move[0])\n"
        "sys.exit('textual' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
    assert not home.exists()
