"""What someone who was not looking is told, over an evening in a room."""

import pytest

from cardgames.engine.cards import parse_cards
from cardgames.net.protocol import Play, Sit
from cardgames.table.deals import Deals
from tests.support import room_in_memory
from tests.support.room_in_memory import TURN, Evening

LOST = "You lost 500: 16 against 20."


@pytest.fixture
def casino(clock, monkeypatch):
    """Ann has stood. Ben, with 500 on 16, is to move against 20."""
    cards = parse_cards("TC TD TH 9C 6D TS")
    monkeypatch.setattr(room_in_memory, "SecretDeals", lambda: Deals(1, cards))
    evening = Evening(clock, "casino", 3)
    ann, ben = evening.gather("Ann", "Ben")
    for guest, move, amount in [(ann, "bet", 10_00), (ben, "bet", 500_00), (ann, "stand", 0)]:
        assert evening.ask(guest, Play(move, evening.table.state, amount)) is None
    return evening, ann, ben


def play_alone(evening, guest, rounds):
    for _ in range(rounds):
        assert evening.get_ready(guest) is None
        evening.clock.advance(TURN)
        evening.finish()


def told(guest):
    return " ".join([guest.note, *guest.scene["notes"]])


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("rounds", [0, 2, 8])
@pytest.mark.parametrize("goes", [Evening.drop, Evening.leave])
def test_a_hand_settled_while_you_were_away_is_reported_once(casino, goes, rounds, restarts):
    evening, ann, ben = casino
    goes(evening, ben)
    evening.clock.advance(TURN)
    if restarts:
        evening.restart()
        ann = evening.back(ann)
    for number in range(6):
        evening.leave(evening.join(f"Visitor {number}"))
    play_alone(evening, ann, rounds)
    assert told(evening.back(ben)).count(LOST) == 1


def test_it_is_reported_to_someone_who_comes_back_to_the_line(casino):
    evening, _, ben = casino
    evening.drop(ben)
    evening.clock.advance(TURN)
    for number in range(6):
        evening.leave(evening.join(f"Visitor {number}"))
    evening.join("Cy")
    evening.ask(evening.join("Di", watch=True), Sit())
    evening.clock.advance(120)
    ben = evening.back(ben)
    assert (ben.seat, LOST in ben.note) == (None, True)


def test_it_is_reported_if_the_connection_is_found_dead_only_afterwards(casino):
    evening, ann, ben = casino
    evening.ask(ben, Play("stand", evening.table.state))
    assert ben.scene["notes"] == []
    evening.drop(ben)
    play_alone(evening, ann, 8)
    assert LOST in told(evening.back(ben))


def test_a_result_that_you_have_bet_after_is_not_reported(casino):
    evening, _, ben = casino
    evening.ask(ben, Play("stand", evening.table.state))
    evening.get_ready(ben)
    evening.drop(ben)
    assert evening.back(ben).scene["notes"] == []


def test_notes_are_in_the_past_tense_and_count_the_rounds_sat_out(casino):
    evening, ann, ben = casino
    evening.clock.advance(TURN)
    play_alone(evening, ann, 2)
    assert "You stand on 16." in ben.sentences
    assert ben.scene["notes"] == [
        "You ran out of time. You stood on 16.",
        "You sat out 2 rounds.",
        f"Your last bet was settled. {LOST}",
    ]


def test_one_note_tells_of_all_the_turns_that_were_played_for_you(clock):
    evening = Evening(clock, "hearts", 4)
    ann, ben, *_ = evening.gather("Ann", "Ben", "Cy", "Di")
    evening.drop(ben)
    evening.play_until(lambda: ann.view["game"]["held"][1] < 9)
    timed_out, played_for = evening.back(ben).scene["notes"]
    assert timed_out.startswith("You ran out of time. You passed the ")
    assert played_for == "You were away, so the table played for you."
