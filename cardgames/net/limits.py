"""What a server allows, and the throttles that hold clients to it."""

from dataclasses import dataclass

from cardgames.engine.errors import IllegalMove
from cardgames.net.protocol import Cause, NetError
from cardgames.table.clock import Clock


@dataclass(frozen=True, slots=True)
class Limits:
    message_bytes: int = 1024
    messages_per_second: int = 50
    burst: int = 100
    connections: int = 1000
    tables: int = 100
    watchers: int = 50
    hello_seconds: float = 10
    unread_bytes: int = 256 * 1024
    guess_seconds: float = 1
    longest_guess_wait: float = 5


class Allowance:
    """One connection's frames: a token bucket."""

    __slots__ = ("_at", "_clock", "_left", "_limits")

    def __init__(self, limits: Limits, clock: Clock) -> None:
        self._limits, self._clock = limits, clock
        self._left, self._at = float(limits.burst), clock.now()

    def spend(self) -> None:
        now, rate = self._clock.now(), self._limits.messages_per_second
        self._left = min(self._limits.burst, self._left + (now - self._at) * rate) - 1
        self._at = now
        if self._left < 0:
            raise NetError(f"Too many messages: the limit is {rate} a second.", Cause.TOO_FAST)


class Talk:
    """One person's chat: a few lines at once, and then one every two seconds."""

    __slots__ = ("_quiet_at",)
    _AT_ONCE, _SECONDS_EACH = 5, 2

    def __init__(self) -> None:
        self._quiet_at = float("-inf")

    def spend(self, now: float) -> None:
        quiet_at = max(self._quiet_at, now) + self._SECONDS_EACH
        if quiet_at - now > self._AT_ONCE * self._SECONDS_EACH + 0.001:
            raise IllegalMove("That is a lot of chat at once. Wait a moment, then send it again.")
        self._quiet_at = quiet_at


class Guesses:
    """Wrong codes from one address queue up, so guessing in parallel is no quicker.

    A right code waits in the same queue, or the speed of the answer would give it away.
    """

    def __init__(self, limits: Limits, clock: Clock) -> None:
        self._limits, self._clock = limits, clock
        self._free_at: dict[str, float] = {}

    def wait(self, address: str, wrong: bool) -> float:
        """How long this attempt must wait for its answer."""
        now = self._clock.now()
        wait = max(0.0, self._free_at.get(address, now) - now)
        if wait >= self._limits.longest_guess_wait:
            raise NetError("Too many wrong codes. Wait a few seconds, then try again.", Cause.BUSY)
        if wrong:
            wait += self._limits.guess_seconds
            self._free_at = {other: at for other, at in self._free_at.items() if at > now}
            self._free_at[address] = now + wait
        return wait
