from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames.engine.cards import NEW_DECK, codes, parse_cards
from cardgames.engine.errors import IllegalMove
from cardgames.games.slap.matches import SlapRules
from cardgames.games.slap.rules import Claim, Kind, SlapGame, rebuild
from tests.support.data import stacked


def dealt(cards, place=0, **rules):
    game = SlapGame(SlapRules(**rules))
    game.deal(parse_cards(cards) if isinstance(cards, str) else cards)
    for _ in range(place):
        game.place(game.turn)
    return game


def kinds(steps):
    return [event.kind for event, _ in steps]


def test_the_deal_alternates_and_the_player_leads():
    game = dealt(NEW_DECK)
    assert (game.view().stocks, game.turn) == ((26, 26), 1)
    assert codes(game.stocks[1]).startswith("AC 3C 5C")


def test_no_card_goes_on_a_match_and_the_pile_goes_under_in_order():
    game = dealt("2C 7D 7H 3S 4C 5C", place=3)
    with pytest.raises(IllegalMove, match="match"):
        game.place(2)
    game.snap([Claim(2, 3, 500), Claim(1, 3, 499)])
    assert (codes(game.stocks[1]), game.turn, game.pile.cards) == ("4C 2C 7D 7H", 1, [])


def test_a_false_snap_gives_the_pile_and_the_lead_to_the_rival():
    game = dealt("2C 7D 8H 3S", place=2)
    assert kinds(game.snap([Claim(1, 2, 300)])) == [Kind.FALSE_SNAP]
    assert (codes(game.stocks[2]), game.turn) == ("3S 2C 7D", 2)


def test_a_snap_made_before_the_match_appeared_is_false():
    game = dealt("2C 7D 7H 3S 4C 5C", place=3)
    assert kinds(game.snap([Claim(2, 2, 900)])) == [Kind.FALSE_SNAP]


@pytest.mark.parametrize("placed", [0, 1])
def test_a_snap_at_fewer_than_two_cards_does_nothing(placed):
    game = dealt(NEW_DECK, place=placed)
    before = game.view()
    assert (game.snap([Claim(1, placed, 300)]), game.view()) == ([], before)


def test_being_too_late_is_told_once_and_never_punished():
    game = dealt("7C 7D 8H 3S", place=2)
    game.snap([Claim(2, 2, 400)])
    before = game.view()
    ((event, _),) = game.snap([Claim(1, 2, 450)])
    assert (event.kind, [claim.ms for claim in event.claims]) == (Kind.TOO_LATE, [400, 450])
    assert (game.snap([Claim(1, 2, 500)]), game.view()) == ([], before)


def test_a_player_who_must_place_and_has_no_card_loses():
    game = dealt("2C 3D 4H", place=2)
    game.stocks[1].extend(parse_cards("9C"))
    assert kinds(game.place(1)) == [Kind.PLACED, Kind.RAN_OUT, Kind.WON]
    assert game.winner == 1


@pytest.mark.parametrize("snapper", [1, 2])
def test_a_match_made_by_a_last_card_is_played_out(snapper):
    game = dealt("2C 2D", place=2)
    assert game.winner is None
    game.snap([Claim(snapper, 2, 300)])
    assert game.winner == snapper


def test_52_cards_with_no_match_are_dealt_again():
    game = dealt(NEW_DECK, place=51)
    assert kinds(game.place(2)) == [Kind.PLACED, Kind.NO_MATCH_LEFT]
    assert (game.winner, game.needs_deal) == (None, True)
    game.deal(NEW_DECK)
    assert (game.view().stocks, game.view().pile) == ((26, 26), 0)


def test_after_a_dead_heat_play_goes_on_over_the_pile():
    game = dealt("7C 7D 8H 3S", place=2)
    assert kinds(game.snap([Claim(1, 2, 400), Claim(2, 2, 400)])) == [Kind.TIED]
    assert game.snap([Claim(1, 2, 600)]) == []
    game.place(1)
    assert game.view().pile == 3


@pytest.mark.slow
@given(
    st.integers(0),
    st.booleans(),
    st.integers(0, 3),
    st.lists(st.tuples(st.integers(1, 2), st.integers(0, 9)), min_size=50, max_size=300),
)
def test_any_play_keeps_52_cards_hides_the_stocks_and_can_be_rebuilt(
    seed, sandwiches, first_to, tries
):
    game = dealt(stacked(seed=seed), sandwiches=sandwiches, first_to=first_to)
    for seat, what in tries:
        before = game.view()
        if game.needs_deal:
            game.deal(stacked(seed=seed + what))
        elif what == 0 or (game.racing and what < 5):
            game.snap([Claim(seat, game.placed, 300)])
        elif game.place_refusal(seat):
            with pytest.raises(IllegalMove):
                game.place(seat)
            assert game.view() == before
        else:
            game.place(seat)
        hidden = [*game.stocks[1], *game.stocks[2]]
        assert Counter([*hidden, *game.pile.cards]) == Counter(NEW_DECK)
        assert not set(hidden) & set(game.view().top)
    assert rebuild(game.record)[0].view() == game.view()
