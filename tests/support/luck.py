"""Shuffles that a seed repeats, in place of the system's."""

from contextlib import contextmanager
from random import Random
from unittest.mock import patch

from cardgames.table import deals


@contextmanager
def seeded_shuffles(seed):
    chance = Random(seed)
    with (
        patch.object(deals, "SystemRandom", lambda: chance),
        patch.object(deals.SecretDeals, "_system", chance),
    ):
        yield
