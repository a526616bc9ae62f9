"""What is stored of a solitaire must open in every later release."""

import json

import pytest

from cardgames.games import GAMES
from cardgames.table.deals import Deals
from tests.contract.test_entries import holds
from tests.support.damage import changed
from tests.support.data import DATA


def golden(name):
    return json.loads((DATA / "formats" / f"{name}.json").read_bytes())


def restored(game, saved, clock):
    saved = game.read_saved(json.dumps(saved))
    (table := game.new_table(saved.setup, Deals(), clock)).restore(saved)
    return table


@pytest.mark.parametrize("name", ["klondike", "freecell"])
def test_the_golden_games_open_whole(name, clock):
    game, then = GAMES[name].game, golden(name)
    for key, value in then.items():
        format_ = getattr(game.formats, key)
        assert holds(json.loads(format_.write(format_.read(json.dumps(value)))), value)
    view = restored(game, then["saved"], clock).update(1).view
    assert (view.elapsed, view.game.can_redo, view.day > 0) == (9, True, True)
    finished = game.formats.finished.read(json.dumps(then["finished"]))
    assert game.updates_of(finished)[-1].view.winners == (1,)
    assert finished.record.figures.keys() == {"day", "seconds", "moves", "helped"}


def test_a_game_whose_day_is_damaged_is_not_taken_up(clock):
    saved = changed(golden("klondike")["saved"], ("record", "figures", "day"), -5)
    with pytest.raises(ValueError, match="ordinal"):
        restored(GAMES["klondike"].game, saved, clock)
