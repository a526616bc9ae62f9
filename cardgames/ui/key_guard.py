"""A guard against a key that is held or hammered while the cards are coming."""

BURST_SECONDS = 0.35


class KeyGuard:
    """A key pressed too early stays dead until it is let go for a moment.

    Otherwise its repeats would act on a hand or a result that nobody has looked at.
    A first press is never held up.
    """

    def __init__(self) -> None:
        self._stopped = ("", 0.0)

    def stops(self, key: str, at: float, too_early: bool) -> bool:
        last_key, last_at = self._stopped
        stop = too_early or (key == last_key and at - last_at < BURST_SECONDS)
        self._stopped = (key if stop else "", at)
        return stop
