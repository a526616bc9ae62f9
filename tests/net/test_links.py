"""The link that a browser opens, which `cardgames join` takes too."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames.net.address import Address, parse_address
from tests.support.terminal import CARDGAMES

_LABEL = r"[a-z]([a-z0-9-]{0,8}[a-z0-9])?"
ADDRESSES = st.builds(
    Address,
    host=st.ip_addresses().map(str)
    | st.from_regex(rf"{_LABEL}(\.{_LABEL}){{0,3}}", fullmatch=True),
    port=st.sampled_from([80, 443, 8421, 8080]) | st.integers(1, 65535),
    code=st.from_regex(r"[A-Z0-9_-]{1,32}", fullmatch=True),
    secure=st.booleans(),
    path=st.from_regex(r"((/[A-Za-z0-9_~-]{1,8}){1,3}/?)?", fullmatch=True),
)


@given(ADDRESSES, st.sampled_from(["{}", " {}\r\n", "{}/", "cardgames join {}", "<{}>"]))
def test_a_link_is_read_back_as_the_same_address(address, pasted):
    assert parse_address(pasted.format(address.link)) == address


@pytest.mark.parametrize(
    ("address", "link"),
    [
        ("192.168.1.20:8421/K7M2PX", "http://192.168.1.20:8421/K7M2PX"),
        ("[2001:db8::7]:80/K7M2PX", "http://[2001:db8::7]/K7M2PX"),
        ("den:443/K7M2PX", "http://den:443/K7M2PX"),
        ("wss://example.org:443/cards/K7M2PX", "https://example.org/cards/K7M2PX"),
        ("wss://example.org:80/K7M2PX", "https://example.org:80/K7M2PX"),
    ],
)
def test_a_link_leaves_out_only_its_usual_port(address, link):
    assert parse_address(address).link == link


def opening_lines(*flags):
    command = [*CARDGAMES, "serve", "--headless", "--port", "0", "--code", "CODE", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        first = server.stdout.readline()
        server.terminate()
        return [line.split(" ", 2)[2] for line in (first + server.stdout.read()).splitlines()[:-1]]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal to stop")
def test_headless_logs_the_link_and_who_can_use_it():
    assert opening_lines("--public-address", "https://example.org/cards") == [
        "The table is open. Join it with: cardgames join wss://example.org:443/cards/CODE",
        "In a browser, open: https://example.org/cards/CODE",
    ]
    assert opening_lines("--no-browser")[1:] == [
        "Only this computer can join. To let others in, add --lan."
    ]
