import shlex
from dataclasses import replace

import pytest

from cardgames import new_game
from cardgames.engine.cards import codes, parse_cards
from cardgames.engine.errors import IllegalMove
from cardgames.games.hearts.game import Hearts, page
from cardgames.games.hearts.rules import Position, Rules, Trick, start
from cardgames.table.messages import Player, Update
from cardgames.table.turns.position import SHUFFLE, GameInPlay, TurnRecord
from cardgames.table.turns.table import view_of
from tests.support.cli import run_json

HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH"


def ended(rules, *taken):
    game = Position(
        rules,
        hands=((), (), (), parse_cards("AC")),
        trick=Trick(1, parse_cards("2C 3C 4C")),
        taken=(*map(parse_cards, taken), ()),
        to_move=(4,),
    )
    return game.play(4, "AC")[-1][1]


@pytest.mark.parametrize(
    ("house", "taken", "scores"),
    [
        ({}, (HEARTS, "QS JD", ""), (13, 13, 0, 0)),
        ({"jack": True}, (HEARTS, "QS JD", ""), (13, 3, 0, 0)),
        ({"jack": True}, (f"{HEARTS} QS", "JD", ""), (0, 16, 26, 26)),
        ({"jack": True}, (f"{HEARTS} QS JD", "", ""), (-10, 26, 26, 26)),
        ({"moon": "subtract"}, (f"{HEARTS} QS", "JD", ""), (-26, 0, 0, 0)),
        ({"moon": "subtract", "jack": True}, (f"{HEARTS} QS", "JD", ""), (-26, -10, 0, 0)),
    ],
)
def test_scores_and_that_first_to_1_is_always_one_hand(house, taken, scores):
    end = ended(Rules(1, **house), *taken)
    assert end.scores == scores
    assert end.winners[0] == scores.index(min(scores)) + 1


def test_without_queen_breaks_only_a_heart_does():
    hands, taken = (parse_cards("5C 5H"), (), (), ()), ((), parse_cards("QS"), (), ())
    game = Position(Rules(), hands, taken=taken, to_move=(1,))
    assert game.view(1).moves == ("5C", "5H")
    with pytest.raises(IllegalMove, match="until a heart has been played"):
        replace(game, rules=Rules(queen_breaks=False)).play(1, "5H")


def test_a_hand_is_not_decided_while_the_jack_can_go_either_way():
    hands = tuple(map(parse_cards, ["2D 9C", "JD 3C", "QD 4D", "5C TC"]))
    game = Position(Rules(), hands, taken=((), parse_cards("QS"), (), ()), to_move=(1,))
    assert (game.foregone, replace(game, rules=Rules(jack=True)).foregone) == (0, None)


def swept(rules):
    """Seat 1 has all the clubs. The Queen falls on the second trick, before any heart."""
    hands = [
        "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC",
        "JD 2D 3D 4D 5D 6D 7D 8D 9D TD QD KD AD",
        "2S QS 2H 3H 4H 5H 6H 7H 3S 4S 5S 6S 7S",
        "8S 9S 8H 9H TH JH QH KH AH TS JS KS AS",
    ]
    cards = [card for trick in zip(*map(parse_cards, hands), strict=True) for card in trick]
    moves = [(n % 4 + 1, card.code) for n, card in enumerate(cards)]
    return GameInPlay(start, TurnRecord(rules, 4, [(SHUFFLE, codes(cards)), *moves])).record


def test_the_replay_command_repeats_a_hand_under_house_rules_in_true_words():
    hearts, record = Hearts(), swept(Rules(1, "none", True, False, "subtract"))
    command = hearts.replay_command(record)
    assert "--jack --no-queen-breaks --moon subtract " in command
    assert run_json(*shlex.split(command)[1:])["scores"] == [-36, 0, 0, 0]
    story = " ".join(hearts.tell_all(hearts.retell(record, (), None), None))
    assert "the trick and the Jack of Diamonds: -10 points!" in story
    assert "2 of Hearts. Hearts are broken." in story
    assert story.count("Hearts are broken.") == 1
    assert "the moon! A moon is -26 points." in story


def test_new_game_takes_them():
    game = new_game(
        "hearts",
        first_to=1,
        passing="none",
        cards=swept(Rules(1, "none")).actions[0][1],
        jack=True,
        queen_breaks=False,
        moon="subtract",
    )
    while game.to_move:
        game.play(game.to_move[0], game.moves(game.to_move[0])[0])
    assert game.scores == (-36, 0, 0, 0)


def test_the_rules_page_has_only_the_rules_in_force():
    usual, house = str(page(Rules())), str(page(Rules(100, "none", True, False, "subtract")))
    for words in ("Jack of Diamonds", "until a heart has", "you score -26, and the others 0"):
        assert (words in usual, words in house) == (False, True)


def test_the_jack_counts_for_this_hand_as_soon_as_it_is_taken():
    cards = swept(Rules(1, "none")).actions[0][1].split()
    cards[3], cards[48] = cards[48], cards[3]  # Seat 4 has the Ace of Clubs, and takes the Jack.
    rules = Rules(100, "none", jack=True)
    moves = [(SHUFFLE, " ".join(cards)), (1, "2C"), (2, "JD"), (3, "2S"), (4, "AC")]
    position = GameInPlay(start, TurnRecord(rules, 4, moves)).position
    players = tuple(Player(seat, f"P{seat}", playing=True) for seat in range(1, 5))
    scene = Hearts().scene([Update(view_of(position, 1, rules, 4, players))], (1,))
    assert [[f.text for f in hand.figures] for hand in scene.places[:4]] == [[], [], [], ["-10"]]
