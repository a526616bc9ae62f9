"""The short version of benchmarks/sizes.py. It counts calls, which a busy machine cannot change."""

from contextlib import nullcontext
from cProfile import Profile

import pytest

from cardgames.games import GAMES
from cardgames.storage.local import LocalSaver
from cardgames.table.formats import Format
from tests.support.sizes import USUAL_SIZES, cards_in_a_slap_game, run


@pytest.mark.parametrize("job", USUAL_SIZES)
def test_work_does_not_grow_with_the_square_of_the_job(job, tmp_path, monkeypatch):
    def calls(size):
        monkeypatch.setenv("CARDGAMES_HOME", str(tmp_path / str(size)))
        run(job, size, profile := Profile())
        return sum(entry.callcount for entry in profile.getstats())

    small = max(3, USUAL_SIZES[job] // 20)
    assert calls(5 * small) / calls(small) < 10


def test_a_long_slap_game_is_saved_whole_after_each_card(monkeypatch):
    """Its saving leaves out work that is already done, and so is held to the plain way."""
    saved_format, plain, lengths = GAMES["ratscrew"].game.formats.saved, Format.write, []
    keep = LocalSaver.save_then

    def keep_and_check(saver, then):
        keep(saver, then)
        for (body,) in saver._history.read("SELECT body FROM unfinished"):
            assert body.rstrip().encode() == plain(saved_format, saver.table.save())
            lengths.append(len(body))

    monkeypatch.setattr(LocalSaver, "save_then", keep_and_check)
    run(cards_in_a_slap_game, 150, nullcontext())
    assert len(set(lengths[-30:])) <= 2, "A row that changes its length is written whole."
