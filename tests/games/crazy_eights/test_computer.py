from random import Random

from cardgames import new_game
from cardgames.games.crazy_eights.game import computer_move
from cardgames.games.crazy_eights.rules import Rules, start


def random_move(view, chance):
    """Any legal card, so that it draws only when it must."""
    cards = [card for card in view.hand if view.moves_with(card)]
    return chance.choice(view.moves_with(chance.choice(cards)) if cards else view.moves)


def computer_wins(seat, chance):
    game = start(Rules(), 2)
    while not game.winners:
        if game.to_shuffle:
            steps = game.deal(chance.sample(game.to_shuffle, len(game.to_shuffle)))
        else:
            view = game.view(game.turn)
            move = computer_move(view) if game.turn == seat else random_move(view, chance)
            steps = game.play(game.turn, move)
        game = steps[-1][1]
    return seat in game.winners


def test_the_computer_beats_random_cards_with_the_lead_alternating():
    chance = Random(0)
    assert sum(computer_wins(1 + hand % 2, chance) for hand in range(2_000)) >= 0.57 * 2_000


def test_the_normal_computer_beats_the_easy_one():
    wins, chance = 0, Random(0)
    for hand in range(400):
        game, normal = new_game("crazy-eights", seed=hand), 1 + hand % 2
        while game.to_move:
            (seat,) = game.to_move
            game.play(
                seat, game.advice(seat, "normal" if seat == normal else "easy", chance.random())
            )
        wins += normal in game.winners
    assert wins >= 0.6 * 400
