from random import Random

import pytest

from cardgames.net import door
from cardgames.net.address import LOOPBACK
from cardgames.net.dial import dial
from cardgames.net.protocol import NetError


@pytest.fixture(autouse=True)
def repeatable_deals(monkeypatch):
    """The deals that a player would get at random are the same in every run."""
    chance = Random(0)
    monkeypatch.setattr("cardgames.tables.deals.SystemRandom", lambda: chance)


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Whatever keys a test presses, it hosts on a free loopback port and dials nowhere else."""

    async def dial_loopback(address, tls):
        if address.host != LOOPBACK or address.port not in opened:
            raise NetError(f"No server answers at {address.server}.")
        return await dial(address, tls)

    def listen_on_loopback(host, port):
        listener = listen(LOOPBACK, 0 if port < 20_000 else port)
        opened.add(listener.getsockname()[1])
        return listener

    opened, listen = set(), door._listen
    monkeypatch.setattr("cardgames.net.client.dial", dial_loopback)
    monkeypatch.setattr(door, "_listen", listen_on_loopback)
    monkeypatch.setattr(door, "_lan_address", lambda: "192.0.2.7")
