"""What a host is told to pass on, and what a guest is told when it does not work."""

import asyncio
import hashlib
import re
import socket
import ssl
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from ipaddress import ip_network

import ifaddr
import pytest
import trustme

from cardgames.games import GAMES
from cardgames.net.address import parse_address
from cardgames.net.client.remote import RemoteClient, Visit
from cardgames.net.protocol import NetError
from cardgames.net.server import listening as listening_socket
from tests.support.cli import refusal, run
from tests.support.net import Bot, serving
from tests.support.terminal import CARDGAMES

ADAPTERS = {
    "lo": [("127.0.0.1", 8), (("::1", 0, 0), 128)],
    "tun0": [("10.8.0.2", 24)],
    "docker0": [("172.17.0.1", 16)],
    "eth0": [("192.168.0.9", 24)],
    "wlan0": [("192.168.1.20", 24), (("fe80::1", 0, 3), 64), (("2001:db8::7", 0, 0), 64)],
}
FAR = "cards.example.test"


@pytest.fixture
def serve(monkeypatch):
    """Runs `serve` on a computer with ADAPTERS, really on loopback, as far as making its server."""
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, prefix, name) for ip, prefix in ips])
        for name, ips in ADAPTERS.items()
    ]
    listen, made = listening_socket._listen, []
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(listening_socket, "_is_down", lambda host: host == "192.168.0.9")
    monkeypatch.setattr(listening_socket, "_listen", lambda *_: listen("127.0.0.1", 0))
    monkeypatch.setattr("cardgames.cli.serve.serve_headless", made.append)

    def serve(*flags):
        result = run("serve", "--headless", *flags)
        assert result.status == 0, result.err
        opened = made[0].args[0]
        opened.socket.close()
        shown = " ".join(map(str, [opened.address, *opened.other_addresses]))
        return re.sub(rf":{opened.own_address.port}\b", ":P", shown), result.err, made[0].keywords

    return serve


def certificate(folder, *names, **dates):
    authority, pem = trustme.CA(), folder / "server.pem"
    authority.issue_cert(*names, **dates).private_key_and_cert_chain_pem.write_to_path(pem)
    trusting = ssl.create_default_context()
    authority.configure_trust(trusting)
    return pem, trusting


@pytest.mark.parametrize(
    ("flags", "shown"),
    [
        ("", "127.0.0.1:P"),
        ("--lan", "192.168.1.20:P 10.8.0.2:P 172.17.0.1:P 192.168.0.9:P"),
        ("--host ::", "[2001:db8::7]:P"),
        ("--host 10.8.0.2", "10.8.0.2:P"),
        ("--host :: --public-address Example.org", "example.org:P [2001:db8::7]:P"),
        ("--host :: --public-address 2001:db8::7", "[2001:db8::7]:P"),
        ("--public-address example.org:9", "example.org:9"),
        ("--public-address https://example.org/Cards", "wss://example.org:443/Cards"),
    ],
)
def test_the_addresses_that_a_host_is_shown(serve, flags, shown):
    assert serve(*flags.split())[:2] == (shown, "")


@pytest.mark.parametrize(
    ("names", "flags", "shown"),
    [
        ("localhost example.org", "--lan", "wss://example.org:P"),
        ("example.org localhost", "", "wss://localhost:P"),
        ("*.example.org 10.8.0.2 example.org", "--lan", "wss://10.8.0.2:P wss://example.org:P"),
        ("2001:db8::7", "--host ::", "wss://[2001:db8::7]:P"),
        ("*.example.org", "--host a.example.org", "wss://a.example.org:P"),
        ("*.example.org", "--lan --public-address a.example.org", "wss://a.example.org:P"),
    ],
)
def test_a_host_is_shown_only_what_the_certificate_names(serve, tmp_path, names, flags, shown):
    pem, _ = certificate(tmp_path, *names.split(), not_after=datetime(2020, 1, 1, tzinfo=UTC))
    assert serve("--cert", pem, "--key", pem, *flags.split())[:2] == (shown, "")


def test_a_wildcard_certificate_needs_a_public_address(serve, tmp_path):
    pem, _ = certificate(tmp_path, "*.example.org")
    assert "--public-address" in serve("--lan", "--cert", pem, "--key", pem)[1]


def test_trusted_proxies_are_addresses_or_networks(serve):
    _, _, options = serve("--trusted-proxy", "[::1]", "--trusted-proxy", " 10.1.2.3/8")
    assert options["trusted_proxies"] == (ip_network("::1"), ip_network("10.0.0.0/8"))


@pytest.mark.parametrize(
    ("flag", "value", "says"),
    [
        ("--trusted-proxy", "nginx", "takes an IP address or network"),
        ("--trusted-proxy", "127.0.0.1:80", "takes an IP address or network"),
        ("--public-address", "ftp://example.org", "is not an address"),
        ("--public-address", "", "is not an address"),
    ],
)
def test_a_bad_address_in_a_flag(serve, flag, value, says):
    assert says in refusal("serve", "--headless", flag, value)


async def join(address, name="Ana", new=False, tls=None):
    client = RemoteClient(Visit(parse_address(address, new), name, new=new, tls=tls), GAMES)
    await client.join()
    return client


async def failure(address, tls=None):
    with pytest.raises(NetError) as caught:
        await join(address, tls=tls)
    return str(caught.value)


