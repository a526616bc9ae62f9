from dataclasses import replace

import pytest

from cardgames.engine.cards import NEW_DECK, codes, parse_cards
from cardgames.engine.errors import IllegalMove
from cardgames.games.hearts.rules import SEATS, Kind, Position, Rules, Trick, points, start
from tests.support.data import rows

HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH"


def dealt(passing="rotate", sheet=(), cards=NEW_DECK):
    """From a new deck, seat 1 holds AC 5C 9C KC 4D 8D QD 3H 7H JH 2S 6S TS."""
    return replace(start(Rules(100, passing)), sheet=sheet).deal(cards)[-1][1]


def after(game, moves):
    for move in moves.split():
        game = game.play(game.to_move[0], move)[-1][1]
    return game


def position(hand, trick="", taken="3D"):
    """Seat 1 is to play. With nothing `taken`, this is the first trick."""
    cards = parse_cards(trick)
    return Position(
        Rules(),
        hands=(parse_cards(hand), *[parse_cards("9D")] * 3),
        trick=Trick(-len(cards) % 4 + 1, cards),
        taken=((), parse_cards(taken), (), ()),
        to_move=(1,),
    )


def last_trick(*taken, scores=(0, 0, 0, 0), first_to=100):
    """The steps of the hand's last card, with which seat 4 takes no points."""
    game = Position(
        Rules(first_to),
        hands=((), (), (), parse_cards("AC")),
        trick=Trick(1, parse_cards("3C 4C 5C")),
        taken=tuple(map(parse_cards, taken)),
        sheet=(scores,),
        to_move=(4,),
        to_shuffle=(),
    )
    return game.play(4, "AC")


def test_every_reference_hand():
    hands = rows("hearts_hands")
    for row in hands:
        game, legal = dealt(row["passing"], cards=parse_cards(row["cards"])), []
        for move in row["moves"].split():
            if not game.is_passing:
                legal.append(len(game.view(game.to_move[0]).moves))
            game = after(game, move)
        assert legal == [*map(int, row["legal"].split())], row
        assert [*game.scores] == [*map(int, row["scores"].split())], row
    assert len(hands) == 200


def test_passes_rotate_unless_one_way_is_fixed():
    sheets = [((0, 0, 13, 13),) * hands for hands in range(5)]
    ways = ["left", "right", "across", "none", "left"]
    assert [dealt(sheet=sheet).passing for sheet in sheets] == ways
    assert {dealt("right", sheet).passing for sheet in sheets} == {"right"}
    assert dealt("none").view(2).moves == ("2C",)


@pytest.mark.parametrize(("passing", "receiver"), [("left", 2), ("across", 3), ("right", 4)])
def test_a_pass_arrives_only_when_all_have_chosen(passing, receiver):
    game = after(dealt(passing), "AC+5C+9C 2C+6C+TC 3C+7C+JC")
    assert game.to_move == (4,)
    assert not any(game.view(seat).received for seat in SEATS)
    view = after(game, "4C+8C+QC").view(receiver)
    assert codes(view.received) == "5C 9C AC"
    assert {*view.received} < {*view.hand}


@pytest.mark.parametrize("typed", ["TS+4D+AC", "ac+10s+4d", "4♦+A♣+10♠"])
def test_a_pass_may_be_typed_in_any_order(typed):
    assert codes(after(dealt(), typed).view(1).passed) == "AC 4D TS"


@pytest.mark.parametrize("typed", ["TH", "10h", "10♥"])
def test_a_card_may_be_typed_in_any_form(typed):
    assert codes(after(position("TH 2S", "4D"), typed).trick.cards) == "4D TH"


@pytest.mark.parametrize(
    ("game", "seat", "move", "reason"),
    [
        (dealt(), 1, "AC+5C", "Pass three different cards"),
        (dealt(), 1, "AC+AC+5C", "Pass three different cards"),
        (dealt(), 1, "AC+5C+2C", "You do not hold the 2 of Clubs"),
        (after(dealt(), "AC+5C+9C"), 1, "KC+4D+8D", "You have passed"),
        (dealt("none"), 1, "AC", "not your turn"),
        (dealt("none"), 2, "6C", "The 2 of Clubs is led"),
        (dealt("none"), 2, "2C+6C", "Play one card"),
        (dealt("none"), 2, "twist", "is not a move"),
        (dealt("none"), 2, "", "is not a move"),
        (position("5D 2S", "4D"), 1, "2S", "Diamonds were led"),
        (position("5D 2H", "2C", taken=""), 1, "2H", "to the first trick"),
        (position("5D QS", "2C", taken=""), 1, "QS", "to the first trick"),
        (position("5D 2H"), 1, "2H", "A heart cannot be led until"),
    ],
)
def test_a_refusal_gives_its_reason(game, seat, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        game.play(seat, move)


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        (position("QS 2H", "2C", taken=""), ("QS", "2H")),
        (position("2H 3H"), ("2H", "3H")),
        (position("QS 2H"), ("QS",)),
        (position("5D 2H", taken="QS"), ("5D", "2H")),
        (position("5D 2H", taken="3H"), ("5D", "2H")),
    ],
)
def test_when_points_may_be_played(game, moves):
    assert game.view(1).moves == moves


@pytest.mark.parametrize(("rules", "seats"), [(Rules(), 3), (Rules(passing="up"), 4)])
def test_a_table_that_is_not_hearts_is_refused(rules, seats):
    with pytest.raises(IllegalMove, match="four seats"):
        start(rules, seats)


def test_the_moon_gives_each_of_the_others_26():
    steps = last_trick("", f"QS {HEARTS}", "", "")
    assert [event.seat for event, _ in steps if event.kind is Kind.MOON] == [2]
    assert steps[-1][1].sheet[-1] == (26, 0, 26, 26)
    assert points(NEW_DECK) == 26


def test_equal_lowest_scores_share_the_win():
    game = last_trick("QS", HEARTS, "", "", scores=(90, 7, 20, 21))[-1][1]
    assert (game.scores, game.winners) == ((103, 20, 20, 21), (2, 3))


@pytest.mark.parametrize(("first_to", "winners"), [(1, (3,)), (50, (3,)), (51, ())])
def test_the_game_ends_when_a_score_reaches_first_to(first_to, winners):
    game = last_trick("QS", HEARTS, "", "", scores=(37, 0, 1, 2), first_to=first_to)[-1][1]
    assert (game.winners, game.to_move) == (winners, ())
    assert game.to_shuffle == (() if winners else NEW_DECK)


def test_hearts_show_as_broken_as_soon_as_one_is_played():
    game = position("2H 3H", trick="4C")
    assert [each.view(None).is_broken for each in (game, after(game, "2H"))] == [False, True]
