"""A guard against keys that are held or hammered while the cards are coming."""

from cardgames.table.clock import KEY_REPEAT_SECONDS

DEAD_SECONDS = KEY_REPEAT_SECONDS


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
