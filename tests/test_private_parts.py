"""Each private part of Textual or asyncio that the source uses. These fail if a library drops one.

`ui/test_painted.py`, `ui/test_frames.py` and the tests of keys hold those parts to what they do.
"""

import asyncio
import inspect
import socket

import pytest
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.widgets import Input


@pytest.mark.parametrize(
    ("owner", "method", "arguments"),
    [
        (App, "_handle_exception", ["error"]),
        (App, "_display", ["screen", "renderable"]),
        (Screen, "_on_timer_update", []),
        (Screen, "_exchange_repaint_regions", []),
        (XTermParser, "_sequence_to_key_events", ["sequence", "alt"]),
        (Input, "_on_paste", ["event"]),
    ],
)
def test_a_method_is_still_there(owner, method, arguments):
    assert list(inspect.signature(getattr(owner, method)).parameters) == ["self", *arguments]


def test_a_handler_with_an_underscore_is_still_called():
    assert 'f"_{method_name}"' in inspect.getsource(MessagePump._get_dispatch_methods)


async def test_a_screen_still_keeps_the_regions_to_repaint():
    async with App().run_test() as pilot:
        screen = pilot.app.screen
        assert {type(screen._dirty_widgets), type(screen._repaint_regions)} == {set}


async def test_a_transport_still_has_its_read_size_and_its_callback():
    ours, theirs = socket.socketpair()
    loop = asyncio.get_running_loop()
    transport, _ = await loop.connect_accepted_socket(asyncio.Protocol, ours)
    with theirs:
        assert transport.max_size == 256 * 1024
        assert transport._read_ready_cb.__self__ is transport
        transport.close()
