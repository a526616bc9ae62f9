"""A few real kills. `python -m benchmarks.kills` makes hundreds."""

import sys

import pytest

from tests.support.kills import App, Server, kill_often

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.mark.parametrize("victim", [App, Server])
def test_nothing_that_was_shown_is_lost_or_counted_twice(victim):
    tally = kill_often(victim, kills=4, seed=1, early=0)
    assert tally.faults == []
    assert tally.kills.total() == 4
