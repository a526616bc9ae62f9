import pytest

from cardgames.table.clock import Alarm
from tests.support.clock import ManualClock

TICK = 1 / 64


class CoarseClock(ManualClock):
    """Like asyncio on Windows, it runs a timer at the last tick before it is due."""

    def call_later(self, delay, callback):
        last_tick = (self.time + delay) // TICK * TICK
        return super().call_later(max(last_tick - self.time, 0.001), callback)


@pytest.mark.parametrize("delay", [0.01, 0.2, 0.79])
def test_an_alarm_rings_once_and_never_early(delay):
    clock, rang = CoarseClock(), []
    Alarm(clock).set(delay, lambda: rang.append(clock.now()))
    clock.advance(1)
    assert len(rang) == 1
    assert delay <= rang[0] <= delay + 0.0011


def test_an_alarm_woken_early_can_still_be_cancelled():
    clock = CoarseClock()
    alarm = Alarm(clock)
    alarm.set(0.2, pytest.fail)
    clock.advance(0.195)
    assert alarm.is_set
    alarm.cancel()
    assert not clock.pending
