"""The one thread in which the app does the coach's sums, and imports NumPy."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
_thread = ThreadPoolExecutor(1, "coach")


def begin(job: Callable[[], T]) -> Future[T]:
    sys.setswitchinterval(0.0005)  # By default a key could wait 5 ms for the interpreter, often.
    return _thread.submit(job)
