import asyncio
import gc
import runpy
import subprocess
import sys
from contextlib import closing, suppress
from unittest.mock import Mock, patch

import pytest

from cardgames.cli import event_loop
from cardgames.cli.event_loop import accept_past_resets


def test_ctrl_c_while_loading_prints_no_traceback():
    program = (
        "import runpy, sys\n"
        "class Interrupts:\n"
        "    def find_spec(name, *_):\n"
        "        if name == 'click': raise KeyboardInterrupt\n"
        "sys.meta_path.insert(0, Interrupts)\n"
        "runpy.run_module('cardgames', run_name='__main__')"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (130, "")


async def test_a_connection_that_is_reset_before_it_is_accepted_does_not_stop_the_listening():
    gone = OSError("The network name is no longer available")
    gone.winerror = 64
    outcomes = [gone, ConnectionResetError(), "a guest", OSError("closed")]

    async def accept():
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    assert await accept_past_resets(accept) == "a guest"
    with pytest.raises(OSError, match="closed"):
        await accept_past_resets(accept)


class IocpProactor:
    """Its `accept` is that of CPython's windows_events.py. A listener is a list of outcomes."""

    def accept(self, listener):
        async def accept_coro(future, conn):
            try:
                await future
            except asyncio.CancelledError:
                conn.close()
                raise

        future, outcome = self._loop.create_future(), listener.pop(0)
        if isinstance(outcome, int):
            outcome, winerror = OSError("from Windows"), outcome
            outcome.winerror = winerror
        is_error = isinstance(outcome, OSError)
        self._loop.call_soon(future.set_exception if is_error else future.set_result, outcome)
        asyncio.ensure_future(accept_coro(future, Mock()), loop=self._loop)  # noqa: RUF006
        return future


class ProactorEventLoop(asyncio.SelectorEventLoop):
    def __init__(self, proactor):
        super().__init__()
        self.proactor, proactor._loop = proactor, self


def windows_loop():
    windows = {"IocpProactor": IocpProactor, "ProactorEventLoop": ProactorEventLoop}
    with patch("sys.platform", "win32"), patch.multiple(asyncio, create=True, **windows):
        return runpy.run_path(event_loop.__file__)["new_event_loop"]()


@pytest.mark.parametrize(("winerror", "is_logged"), [(64, False), (10055, True)])
def test_on_windows_only_a_reset_before_an_accept_goes_unlogged(winerror, is_logged, caplog):
    async def accept():
        with suppress(OSError):
            assert await loop.proactor.accept([winerror, "a guest"]) == "a guest"

    with closing(windows_loop()) as loop:
        loop.run_until_complete(accept())
        gc.collect()
    assert ("never retrieved" in caplog.text) == is_logged
    caplog.clear()


def test_on_windows_a_reset_in_any_other_task_is_logged(caplog):
    async def fail():
        raise ConnectionResetError

    with closing(windows_loop()) as loop:
        loop.run_until_complete(asyncio.wait([loop.create_task(fail())]))
        gc.collect()
    assert "never retrieved" in caplog.text
    caplog.clear()
