"""What a Blackjack scene says that its words do not."""

from cardgames.cli.games import GAMES
from tests.support.home import Window

GAME = GAMES["blackjack"].game


def test_the_hand_to_move_is_marked_after_a_split():
    window = Window.casino("8S 9D 8H 9C 3D 2C")
    marked = []
    for move in (10, "split", "stand", "stand"):
        window.ask(move).clock.advance(10)
        scene = GAME.scene(window.updates[-1:], (1,))
        marked.append([place.name for place in scene.places if place.to_move])
    assert marked == [["hand 0"], ["hand 0"], ["hand 1"], []]


def test_a_move_that_stakes_more_chips_has_its_price():
    window, prices = Window.casino("8S 9D 8H AC"), []
    for move in (25, "decline"):
        window.ask(move).clock.advance(10)
        scene = GAME.scene(window.updates[-1:], (1,))
        prices.append({action.move: action.price for action in scene.actions if action.price})
    assert prices == [{"insure": "12.50"}, {"double": "25", "split": "25"}]
