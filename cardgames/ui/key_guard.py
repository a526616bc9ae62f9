"""A guard against a key that is held or hammered while the cards are coming."""

BURST_SECONDS = 0.35
FIRST_REPEAT_SECONDS = 0.7
"""A keyboard waits about this long before it starts to repeat a held key."""


class KeyGuard:
    """A key pressed too early stays dead until it is let go for a moment.

    Otherwise its repeats would act on a hand or a result that nobody has looked at.
    A first press is never held up.
    """

    def __init__(self) -> None:
        self._stopped = ""
        self._dead_until = 0.0

    def stops(self, key: str, at: float, too_early: bool) -> bool:
        repeated = key == self._stopped and at < self._dead_until
        self._stopped = key if too_early or repeated else ""
        self._dead_until = at + (BURST_SECONDS if repeated else FIRST_REPEAT_SECONDS)
        return too_early or repeated
