import subprocess
import sys
from dataclasses import replace
from itertools import islice
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from benchmarks.hearts import PASSINGS, Computer, margins
from cardgames import new_game
from cardgames.engine.cards import NEW_DECK, Suit, codes, parse_cards
from cardgames.games.hearts import search
from cardgames.games.hearts.card_sense import in_suit, plays, unseen
from cardgames.games.hearts.computer import choose
from cardgames.games.hearts.playouts import Playouts
from cardgames.games.hearts.policy import NUMBER, TUNED, bits
from cardgames.games.hearts.rules import QUEEN, SEATS, Rules, start
from cardgames.games.hearts.search import costs, guess_hands, guess_tables
from cardgames.table.turns.coach import is_worse
from cardgames.table.turns.position import SHUFFLE, GameInPlay, TurnRecord
from tests.support.data import DATA, rows
from tests.support.sweeps import first_unless_slow

LEVELS = ("easy", "normal", "strong")
HANDS = rows("hearts_hands")


HOUSES = [{}, {"jack": True, "queen_breaks": False, "moon": "subtract"}]


def dealt(cards, passing, first_to=100, **house):
    return GameInPlay(start, TurnRecord(Rules(first_to, passing, **house), 4, [(SHUFFLE, cards)]))


def stacked(*hands, moves="", **house):
    """With no passing. The cards that are not named fill up the hands, in order."""
    held = [parse_cards(hand) for hand in (*hands, "", "", "")[:4]]
    rest = (card for card in NEW_DECK if not any(card in hand for hand in held))
    full = [(*hand, *islice(rest, 13 - len(hand))) for hand in held]
    game = dealt(codes(c for four in zip(*full, strict=True) for c in four), "none", **house)
    for move in moves.split():
        game.play(game.position.to_move[0], move)
    return game


def to_move(game):
    return game.seen_by(game.position.to_move[0])


def reference(hand, moves, first_to=100):
    """What the seat to move has seen, that many moves into a reference hand."""
    row = HANDS[hand]
    game = dealt(row["cards"], row["passing"], first_to)
    for move in row["moves"].split()[:moves]:
        game.play(game.position.to_move[0], move)
    return game.seen_by(game.position.to_move[0])


def guesses(seen, deals=200):
    return dict(zip(SEATS, guess_hands(seen, deals, np.random.default_rng(1)), strict=True))


@pytest.fixture
def few_deals(monkeypatch):
    monkeypatch.setattr(search, "DEALS", 20)
    monkeypatch.setattr(search, "DEALS_FOR_PASS", 20)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("passing", [*PASSINGS, "none"])
@pytest.mark.parametrize("house", first_unless_slow(HOUSES))
def test_every_move_is_legal(level, passing, house, few_deals):
    chance = Random(passing)
    for deck in (chance.sample(NEW_DECK, 52), sorted(NEW_DECK, key=lambda card: card.rank)):
        game = dealt(codes(deck), passing, **house)  # The second gives each seat a whole suit.
        while game.position.to_move:
            seen = game.seen_by(game.position.to_move[-1])
            move = choose(seen, level, chance)
            assert move in seen.view.moves
            game.play(seen.seat, move)


@pytest.mark.parametrize("moves", [0, 8])
def test_a_seed_repeats_a_choice(moves, few_deals):
    seen = reference(1, moves)
    assert costs(seen, Random(1)) == costs(seen, Random(1)) != costs(seen, Random(2))
    for level in LEVELS:
        assert len({choose(seen, level, Random(1)) for _ in range(5)}) == 1


def test_every_legal_card_has_a_cost_and_the_best_comes_first(few_deals):
    for moves in range(0, 52, 3):
        seen = reference(0, moves)
        found = costs(seen, Random(1))
        assert sorted(cost.move for cost in found) == sorted(seen.view.moves)
        assert (found[0].points, found[0].error) == (0, 0)
        assert found == sorted(found, key=lambda cost: cost.points)


def test_the_error_is_the_scatter_between_seeds(monkeypatch):
    monkeypatch.setattr(search, "DEALS", 100)
    seen = reference(2, 27)
    found = [next(c for c in costs(seen, Random(n)) if c.move == "8C") for n in range(100)]
    scatter = stdev(cost.points for cost in found)
    assert fmean(cost.error for cost in found) == pytest.approx(scatter, rel=0.3)


def test_guesses_deal_out_the_unseen_cards_and_respect_voids():
    seen = reference(0, 27)
    hands = guesses(seen)
    assert {*sum(hands.values())} == {bits(unseen(seen) + seen.view.hand)}
    for seat, held in zip(SEATS, seen.view.held, strict=True):
        assert {int(hand).bit_count() for hand in hands[seat]} == {held}
    voids = [(seat, t[0].suit) for seat, card, t in plays(seen) if t and card.suit != t[0].suit]
    assert voids
    for seat, suit in voids:
        assert not (hands[seat] & bits(in_suit(NEW_DECK, suit))).any()


