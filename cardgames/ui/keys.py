"""Key bindings, and the guard against keys that are held or hammered."""

from collections.abc import Callable

from textual.binding import Binding

from cardgames.table.clock import KEY_REPEAT_SECONDS, Alarm, Clock

DEAD_SECONDS = KEY_REPEAT_SECONDS
"""A key that is held has begun to repeat by then."""
_REPEAT_GAP_SECONDS = 0.25
"""A key that comes again sooner than this is held or hammered, not tapped on purpose."""
_SOONEST_REPEAT_SECONDS, _SLOWEST_REPEATS_SECONDS = 0.15, 0.1


def key(keys: str, action: str) -> Binding:
    """A binding that runs as its key is read, so that quick typing keeps its order."""
    return Binding(keys, action, priority=True)


def number_keys(action: str, **marks: str) -> list[Binding]:
    """The digits and the named `marks`, each of which gives `action` what it types."""
    typed = {digit: digit for digit in "0123456789"} | marks
    return [key(name, f"{action}('{mark}')") for name, mark in typed.items()]


class KeyGuard:
    """A key pressed too early is dead for a moment, and then for as long as it is held.

    Otherwise its repeats would act on a hand or a result that nobody has looked at.
    Steady taps get through, and a key that was not pressed early is never held up.
    """

    def __init__(self) -> None:
        self._dead_until: dict[str, float] = {}

    def stops(self, key: str, at: float, too_early: bool = False) -> bool:
        if too_early:
            self.deaden(key, at)
        elif at < self._dead_until.get(key, 0.0):
            self._dead_until[key] = max(at + _REPEAT_GAP_SECONDS, self._dead_until[key])
        else:
            return False
        return True

    def deaden(self, key: str, at: float) -> None:
        self._dead_until[key] = at + DEAD_SECONDS


class Taps:
    """Lets every tap of a key act, but none of the repeats of one that is held.

    A first repeat looks just like a second tap, so that waits an instant to see if more follow.
    """

    def __init__(self, clock: Clock, guard: KeyGuard) -> None:
        self._alarm, self._guard = Alarm(clock), guard
        self._waiting: Callable[[], None] | None = None
        self.last, self._at = "", 0.0

    def in_doubt(self, key: str, at: float, act: Callable[[], None] | None) -> bool:
        """If so, `act` is called later or never. A key that may be held has no `act`."""
        gap = at - self._at if key == self.last else KEY_REPEAT_SECONDS
        self.last, self._at = key, at
        if self._waiting and gap < _SLOWEST_REPEATS_SECONDS:
            self._waiting = None
            self._guard.deaden(key, at)
            return True
        self.settle()
        if act and _SOONEST_REPEAT_SECONDS <= gap < KEY_REPEAT_SECONDS:
            self._waiting = act
            self._alarm.set(_SLOWEST_REPEATS_SECONDS, self.settle)
        return self._waiting is not None

    def settle(self) -> None:
        """Anything else that the player does shows that it was a tap, which must act first."""
        act, self._waiting = self._waiting, None
        if act:
            act()
