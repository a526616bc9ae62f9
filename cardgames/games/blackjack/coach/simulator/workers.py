"""Sharing batches of rounds among processes.

`multiprocessing.Pool` waits for ever for the batch of a worker that has died, and
`ProcessPoolExecutor` cannot stop in mid-batch. So each worker has a pipe of its own.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import wait
from typing import Any, TypeVar

T = TypeVar("T")
_Pipe = Any  # Its class is another on Windows.
_MOST_ON_WINDOWS = 60  # It cannot wait on more pipes at once.


def usable_cores() -> int:
    """Those that this process may run on, which can be fewer than the machine has."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def share_out(play: Callable[[int], T], starts: range, jobs: int) -> Generator[T, None, None]:
    """Yield each batch's result, in any order. Closing the generator stops the processes.

    Raises `ChildProcessError` if one of them dies.
    """
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    if (jobs := min(jobs, len(starts))) == 1:
        yield from map(play, starts)
        return
    with ExitStack() as workers:
        with _deaf_to_ctrl_c():
            pipes = [workers.enter_context(_worker(play)) for _ in range(jobs)]
        try:
            yield from _keep_busy(pipes, iter(starts))
        except (EOFError, ConnectionError):
            raise ChildProcessError(
                "The simulator stopped: one of its processes ended early. "
                "If memory is short, try fewer --jobs."
            ) from None


def _keep_busy(pipes: list[_Pipe], starts: Iterator[int]) -> Iterator[Any]:
    for pipe in pipes:
        pipe.send(next(starts))
    while pipes:
        ready: list[_Pipe] = wait(pipes)
        for pipe in ready:
            result = pipe.recv()
            if (start := next(starts, None)) is None:
                pipes.remove(pipe)
            else:
                pipe.send(start)
            yield result


@contextmanager
def _worker(play: Callable[[int], object]) -> Iterator[_Pipe]:
    context = multiprocessing.get_context("spawn")  # It behaves the same on every platform.
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=(play, theirs), daemon=True)
    with ours:
        with theirs:
            process.start()
        try:
            yield ours
        finally:
            process.kill()
            process.join()


def _work(play: Callable[[int], object], pipe: _Pipe) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows that is not inherited.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(play(pipe.recv()))


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so they watch for that themselves."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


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