def test_guesses_remember_the_pass():
    seen = reference(1, 5)
    across = guesses(seen)[seen.view.passing.receiver(seen.seat)]
    assert {*(across & bits(seen.view.passed))} == {bits(seen.view.passed)}


def test_with_nothing_known_a_card_is_as_likely_in_any_hand():
    seen = reference(1, 0)
    hands = guesses(seen, 3000)
    for card in unseen(seen):
        shares = [(hands[seat] & bits([card]) != 0).mean() for seat in SEATS[1:]]
        assert shares == pytest.approx([1 / 3] * 3, abs=0.04)


def test_a_point_on_the_first_trick_shows_a_hand_of_nothing_else():
    hearts = in_suit(NEW_DECK, Suit.HEARTS)
    rest = [card for card in NEW_DECK if card not in hearts]
    hands = rest[:13], hearts, rest[13:26], rest[26:]
    game = dealt(codes(card for four in zip(*hands, strict=True) for card in four), "none")
    game.play(1, "2C")
    game.play(2, "2H")
    assert not (guesses(game.seen_by(3))[2] & ~bits([*hearts, QUEEN])).any()


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_the_queen_goes_on_another_seats_trick(level):
    assert choose(reference(2, 27), level, Random(1)) == "QS"


@pytest.mark.parametrize(
    ("hand", "moves", "held", "card"),
    [(92, 42, "5S KS 3H 6H", "KS"), (108, 43, "4S JS 3H 8H", "3H")],
)
def test_strong_keeps_or_plays_a_high_card_to_stop_a_moon(hand, moves, held, card):
    seen = reference(hand, moves)
    assert (codes(seen.view.hand), max(seen.view.points), sum(seen.view.points)) == (held, 21, 21)
    assert choose(seen, "strong", Random(1)) == card


def test_strong_takes_the_last_hearts_to_shoot_the_moon():
    seen = reference(60, 44)
    assert (codes(seen.view.hand), seen.view.points[seen.seat - 1]) == ("7C 6D TH", 24)
    assert choose(seen, "strong", Random(1)) == "TH"


def test_strong_passes_low_cards_from_a_hand_that_can_shoot_the_moon():
    own = parse_cards("AH KH QH JH TH 9H AS KS QS AC 2D 3D 4C")
    rest = [card for card in NEW_DECK if card not in own]
    deck = [card for n in range(13) for card in (own[n], *rest[3 * n : 3 * n + 3])]
    (best, *_), moon = search.search(dealt(codes(deck), "left").seen_by(1), Random(1))
    assert "2D+3D" in best.move
    assert moon > 0.5


@pytest.mark.parametrize(("own_score", "ends_game"), [(20, True), (45, False)])
def test_strong_ends_the_game_with_the_queen_only_if_it_would_win(own_score, ends_game):
    seen = reference(2, 23)
    assert (seen.seat, seen.view.trick.taker) == (3, 4)
    seen = replace(seen, view=replace(seen.view, scores=(35, 35, own_score, 87)))
    assert (choose(seen, "strong", Random(1)) == "QS") is ends_game


@pytest.mark.parametrize("house", [*HOUSES, {"jack": True}])
def test_play_outs_keep_the_rules_and_score_as_they_do(house):
    chance, played = Random(1), []
    games = [dealt(codes(chance.sample(NEW_DECK, 52)), "none", **house) for _ in range(80)]
    hands = np.array([[*map(bits, game.position.hands)] for game in games]).T

    class Noted(Playouts):
        def play(self, card):
            played.append(card)
            super().play(card)

    tables = Noted(games[0].record.rules, hands, TUNED)
    tables.finish()
    named = {number: card.code for card, number in NUMBER.items()}
    for game, numbers in zip(games, np.transpose(played), strict=True):
        for number in numbers:
            game.play(game.position.to_move[0], named[number])
    assert [game.position.scores for game in games] == [*map(tuple, tables.scores().T)]
    assert (tables.points == 26).any()


def test_a_seat_that_throws_an_ace_is_taken_not_to_hold_the_queen():
    hands = "AC KC QC JC TC 9C 8C 7C 6C 5C", "2C AD 2S", "3C 3D 3S", "4C 4D 4S"
    seen = to_move(stacked(*hands, moves="2C 3C 4C AC 5C AD"))
    tables = guess_tables(seen, 2000, np.random.default_rng(1))
    thrower, other = ((tables.hands[n] & bits([QUEEN]) != 0).mean() for n in (1, 3))
    assert thrower < other  # Though it holds more of the cards that could be her.


def test_a_seat_seldom_keeps_higher_cards_than_those_it_passed():
    game = dealt(codes(NEW_DECK), "left")
    for seat, move in zip(SEATS, ["4D+8D+QD", "2C+6C+TC", "3C+7C+JC", "4C+8C+QC"], strict=True):
        game.play(seat, move)
    giver = guesses(game.seen_by(2), 1000)[1]
    diamond, heart = ((giver & bits(parse_cards(c)) != 0).mean() for c in ("7D", "7H"))
    assert diamond < heart / 2


