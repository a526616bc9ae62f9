"""A hand that is decided: when it is, and how a table plays it out."""

import subprocess
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from cardgames import new_game
from cardgames.engine.cards import NEW_DECK, parse_cards
from cardgames.engine.errors import IllegalMove
from cardgames.games.hearts.rules import SEATS, Kind, Position, Rules, Trick, points, start
from cardgames.net.protocol import Play
from cardgames.table.deals import Deals
from cardgames.table.messages import Request
from cardgames.table.options import Choices
from tests.games.hearts.test_screen import MOON, SUITED, until_shown
from tests.games.hearts.test_table import GAME, scene, seated
from tests.support.app import playing
from tests.support.room_in_memory import Evening
from tests.support.terminal import CARDGAMES


def ways_on(position):
    seat = position.to_move[0]
    return [position.play(seat, move) for move in position.view(seat).moves]


def ending(seed, cards=3):
    """Each position of a hand played at random, from when everyone has that many cards."""
    chance = Random(seed)
    position = start(Rules(100, "none")).deal(chance.sample(NEW_DECK, 52))[-1][1]
    while position.to_move:
        if max(map(len, position.hands)) <= cards:
            yield position
        seat = position.to_move[0]
        position = position.play(seat, chance.choice(position.view(seat).moves))[-1][1]


@cache
def outcomes(position):
    """By brute force, each way it can end: the scores, and the seats that take the tricks left."""
    if not position.to_move:
        return {(position.scores, frozenset())}
    return {
        (scores, takers | {event.seat for event, _ in steps if event.kind is Kind.TOOK})
        for steps in ways_on(position)
        for scores, takers in outcomes(steps[-1][1])
    }


def test_it_is_never_wrong_and_misses_a_taker_only_until_they_lead():
    takers_found = 0
    for seed in range(40):
        was_decided = False
        for position in ending(seed):
            ends, foregone = outcomes(position), position.foregone
            takers = {seat for _, seats in ends for seat in seats}
            if foregone is not None:
                assert len({scores for scores, _ in ends}) == 1, position
                assert not foregone or takers == {foregone}, position
            else:
                assert not was_decided, position
                assert points(sum(position.hands, position.trick.cards)), position
                assert position.trick.cards or takers != {position.trick.leader}, position
            takers_found += bool(foregone) and not was_decided
            was_decided = foregone is not None
        assert was_decided
        outcomes.cache_clear()
    assert takers_found >= 5


@pytest.mark.parametrize(
    ("hands", "trick", "foregone"),
    [
        (("AS KS", "2S 2H", "3S 3H", "AH AD"), "", 1),
        (("AS 2S", "3S 2H", "4D 3H", "AH AD"), "", None),
        (("AS 2S", "3S 2D", "4D 3D", "AC AD"), "", 0),
        (("QS", "2H", "3H 4H", "5H 6H"), "AC KS", 1),
        (("AS", "2H 3H", "4H 5H", "6H 7H"), "2C", 1),
        (("AS", "3C 3H", "4H 5H", "6H 7H"), "2C", None),
    ],
)
def test_plain_cases(hands, trick, foregone):
    position = Position(Rules(), tuple(map(parse_cards, hands)), trick=Trick(1, parse_cards(trick)))
    assert replace(position, taken=(parse_cards("9H"), (), (), ())).foregone == foregone


def test_nothing_is_decided_before_the_pass():
    assert start(Rules()).deal(parse_cards(SUITED))[-1][1].foregone is None


def stacked(clock, hosted=True, **given):
    setup = GAME.setup("hearts", Choices({"first_to": 1, "passing": "none"} | given), hosted)
    table = GAME.new_table(setup, Deals(1, parse_cards(SUITED)), clock)
    for name in setup.names or ("Ann", "Bo", "Cy", "Di"):
        table.sit(name)
    return table


