"""Hearts in time, in a room, in history and in Python."""

import shlex
from random import Random

import pytest

from cardgames import new_game
from cardgames.engine.cards import NEW_DECK, codes
from cardgames.engine.errors import IllegalMove
from cardgames.games import GAMES
from cardgames.net.protocol import Play
from cardgames.table.deals import Deals
from cardgames.table.messages import Request
from cardgames.table.options import Choices
from cardgames.table.turns import coach
from cardgames.table.turns.position import Cost
from tests.support.cli import run_json
from tests.support.random_play import Results
from tests.support.room_in_memory import TURN, Evening

GAME = GAMES["hearts"].game


def seated(clock, seed=1, **given):
    setup = GAME.setup("hearts", Choices({"first_to": 1} | given), hosted=True)
    table = GAME.new_table(setup, Deals(seed), clock)
    table.saver = Results()
    for name in ("Ann", "Bo", "Cy", "Di"):
        table.sit(name)
    return table


def scene(table, seat):
    return GAME.scene([table.update(seat)], (seat,))


def first_move(table, seat=None):
    seat = seat or table.update().view.to_move[0]
    table.request(seat, Request(table.update(seat).view.game.moves[0], table.state))


def play_out(table, clock):
    while not table.update().view.waiting:
        first_move(table) if table.update().view.to_move else clock.ring_next()


def test_passes_come_in_any_order_and_anothers_does_not_make_yours_too_late(clock):
    table = seated(clock)
    dealt, (action,) = table.state, scene(table, 1).actions
    for seat in (3, 2, 4):
        first_move(table, seat)
    with pytest.raises(IllegalMove, match="Too late"):
        table.request(1, Request(action.move, dealt - 1))
    table.request(1, Request(action.move, dealt))
    assert "+".join(codes(table.update(2).view.game.received).split()) == action.move


def test_one_timer_runs_from_the_first_pass_and_the_strong_computer_passes_for_the_slow(clock):
    table = seated(clock, level="easy")
    clock.advance(10 * TURN)
    assert table.update().view.seconds is None
    first_move(table, 2)
    clock.advance(TURN - 1)
    first_move(table, 3)
    clock.advance(1)
    passed = "+".join(card.code for card in table.update(1).view.game.passed)
    costs = GAME.costs(GAME.begin(Choices(), Deals(1)).seen_by(1), Random(1))
    assert passed in [cost.move for cost in costs[:3]]
    assert table.update().view.seconds == TURN


def test_a_finished_trick_stays_on_the_table_and_nobody_can_move_meanwhile(clock):
    table = seated(clock, passing="none")
    for _ in range(4):
        first_move(table)
    clock.advance(1.1)
    view = table.update().view
    assert (len(view.game.trick.cards), view.to_move) == (4, ())
    with pytest.raises(IllegalMove, match="Wait for the cards"):
        table.request(view.game.trick.taker, Request("AS", table.state))
    clock.advance(0.1)
    after = table.update().view
    assert (after.game.last_trick, after.to_move) == (view.game.trick, (view.game.trick.taker,))


def test_a_shared_win_is_a_win_for_each(clock):
    for seed in range(30):
        play_out(table := seated(clock, seed), clock)
        if len(winners := table.update().view.winners) > 1:
            break
    assert [seat for seat, player in table.players.items() if player.wins] == list(winners)
    assert "share the win" in scene(table, winners[1]).result.text
    for seat in range(1, 5):
        seen = GAME.retell(table.saver.records[0], table.people, seat)
        assert GAME.follow(seen[-1:], seen[-1], seat).gain == (1 if seat in winners else -1)


def test_the_replay_command_puts_the_passes_in_seat_order(clock):
    table = seated(clock)
    for seat in (4, 2, 1, 3):
        first_move(table, seat)
    play_out(table, clock)
    told = run_json(*shlex.split(GAME.replay_command(table.saver.records[0]))[1:])
    view = table.update().view
    assert (told["scores"], told["winners"]) == (list(view.scores), list(view.winners))


@pytest.mark.parametrize("allowed", [False, True])
def test_the_host_says_whether_there_are_hints_and_only_the_asker_sees_one(clock, allowed):
    evening = Evening(clock, "hearts", 4, hints=allowed)
    ann, bo, *_ = evening.gather("Ann", "Bo", "Cy", "Di")
    refusal = evening.ask(ann, Play("hint", evening.table.state))
    clock.advance(0)
    assert refusal == (None if allowed else "There are no hints at this table.")
    assert (ann.scene["advice"][:3], bo.scene["advice"]) == ("Try" if allowed else "", "")
    assert ("Hint" in [action["label"] for action in ann.scene["actions"]]) == allowed


def test_a_difference_within_the_noise_is_no_mistake():
    verdicts = [coach.is_worse(Cost("2C", *cost)) for cost in [(2, 0.8), (0.3, 0), (2, 0.3)]]
    assert verdicts == [False, False, True]


def test_advice_never_depends_on_a_card_that_its_seat_has_not_seen():
    deck = Random(1).sample(NEW_DECK, 52)
    twin = [*deck]
    twin[1::4], twin[2::4], twin[3::4] = deck[3::4], deck[1::4], deck[2::4]
    games = [new_game("hearts", cards=codes(cards)) for cards in (deck, twin)]
    assert games[0].view(2) != games[1].view(2)
    assert games[0].advice(1, seed=5) == games[1].advice(1, seed=5)


def test_a_hint_goes_once_its_move_is_made(clock):
    table = seated(clock, hints=True)
    table.request(1, Request("hint", table.state))
    clock.advance(0)
    assert scene(table, 1).advice
    first_move(table, 1)
    assert not scene(table, 1).advice


def test_a_hint_follows_on_from_the_last_one_given_though_others_passed_since(clock, monkeypatch):
    """Otherwise it may give up a moon that was never suggested."""
    sights = []
    monkeypatch.setattr(type(GAME), "reason", lambda _, move, *seen: sights.append(seen) or "")
    table = seated(clock, 3, hints=True)
    table.request(1, Request("hint", table.state))
    clock.advance(0)
    while len(sights) < 2:
        seat = table.update().view.to_move[-1]
        if seat == 1 and not table.update().view.game.is_passing:
            table.request(1, Request("hint", table.state))
        else:
            first_move(table, seat)
        clock.advance(0)
    assert sights[1][1:] == sights[0]


def test_the_host_may_deal_the_next_hand_without_waiting(clock):
    table = seated(clock, first_to=1000)
    with pytest.raises(IllegalMove, match="Wait for this game"):
        table.start()
    play_out(table, clock)
    table.start()
    assert len(table.update(1).view.game.hand) == 13
