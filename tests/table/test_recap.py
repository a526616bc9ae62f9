import pytest

from cardgames.cli.games import GAMES
from cardgames.table.deals import Deals
from cardgames.table.messages import Command, Notice, NoticeKind
from cardgames.table.recap import Recap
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
