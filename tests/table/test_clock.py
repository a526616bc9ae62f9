from cardgames.table.clock import Alarm


def test_a_silenced_alarm_never_rings_and_is_on_time_when_set_again(clock):
    rung, alarm = [], Alarm(clock)
    for delay in (5, 9, 2):
        alarm.set(5, lambda: rung.append("old"))
        alarm.silence()
        assert not alarm.is_set
        alarm.set(delay, lambda: rung.append(clock.now()))
        clock.advance(10)
    assert (rung, clock.pending) == ([5, 19, 22], [])
