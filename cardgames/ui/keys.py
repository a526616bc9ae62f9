"""Key bindings, and the guard against keys that are held or hammered."""

from textual.binding import Binding

from cardgames.table.clock import KEY_REPEAT_SECONDS

DEAD_SECONDS = KEY_REPEAT_SECONDS
"""A key that is held has begun to repeat by then."""
_REPEAT_GAP_SECONDS = 0.25
"""A key that comes again sooner than this is held or hammered, not tapped on purpose."""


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
