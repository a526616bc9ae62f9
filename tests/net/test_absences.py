"""What a room keeps for someone who is away, and what it does not pass on to anyone else."""

from cardgames.net.protocol import Next, Sit, Stand
from cardgames.net.room.people import HOLD_SECONDS, MOST_PEOPLE
from tests.support.room_in_memory import TURN, Evening


def test_a_table_that_fills_does_not_deal_until_everyone_is_back(clock):
    evening = Evening(clock, "crazy-eights", 3)
    _, ben = evening.gather("Ann", "Ben")
    evening.drop(ben)
    evening.join("Cy")
    assert not evening.table.in_play
    evening.back(ben)
    assert evening.table.in_play


def test_the_next_game_has_no_seat_for_someone_long_gone_from_the_line(clock):
    evening = Evening(clock, "crazy-eights", 2)
    ann, _ = evening.gather("Ann", "Ben")
    for name in ("Cy", "Di"):
        evening.ask(waiting := evening.join(name, watch=True), Sit())
    evening.drop(waiting)
    clock.advance(HOLD_SECONDS)
    assert evening.ask(ann, Next("snap", now=True)) is None
    assert (evening.table.game, evening.table.seats) == ("snap", 3)


def test_a_crowd_does_not_make_the_room_forget_a_host_who_is_away_without_a_seat(clock):
    evening = Evening(clock, "showdown")
    ann = evening.join("Ann")
    evening.ask(ann, Stand())
    evening.drop(ann)
    for number in range(MOST_PEOPLE):
        evening.drop(evening.join(f"Visitor {number}", watch=True))
    assert evening.back(ann).name == evening.room.view().host == "Ann"


def test_a_newcomer_is_not_told_what_was_done_for_the_last_person_in_the_seat(clock):
    evening = Evening(clock, "hearts", 4)
    ann, ben, *_ = evening.gather("Ann", "Ben", "Cy", "Di")
    assert evening.ask(ann, evening.some_move(ann)) is None
    clock.advance(TURN)
    assert "You ran out of time" in ben.scene["notes"][0]
    evening.leave(ben)
    eve = evening.join("Eve")
    evening.play_until(lambda: eve.seat)
    notes = [note for scene in eve.scenes for note in scene["notes"]]
    assert (eve.seat, [note for note in notes if "ran out of time" in note]) == (2, [])
