import subprocess
import sys

import pytest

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
