"""Sharing batches of rounds among processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


def in_order(play: Callable[[int], T], starts: range, jobs: int) -> Generator[T, None, None]:
    """Yield each batch's result. Closing the generator stops the processes."""
    if (jobs := min(jobs, len(starts))) == 1:
        yield from map(play, starts)
        return
    with _deaf_to_ctrl_c():
        # Spawning behaves the same on every platform.
        pool = multiprocessing.get_context("spawn").Pool(jobs, _end_with_parent)
    with pool:
        yield from pool.imap(play, starts)


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so they watch for that themselves."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """New processes inherit this, and so leave it to the parent. Only a main thread can set it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    parents = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, parents)