def test_everyone_is_told_why_and_nobody_is_asked_or_timed_or_shown_a_hand(clock):
    table = stacked(clock, hints=True)
    assert scene(table, 1).advice == "You take the rest, however anyone plays."
    with pytest.raises(IllegalMove, match="your own turn"):
        table.request(1, Request("hint", table.state))
    began = clock.now()
    while not (view := table.update(2).view).waiting:
        shown = scene(table, 2)
        assert (view.foregone, view.to_move, view.seconds, shown.actions) == (1, (), None, [])
        assert shown.advice == "Ann takes the rest, however anyone plays."
        assert [any(place.cards) for place in shown.places[:4]].count(True) <= 1
        clock.ring_next()
    assert (view.scores, view.foregone, clock.now() - began < 16) == ((0, 26, 26, 26), None, True)


def test_nobody_is_asked_for_a_last_card_or_once_no_point_is_left(clock):
    reasons = set()
    for seed in range(12):
        table = seated(clock, seed, passing="none")
        while not (view := table.update().view).waiting:
            if view.to_move:
                assert view.game.held[view.turn - 1] > 1 and sum(view.game.points) < 26
                highest = table.update(view.turn).view.game.moves[-1]
                table.request(view.turn, Request(highest, table.state))
            else:
                reasons.add(scene(table, 1).advice)
                clock.ring_next()
    assert "No points are left, so the rest plays itself." in reasons


def test_a_move_sent_meanwhile_does_no_harm(clock):
    table = stacked(clock)
    with pytest.raises(IllegalMove, match="not your turn"):
        table.request(2, Request("2D", table.state))
    table.request(1, Request("2C", table.state))
    clock.advance(20)
    assert table.update().view.scores == (0, 26, 26, 26)


def test_a_shared_keyboard_is_not_passed_round_and_stays_covered(clock):
    table = stacked(clock, hosted=False, names=("Ann", "Bo"))
    while not (view := table.update(1).view).waiting:
        assert (view.game.hand, scene(table, 1).actions) == ((), [])
        assert scene(table, 1).advice.startswith("Ann takes the rest")
        clock.ring_next()
    assert view.winners == (1,)


@pytest.mark.parametrize("upset", ["restart", "leave", "drop"])
def test_it_goes_on_in_a_room_whatever_happens(clock, upset):
    evening = Evening(clock, "hearts", 4)
    ann, *others = evening.gather("Ann", "Bo", "Cy", "Di")
    evening.play_until(lambda: ann.view["foregone"] is not None)
    if upset == "restart":
        evening.restart()
        clock.advance(60)
        assert evening.table.in_play
        ann = evening.back(ann)
    else:
        for guest in others:
            getattr(evening, upset)(guest)
    assert evening.ask(ann, Play("review", evening.table.state))
    clock.advance(20)
    assert ann.view["winners"]


def test_a_game_that_is_carried_on_goes_on_playing_out(clock):
    table = stacked(clock, hosted=False, names=("Ann", "Bo"))
    clock.advance(3)
    saved = GAME.read_saved(GAME.formats.saved.write(table.save()))
    table.close()
    table = GAME.new_table(saved.setup, Deals(2), clock)
    table.restore(saved)
    for seat in (1, 2):
        table.come_back(seat)
    assert table.update(1).view.foregone == 1
    clock.advance(13)
    assert table.update(1).view.scores == (0, 26, 26, 26)


async def test_the_terminal_says_why():
    async with playing(*MOON) as game:
        await game.wait(3)
        assert "You take the rest, however anyone plays." in game.text
        await until_shown(game, "You win the game")


def test_plain_mode_says_why_once_and_asks_for_no_card():
    command = [*CARDGAMES, *map(str, MOON), "--plain", "--delay-ms", "0"]
    said = subprocess.run(command, input="", capture_output=True, text=True).stdout
    assert said.count("You take the rest, however anyone plays.") == 1
    assert "You win the game" in said and "a card to play" not in said


def test_python_still_plays_card_by_card():
    game, moves = new_game("hearts", cards=SUITED, passing="none", first_to=1), 0
    while game.to_move:
        game.play(game.to_move[0], game.view(game.to_move[0])["moves"][0])
        moves += 1
    assert (moves, len(game.scores)) == (52, len(SEATS))
