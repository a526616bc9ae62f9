"""What a Blackjack scene says that its words do not."""

import pytest

from cardgames.games import GAMES
from tests.games.blackjack.table.test_showdown_table import Seated
from tests.support.home import Window
from tests.support.net import CASINO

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


def figures(place):
    return {figure.label: figure.text for figure in place.figures if figure.label}


@pytest.mark.parametrize(("cards", "shown"), [("TS KD 9H AC", "+20"), ("TS 7D 9H AC", "-10")])
def test_insurance_won_or_lost_lies_by_the_hand(cards, shown):
    window = Window.casino(cards).ask(20, "insure")
    scenes = [GAME.scene([update], (1,)) for update in window.updates]
    insured = [figures(scene.places[-1]).get("Insurance") for scene in scenes]
    assert list(dict.fromkeys(insured)) == [None, "10", shown]


def test_a_new_bet_takes_the_place_of_the_last_hand_and_its_result(clock):
    game = Seated(clock, cards="TC TD TH AC 6D TS", setup=CASINO)
    game.ask(1, "bet", 10_00)
    game.ask(2, "bet", 20_00)
    game.finish()
    game.ask(1, "bet", 50_00)
    anas, bos = (GAME.scene([game.table.update()], (seat,)) for seat in (1, 2))
    places = {place.seat: (place.count, figures(place)) for place in anas.places if place.seat}
    assert places == {1: (0, {"Bet": "50"}), 2: (2, {"Bet": "20"})}
    assert anas.result is None
    assert (bos.result.winners, [figure.seat for figure in bos.result.figures]) == ((), [2])
