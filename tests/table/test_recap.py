import pytest

from cardgames.games import GAMES
from cardgames.net.room.audience import Recap
from cardgames.table.deals import Deals
from cardgames.table.grammar import Subject, in_the_past
from cardgames.table.messages import Command, Notice, NoticeKind
from tests.support.rooms import table_maker


def after_leavers(clock, *names):
    table, recap = (
        table_maker("crazy-eights")(Deals(1), clock),
        Recap(GAMES["crazy-eights"].game, 1),
    )
    recap.see([table.update(1, Notice(NoticeKind.LEFT, 2, name)) for name in names])
    return recap


def test_only_the_newest_notes_are_kept(clock):
    notes = after_leavers(clock, "Al", "Bo", "Cy", "Di", "Ed").notes
    assert [note.split()[0] for note in notes] == ["Bo", "Cy", "Di", "Ed"]


@pytest.mark.parametrize("asked", [Command.PAUSE, Command.RESUME, Command.SHOWN])
def test_what_a_pocketed_phone_sends_is_no_sign_that_its_notes_were_read(clock, asked):
    recap = after_leavers(clock, "Bo")
    recap.moved(asked)
    assert len(recap.notes) == 1
    recap.moved("draw")
    assert recap.notes == []


def test_a_leaver_whose_hand_is_played_out_is_named_once(clock):
    recap = after_leavers(clock)
    table = table_maker("crazy-eights")(Deals(1), clock)
    notices = Notice(NoticeKind.DROPPED, 2, "Bo", for_good=True), Notice(NoticeKind.LEFT, 2, "Bo")
    recap.see([table.update(1, notice) for notice in notices])
    assert recap.notes == ["Bo has left the table."]


def test_a_stopped_game_is_noted(clock):
    recap = after_leavers(clock)
    recap.see([table_maker("crazy-eights")(Deals(1), clock).update(1, Notice(NoticeKind.STOPPED))])
    assert recap.notes == ["The host stopped the game, so it counts for nobody."]


def test_verbs_are_in_the_past_only_while_that_is_asked_for():
    you, bo = Subject("Ann", is_me=True), Subject("Bo")
    with in_the_past():
        told = [bo.does("place"), bo.does("pass", "passes"), you.does("win")]
        told += [you.does("are", "is"), bo.does("are", "is")]
    assert told == ["Bo placed", "Bo passed", "You won", "You were", "Bo was"]
    assert bo.does("win") == "Bo wins"
