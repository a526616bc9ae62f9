"""Sharing work among processes, for the commands and the app alike.

`multiprocessing.Pool` waits for ever for the batch of a worker that has died, and
`ProcessPoolExecutor` cannot stop in mid-batch. So each worker has a pipe of its own.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from multiprocessing.connection import Connection, wait
from typing import TypeVar, cast

T = TypeVar("T")
_MOST_JOBS = 60 if sys.platform == "win32" else 256  # Windows cannot wait on more pipes at once.


def usable_cores() -> int:
    """Those that this process may run on, which can be fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Pool(ExitStack):
    """Leaving its `with` block kills its processes, even while another thread waits for them.

    One job needs no process, unless it is `in_background`, where the keys must come first.
    """

    def __init__(self, jobs: int, in_background: bool = False) -> None:
        super().__init__()
        self._pipes: list[Connection] = []
        if jobs > 1 or in_background:
            # Spawning needs the real stderr, which Textual has replaced.
            with _passed_on(), redirect_stderr(sys.__stderr__):
                self._pipes = [self._start(in_background) for _ in range(min(jobs, _MOST_JOBS))]

    def _start(self, in_background: bool) -> Connection:
        context = multiprocessing.get_context("spawn")  # It behaves the same on every platform.
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs, in_background), daemon=True)
        with theirs:
            process.start()
        self.callback(process.kill)
        return ours

    def run(self, tasks: Iterable[Callable[[], T]]) -> Iterator[T]:
        """Yield each task's result, in any order. Raises `ChildProcessError` if a worker dies."""
        if not self._pipes:
            yield from (task() for task in tasks)
            return
        waiting, busy = iter(tasks), list[Connection]()

        def hand_out(pipe: Connection) -> None:
            if task := next(waiting, None):
                pipe.send(task)
                busy.append(pipe)

        try:
            for pipe in self._pipes:
                hand_out(pipe)
            while busy:
                busy.remove(pipe := cast(Connection, wait(busy)[0]))
                result = pipe.recv()
                hand_out(pipe)
                yield result
        except (EOFError, OSError):
            raise ChildProcessError("one of its processes ended early") from None


def _work(pipe: Connection, in_background: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows that is not inherited.
    if in_background and sys.platform != "win32":
        os.nice(5)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(pipe.recv()())


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so they watch for that themselves."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _passed_on() -> Iterator[None]:
    """New processes leave Ctrl+C to their parent, and import nothing from the current folder."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    was_safe, os.environ["PYTHONSAFEPATH"] = os.environ.get("PYTHONSAFEPATH", ""), "1"
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        os.environ["PYTHONSAFEPATH"] = was_safe
