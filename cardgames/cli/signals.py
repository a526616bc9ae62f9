"""The signals that ask a process to stop."""

import signal
from collections.abc import Callable


def on_stop_signal(stop: Callable[[], object]) -> None:
    """A signal that this platform lacks, or that `nohup` has silenced, is left alone."""
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, lambda *_: stop())