SHOOTER = "AS KS AC KC QC JC AD KD QD JD TD AH 5H"
DEFENDERS = [
    "2C 3C 4C 2D 3D 2S 3S 4S QS 2H 6H 9H QH",
    "5C 6C 7C 4D 5D 6D 5S 6S 7S 3H 7H TH KH",
    "8C 9C TC 7D 8D 9D 8S 9S TS JS 4H 8H JH",
]


@pytest.mark.parametrize("level", ["normal", "strong"])
@pytest.mark.parametrize("turned", range(3))
def test_a_plain_moon_is_covered_and_that_is_no_mistake(level, turned):
    game = stacked(SHOOTER, *DEFENDERS[turned:], *DEFENDERS[:turned])
    leads = iter(["AC", "KC", "QC", "AD", "KD", "AS", "KS", "5H"])
    while len(game.position.hands[0]) > 5:
        seen = to_move(game)
        game.play(seen.seat, next(leads) if seen.seat == 1 else choose(seen, "normal", Random(1)))
    assert game.position.view(1).points == (13, 0, 0, 0)
    for under in DEFENDERS[turned:] + DEFENDERS[:turned]:  # Even if those before it have ducked.
        seen, duck = to_move(game), under.split()[-4 if "JH" not in under else -3]
        *saving, worst = costs(seen, Random(1))
        assert choose(seen, level, Random(1)) in [cost.move for cost in saving]
        assert (worst.move, is_worse(worst)) == (duck, True)
        game.play(seen.seat, duck)


@pytest.mark.parametrize(
    ("cards", "leads"),
    [
        pytest.param(
            "AC 2C 5C 9C KC 3C 6C TC QC 4C 7C JC AD 2D 8C 8D KD 3D 5D 9D QD 4D 6D TD AH 2H 7D JD "
            "KH 6H 3H 4H QH QS 7H 8H JH 2S 6S TS TH 3S 7S JS 9H 4S 8S KS 5H 5S 9S AS",
            "AC KC QC AD KD QD 5H",
            id="with no point taken yet",
        ),
        pytest.param(
            "AC 2S 4S 5C KC 5H QD JH AD 9C 8D 2D KD 7H QH 4D AS 5S 4H 7D KS 7C 4C TS AH 6C 6S 8C "
            "8H QS 3H JD QC JS 9S 3D TC 9D 2C 2H TD 6D 8S 7S KH 3C 3S 6H JC 5D 9H TH",
            "AC AD AS KC KD KS QC JC 8H",
            id="by a card that must not be thrown away",
        ),
    ],
)
def test_normal_stops_a_plain_moon(cards, leads):
    game, leads = new_game("hearts", passing="none", cards=cards), leads.split()
    while leads or game.view(1)["held"] != [len(game.view(1)["hand"])] * 4:
        seat = game.to_move[0]
        game.play(seat, leads.pop(0) if seat == 1 else game.advice(seat, "normal"))
    assert any(game.view(1)["points"][1:])


def test_strong_sheds_the_queen_at_a_free_chance():
    game = new_game("hearts", passing="none", seed=420632994)
    own = iter(["TC", "AS"])
    while len(game.view(2)["hand"]) > 11:
        seat = game.to_move[0]
        game.play(seat, next(own) if seat == 1 else game.advice(seat, seed=1))
    assert game.view(1)["points"] == [13, 0, 0, 0]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_the_jack_when_it_counts(level):
    hands = "2C 3D 4D", "3C 5D 6D", "4C JD 7D 2D", "AC 8D 9D"
    game = stacked(*hands, moves="2C 3C 4C AC 8D 3D 5D", jack=True)
    assert {choose(to_move(game), level, Random(n)) for n in range(4)} == {"JD"}


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_passes_the_jack_when_it_counts(level, few_deals):
    own = parse_cards("JD 2C 3C 4C 5C 2D 3D 4D 2S 3S 4S 2H 3H")
    rest = [card for card in NEW_DECK if card not in own]
    deck = [card for n in range(13) for card in (own[n], *rest[3 * n : 3 * n + 3])]
    seen = dealt(codes(deck), "left", jack=True).seen_by(1)
    assert not any("JD" in choose(seen, level, Random(n)) for n in range(5))


def test_a_single_hand_is_played_for_points():
    assert costs(reference(2, 23, first_to=1), Random(1)) == costs(reference(2, 23), Random(1))


def test_normal_beats_easy():
    results = margins(Computer("normal", 1), Computer("easy", 1), PASSINGS, 1)
    assert fmean(islice(results, 20)) > 4


def test_only_strong_loads_numpy():
    script = """
import sys
from benchmarks.hearts import Computer, margins
next(margins(Computer("normal", 1), Computer("easy", 1), ["left"], 1))
sys.exit("numpy" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=DATA.parents[1], check=True, timeout=60)
