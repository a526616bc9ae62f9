"""What a scene keeps of the last race."""

from cardgames.games import GAMES
from tests.support.slap import Seated, rules_of


def scene(game, seat):
    return GAMES["snap"].game.scene([game.table.update()], (seat,))


def test_the_slower_player_is_timed_in_the_race_that_ends_a_game(clock):
    game = Seated(clock, "7C 7D", pings=(9, 9), rules=rules_of("snap", first_to=1)).place(2)
    game.claim(1, 300, arrives=309)
    clock.advance(0.2)
    assert game.view.game.winner == 1
    game.claim(2, 600, arrives=100)
    assert [figure.text for figure in scene(game, 1).result.figures] == ["300 ms", "600 ms"]


def test_a_burnt_card_is_told_in_the_past_tense(clock):
    game = Seated(clock, "2C 3C", pings=(9, 9), rules=rules_of("ratscrew")).place(2)
    game.claim(2, 300, arrives=309)
    assert scene(game, 2).result.text == "False snap! You had to burn a card."
