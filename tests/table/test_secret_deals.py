"""A server's shuffle makes fair use of the system's randomness."""

from collections import Counter
from random import Random

import pytest

from cardgames.table.deals import Deals, SecretDeals


@pytest.fixture
def luck():
    """Here alone, the shuffles are not seeded."""


def test_no_two_tables_are_dealt_alike():
    for deals in (Deals, SecretDeals):
        assert deals().next().cards != deals().next().cards


@pytest.mark.parametrize("position", [0, 25, 51])
def test_every_card_is_as_likely_in_a_position(monkeypatch, position):
    monkeypatch.setattr("os.urandom", Random(position).randbytes)
    deals, each = SecretDeals(), 40
    seen = Counter(deals.next().cards[position] for _ in range(52 * each))
    chi_squared = sum((times - each) ** 2 / each for times in seen.values())
    # A fair shuffle passes 140 less than once in a billion, wherever the stream starts.
    assert (len(seen), chi_squared < 140) == (52, True)