@asynccontextmanager
async def web_server(answer, paths=(), port=None):
    """Passes requests for `paths` on to `port`, and gives `answer` to the rest."""

    async def copy(reader, writer):
        while data := await reader.read(4096):
            writer.write(data)
        writer.close()

    async def attend(reader, writer):
        request = await reader.readuntil(b"\r\n\r\n")
        if request.split()[1].decode() in paths:
            behind = await asyncio.open_connection("127.0.0.1", port)
            behind[1].write(request)
            await asyncio.gather(copy(reader, behind[1]), copy(behind[0], writer))
        else:
            writer.write(f"HTTP/1.1 {answer}\r\nContent-Length: 0\r\n\r\n".encode())
            writer.close()

    listener = await asyncio.start_server(attend, "127.0.0.1", 0)
    try:
        yield f"127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    finally:
        listener.close()


async def test_a_path_is_asked_for_as_typed(clock):
    async with (
        serving(clock, is_open=True) as server,
        web_server("404 Not Found", ["/Cards", "/a/b/"], server.listening.address.port) as proxy,
    ):
        client = await join(f"ws://{proxy}/Cards/code")
        assert client.address == f"ws://{proxy}/Cards/CODE"
        assert "(HTTP 404)" in await failure(f"ws://{proxy}/cards/CODE")
        started = await join(f"ws://{proxy}/a/b/", new=True)
        friend = await join(started.address, "Bo")
        assert (started.seats, friend.seats, len(server.rooms)) == ((1,), (2,), 2)
        for each in (client, started, friend):
            await each.close()


async def test_a_seats_token_is_not_offered_to_another_path(clock):
    async with serving(clock) as server:
        await Bot.hello(server, "Bo")
        await (await join(f"{server.listening.address}/Cards/CODE")).close()
        assert "under way" in await failure(f"{server.listening.address}/cards/CODE")
        await (await join(f"{server.listening.address}/Cards/CODE")).close()


async def test_a_token_that_the_first_release_kept_wins_the_seat_back(clock, home):
    async with serving(clock) as server:
        first, _ = await Bot.hello(server, "AliReza"), await Bot.hello(server, "Bo")
        key = f"127.0.0.1:{server.listening.address.port}/code alireza"
        (home / "seats").mkdir(parents=True)
        file = home / "seats" / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}-0"
        file.write_text(first.answer["token"])
        client = await join(f"{server.listening.address}/CODE", "Ali\u200cReza")
        assert client.seats == (1,)
        await client.close()


@pytest.mark.parametrize("typed", [True, False])
async def test_plain_mode_takes_a_pasted_invitation(clock, typed):
    async with serving(clock) as server:
        pasted = f"\u200e“{server.address(server.first)}”."
        arguments, lines = (["--plain"], f"join\n{pasted}\n")
        if not typed:
            arguments, lines = ["join", "--plain", pasted], ""
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            *CARDGAMES, *arguments, stdin=pipe, stdout=pipe
        )
        said, _ = await process.communicate(lines.encode())
        assert f"You are at {server.address(server.first)}." in said.decode()


@pytest.mark.parametrize(
    ("name", "dates", "says"),
    [
        ("127.0.0.1", {"not_after": datetime(2020, 1, 1, tzinfo=UTC)}, "has expired"),
        ("127.0.0.1", {"not_before": datetime(2999, 1, 1, tzinfo=UTC)}, "is not yet valid"),
        ("example.org", {}, "mismatch"),
    ],
)
async def test_what_is_wrong_with_a_certificate(clock, tmp_path, name, dates, says):
    pem, trusting = certificate(tmp_path, name, **dates)
    async with serving(
        clock,
        listening=listening_socket.ListeningSocket(
            "127.0.0.1", 0, listening_socket.load_tls(pem, pem)
        ),
    ) as server:
        reason = await failure(f"{server.listening.own_address}/CODE", trusting)
    assert says in reason
    assert "is not trusted" in reason


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        ("502 Bad Gateway", "leads to no table (HTTP 502)"),
        ("503 Service Unavailable", "too many connections, or is down"),
        ("403 Forbidden", "leads to no table (HTTP 403)"),
        ("426 Upgrade Required", "leads to no table (HTTP 426)"),
        ("301 Moved\r\nLocation: https://127.0.0.1/", "is no card table"),
    ],
)
async def test_what_is_wrong_with_a_reverse_proxy(answer, says):
    async with web_server(answer) as proxy:
        assert says in await failure(f"{proxy}/CODE")


@pytest.fixture
def use_proxy(monkeypatch):
    monkeypatch.setattr("urllib.request.proxy_bypass", lambda _: False)
    return lambda url: monkeypatch.setattr("urllib.request.getproxies", lambda: {"https": url})


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        ("407 Who", "HTTP 407"),
        ("502 Bad Gateway", "HTTP 502"),
        ("nonsense", "did not receive a valid HTTP response"),
    ],
)
async def test_what_is_wrong_with_a_web_proxy(use_proxy, answer, says):
    async with web_server(answer) as proxy:
        use_proxy(f"http://me:secret@{proxy}")
        reason = await failure(f"{FAR}/CODE")
    assert reason.startswith(f"The web proxy does not reach {FAR}:8421")
    assert says in reason
    assert "secret" not in reason


@pytest.mark.parametrize("scheme", ["http", "ftp"])
async def test_a_web_proxy_that_is_not_there(use_proxy, scheme):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        use_proxy(f"{scheme}://me:secret@127.0.0.1:{deaf.getsockname()[1]}")
        reason = await failure(f"{FAR}/CODE")
    assert reason.startswith("The web proxy does not reach")
    assert "secret" not in reason
