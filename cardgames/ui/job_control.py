"""Ctrl+Z, which the terminal leaves to a full-screen app."""

import os
import signal
import sys

CAN_STOP = sys.platform != "win32"


def stop_until_foreground() -> None:
    """Stop the whole job, with any launcher, as the terminal would have.

    With the default actions, `kill` ends a stopped job, and nothing stops if no shell could
    bring it back.
    """
    if sys.platform == "win32":
        return
    numbers = (signal.SIGTSTP, signal.SIGCONT, signal.SIGTERM, signal.SIGHUP)
    handlers = {n: signal.getsignal(n) for n in numbers if callable(signal.getsignal(n))}
    for number in handlers:
        signal.signal(number, signal.SIG_DFL)
    try:
        os.killpg(os.getpgrp(), signal.SIGTSTP)
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
