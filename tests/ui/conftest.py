from random import Random

import pytest


@pytest.fixture(autouse=True)
def repeatable_deals(monkeypatch):
    """The deals that a player would get at random are the same in every run."""
    chance = Random(0)
    monkeypatch.setattr("cardgames.tables.deals.SystemRandom", lambda: chance)
