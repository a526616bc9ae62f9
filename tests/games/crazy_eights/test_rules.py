from dataclasses import replace
from random import Random

import pytest

from cardgames.engine.cards import NEW_DECK, Suit, codes, parse_cards
from cardgames.engine.errors import IllegalMove
from cardgames.games.crazy_eights.game import computer_move
from cardgames.games.crazy_eights.rules import Kind, Position, Rules, points, start
from tests.support.cli import refusal, run, run_json
from tests.support.data import rows, stacked

REPLAY = ("replay", "--table", "crazy-eights")


def dealt(cards="", seats=2, first_to=0):
    return start(Rules(first_to), seats).deal(stacked(cards))[-1][1]


def position(*hands, discards="5H", stock="", first_to=0):
    pile = parse_cards(discards)
    held, scores = tuple(map(parse_cards, hands)), (0,) * len(hands)
    return Position(
        Rules(first_to), held, scores, parse_cards(stock), pile, pile[-1].suit, 1, 1, (), ()
    )


def test_every_reference_hand():
    hands = rows("crazy_eights_hands")
    for row in hands:
        flags = [word for name in ("seats", "cards", "moves") for word in (f"--{name}", row[name])]
        told = run_json(*REPLAY, *flags)
        assert (told["winner"], told["points"]) == (int(row["winner"]), int(row["points"])), row
    assert len(hands) == 200


@pytest.mark.parametrize(("seats", "each"), [(2, 7), (3, 5), (4, 5)])
def test_the_deal(seats, each):
    game = start(Rules(), seats).deal(NEW_DECK)[-1][1]
    assert game.hands == tuple(NEW_DECK[seat : seats * each : seats] for seat in range(seats))
    assert game.turn == 1


def test_eights_that_are_turned_up_go_under_the_stock():
    game = dealt("AC 2C 3C 4C 5C 6C 7C 9C TC JC QC KC AD 2D 8H 8S 3D")
    assert (codes(game.discards), codes(game.stock[-2:])) == ("3D", "8H 8S")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("7C", "does not match. Play a Heart, a 5 or an 8."),
        ("2H", "do not hold"),
        ("8S", "names a suit"),
        ("5C:D", "Only an 8"),
        ("8S:X", "not a move"),
        ("8S:", "not a move"),
        ("pass", "only when"),
    ],
)
def test_a_refusal_gives_its_reason(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        position("7C 5C 8S", "2H", stock="KD").play(1, move)


def test_an_eight_names_the_suit_however_it_is_typed():
    game = position("8S 7C", "2S 10D 8C 3H", stock="KD").play(1, " 8♠:d ")[-1][1]
    assert game.view(2).moves == ("8C:C", "8C:D", "8C:S", "8C:H", "TD", "draw")
    assert (game.suit, game.view(1).moves) == (Suit.DIAMONDS, ())


def test_an_empty_stock_is_made_again_from_under_the_top_card():
    ((event, waiting),) = position("7C", "2S", discards="3D 4D 5H").play(1, "draw")
    assert (event.kind, codes(waiting.to_shuffle)) == (Kind.RESHUFFLED, "3D 4D")
    game = waiting.deal(parse_cards("4D 3D"))[-1][1]
    assert [codes(cards) for cards in (game.hands[0], game.stock, game.discards)] == [
        "7C 4D",
        "3D",
        "5H",
    ]
    assert game.turn == 2


def test_with_nothing_to_draw_a_seat_must_play_or_else_pass():
    assert position("7C 2H", "2S").view(1).moves == ("2H",)
    stuck = position("7C", "2S")
    assert (stuck.view(1).moves, stuck.play(1, "pass")[-1][1].turn) == (("pass",), 2)


def test_points_add_up_and_the_lead_moves_on():
    assert points(parse_cards("8C KD QD JD TD AS 7H")) == 98
    game = position("2H", "8C", "KD", first_to=61).play(1, "2H")[-1][1]
    assert (game.scores, game.winners, game.to_shuffle) == ((60, 0, 0), (), NEW_DECK)
    game = game.deal(NEW_DECK)[-1][1]
    assert (game.turn, game.hands[1][0], game.scores) == (2, NEW_DECK[0], (60, 0, 0))
    last = replace(position("2H", "AC", "", first_to=61), scores=game.scores)
    assert last.play(1, "2H")[-1][1].winners == (1,)


def test_only_the_seat_that_draws_sees_the_card():
    ((event, game),) = position("7C", "2S", stock="KD").play(1, "draw")
    assert [event.seen_by(seat).card for seat in (1, 2, None)] == [*parse_cards("KD"), None, None]
    assert [codes(game.view(seat).hand) for seat in (1, 2, None)] == ["7C KD", "2S", ""]


def test_the_computer_saves_its_eights_and_keeps_to_its_longest_suit():
    assert computer_move(position("8C 2H 5S 9S KS", "2S", stock="KD").view(1)) == "5S"
    assert computer_move(position("8C 2D 3D 9S", "2S", stock="KD").view(1)) == "8C:D"
    assert computer_move(position("2D", "2S", stock="KD").view(1)) == "draw"


def test_random_play_always_ends():
    chance = Random(0)
    for seats in (2, 3, 4, 5, 6) * 6:
        game = start(Rules(), seats)
        while not game.winners:
            if game.to_shuffle:
                game = game.deal(chance.sample(game.to_shuffle, len(game.to_shuffle)))[-1][1]
            else:
                game = game.play(game.turn, chance.choice(game.view(game.turn).moves))[-1][1]
            held = [*game.stock, *game.discards, *(card for hand in game.hands for card in hand)]
            assert sorted(held, key=NEW_DECK.index) == list(NEW_DECK)


def test_replay_refuses_the_wrong_number_of_moves():
    row = rows("crazy_eights_hands")[0]
    command = (*REPLAY, "--seats", row["seats"], "--cards", row["cards"], "--moves")
    assert "Too few moves" in refusal(*command, "3H")
    assert "Too many moves" in refusal(*command, row["moves"] + " draw")
    assert "Move 2, 'pass', is refused" in refusal(*command, "3H pass")


def test_first_to_has_its_own_range_beside_snaps():
    assert "1,000 points" in " ".join(run("rules", "crazy-eights", "--first-to", 1000).out.split())
    assert "1 to 1,000" in refusal("crazy-eights", "--first-to", 1001)
    assert "1 to 99" in refusal("serve", "--table", "snap", "--first-to", 100)
    assert "2 to 6" in refusal("serve", "--table", "crazy-eights", "--seats", 1)
