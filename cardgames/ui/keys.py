"""Key bindings, and the guard against keys that are held or hammered."""

from textual.binding import Binding

from cardgames.table.clock import KEY_REPEAT_SECONDS

DEAD_SECONDS = KEY_REPEAT_SECONDS


def key(keys: str, action: str) -> Binding:
    """A binding that runs as its key is read, so that quick typing keeps its order."""
    return Binding(keys, action, priority=True)


def number_keys(action: str, **marks: str) -> list[Binding]:
    """The digits and the named `marks`, each of which gives `action` what it types."""
    typed = {digit: digit for digit in "0123456789"} | marks
    return [key(name, f"{action}('{mark}')") for name, mark in typed.items()]


class KeyGuard:
    """A key pressed too early stays dead until it has been let go for a moment.

    Otherwise its repeats would act on a hand or a result that nobody has looked at.
    A key that was not pressed early is never held up.
    """

    def __init__(self) -> None:
        self._dead_until: dict[str, float] = {}

    def is_dead(self, key: str, at: float) -> bool:
        """Unlike `stops`, asking does not keep it dead for longer."""
        return at < self._dead_until.get(key, 0.0)

    def stops(self, key: str, at: float, too_early: bool) -> bool:
        stop = too_early or self.is_dead(key, at)
        if stop:
            self.deaden(key, at)
        return stop

    def deaden(self, key: str, at: float, seconds: float = DEAD_SECONDS) -> None:
        self._dead_until[key] = max(at + seconds, self._dead_until.get(key, 0.0))
