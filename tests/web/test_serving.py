"""What the table's port answers to plain HTTP, and whose pages may join."""

import asyncio
import gc
import gzip
import re
import socket
from pathlib import Path
from typing import NamedTuple

import pytest
from websockets.exceptions import InvalidStatus
from websockets.server import ServerProtocol

import cardgames.net.server
from cardgames.net.server.listening import ListeningSocket
from cardgames.net.server.page import page_files
from tests.support.net import Bot, serving, until

STATIC = Path(cardgames.net.server.__file__).parent / "static"


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes


async def connect(server):
    return await asyncio.open_connection("127.0.0.1", server.listening.own_address.port)


async def exchange(streams, request):
    reader, writer = streams
    writer.write(request)
    raw = await reader.read()
    writer.close()
    head, _, body = raw.partition(b"\r\n\r\n")
    first, *lines = head.decode().split("\r\n")
    status = int(first.split()[1]) if first else 0
    return Answer(status, dict(line.split(": ", 1) for line in lines), body)


def request(target, method="GET", **headers):
    headers = {"Host": "den:8421"} | headers
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    return f"{method} {target} HTTP/1.1\r\n{lines}\r\n".encode()


async def fetch(server, *given, **headers):
    return await exchange(await connect(server), request(*given, **headers))


@pytest.fixture
async def server(clock):
    async with serving(clock) as server:
        yield server


def test_every_file_of_the_page_is_served():
    assert sorted(page_files()) == sorted(file.name for file in STATIC.glob("[!.]*"))


async def test_the_whole_page_is_under_80_kb_compressed(server):
    size = 0
    for name, body in page_files().items():
        answer = await fetch(server, f"/{name}", Accept_Encoding="gzip, deflate, br")
        assert (answer.headers["Content-Encoding"], gzip.decompress(answer.body)) == ("gzip", body)
        size += len(answer.body)
    assert size < 80_000


@pytest.mark.parametrize(
    ("accepted", "coding"),
    [
        *((accepted, "gzip") for accepted in ("GZIP", "br;q=1.0, gzip; q=0.5", "*")),
        *((accepted, None) for accepted in ("", "br", "gzip;q=0", "*, gzip;q=0.0", "gzip;q=x")),
    ],
)
async def test_it_is_compressed_only_for_a_browser_that_takes_that(server, accepted, coding):
    plain, answer = await fetch(server, "/"), await fetch(server, "/", Accept_Encoding=accepted)
    assert answer.headers.get("Content-Encoding") == coding
    assert (answer.headers["ETag"] == plain.headers["ETag"]) == (coding is None)
    kept = await fetch(server, "/", Accept_Encoding=accepted, If_None_Match=answer.headers["ETag"])
    assert kept.status == 304
    assert answer.headers["Vary"] == kept.headers["Vary"] == "Accept-Encoding"


def test_the_page_names_no_other_site():
    named = {url for body in page_files().values() for url in re.findall(rb"\w+://[\w.]+", body)}
    assert named <= {b"http://www.w3.org"}  # SVG's namespace, which is never fetched.


async def test_the_page_is_the_same_whatever_the_code_and_the_path(server):
    right = await fetch(server, "/CODE")
    assert (right.status, right.body) == (200, (STATIC / "index.html").read_bytes())
    for target in ["/", "/WRONG", "/code/", "/a/b.c/CODE", "/CODE?from=a.b", "/CODE.", "//[", "*"]:
        assert await fetch(server, target) == right, target


async def test_a_slash_after_any_code_is_dropped_but_not_one_after_the_proxys_path(clock):
    listening = ListeningSocket("127.0.0.1", 0, public="https://example.org/CARDS")
    async with serving(clock, listening=listening) as server:
        for target, code in [("/CODE/", "CODE"), ("/CARDS/WRONG/?a", "WRONG")]:
            answer = await fetch(server, target)
            assert (answer.status, answer.headers["Location"]) == (302, f"../{code}")
        assert (await fetch(server, "/CARDS/")).status == 200


@pytest.mark.parametrize("folder", ["/", "/CODE/", "/cards/", "/cards/CODE/"])
async def test_each_file_is_found_beside_the_page(server, folder):
    types = {"css": "text/css", "html": "text/html", "js": "text/javascript", "svg": "image/svg"}
    for name, body in page_files().items():
        answer = await fetch(server, folder + name)
        assert (answer.status, answer.body) == (200, body)
        assert answer.headers["Content-Type"].startswith(types[name.rpartition(".")[2]])


@pytest.mark.parametrize(
    "target",
    ["/page.py", "/../page.py", "/..%2Fpage.py", "/..%5C__init__.py", "/%00.js", "/%ff.js"],
)
async def test_no_other_file_is_served(server, target):
    assert (await fetch(server, target)).status == 404


async def test_the_page_may_reach_only_its_own_server(server):
    headers, own = (await fetch(server, "/CODE")).headers, server.listening.address.server
    assert set(headers["Content-Security-Policy"].split("; ")) == {
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        f"connect-src 'self' ws://den:8421 wss://den:8421 ws://{own} wss://{own}",
    }
    assert headers["Referrer-Policy"] == "no-referrer"
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("host", ["a; script-src *", "*", "a b", "[::1]:8421", "my_den", "é", ""])
async def test_a_host_that_a_policy_cannot_name_is_left_out_of_it(server, host):
    policy = (await fetch(server, "/", Host=host)).headers["Content-Security-Policy"]
    own = server.listening.address.server
    assert policy.endswith(f"connect-src 'self' ws://{own} wss://{own}")


async def test_a_browser_must_ask_whether_its_copy_is_stale(server):
    answers = {name: await fetch(server, f"/{name}") for name in page_files()}
    assert {answer.headers["Cache-Control"] for answer in answers.values()} == {"no-cache"}
    assert len({answer.headers["ETag"] for answer in answers.values()}) == len(answers)
    page = answers["index.html"]
    kept = await fetch(server, "/", If_None_Match=f"W/{page.headers['ETag']}")
    assert (kept.status, kept.body) == (304, b"")
    assert await fetch(server, "/", If_None_Match='"older"') == page


async def test_head_and_post(server):
    assert await fetch(server, "/", "HEAD") == (await fetch(server, "/"))._replace(body=b"")
    assert (await fetch(server, "/health", "HEAD")).body == b""
    posted = await fetch(server, "/", "POST")
    assert (posted.status, posted.headers["Allow"]) == (405, "GET, HEAD")


@pytest.mark.parametrize(
    "junk",
    [
        request("/", "POST", Content_Length=2) + b"hi",
        request("/" + "a" * 20_000),
        request("/", Cookie="a" * 20_000),
        request("/é"),
        b"\x16\x03\x01 hello\r\n\r\n",
    ],
    ids=["body", "long path", "long header", "not ASCII", "TLS"],
)
async def test_junk_gets_no_page_and_frees_its_place(server, junk, caplog):
    assert (await exchange(await connect(server), junk)).status in (0, 414, 431)
    await until(lambda: len(server.admissions) == 0)
    assert caplog.text == ""


async def test_a_file_arrives_whole_through_small_buffers(server):
    server.listening.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
    name = max(page_files(), key=lambda name: len(page_files()[name]))
    assert (await fetch(server, f"/{name}")).body == page_files()[name]


async def test_ten_phones_fetch_the_page_together_from_a_full_server(clock):
    async with serving(clock, limits={"connections": 1}) as server:
        ana = await Bot.hello(server)
        opened = [await connect(server) for _ in range(10 * 6)]
        answers = await asyncio.gather(*(exchange(each, request("/CODE")) for each in opened))
        assert {answer.status for answer in answers} == {200}
        assert await ana.sync() == []
        assert (await fetch(server, "/health")).body == b"ok\n"


async def test_a_request_leaves_nothing_for_the_collector(server):
    def kept():
        return sum(type(each) is ServerProtocol for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = kept()
        for _ in range(10):
            await fetch(server, "/")
        await until(lambda: len(server.admissions) == 0)
        assert kept() <= before + 1  # The last may not have wound up yet.
    finally:
        gc.enable()


async def test_a_websocket_that_a_proxy_did_not_upgrade_gets_an_error(server):
    assert (await fetch(server, "/", Sec_WebSocket_Key="a" * 22 + "==")).status == 426


async def test_with_no_browser_there_is_no_page(clock):
    async with serving(clock, browser=False) as server:
        for target in ("/CODE", "/index.html"):
            answer = await fetch(server, target)
            assert (answer.status, b"cardgames join" in answer.body) == (426, True)
        assert (await fetch(server, "/health?deep")).body == b"ok\n"
        assert (await Bot.hello(server)).answer["seat"] == 1


@pytest.mark.parametrize(
    ("public", "origin", "let_in"),
    [
        ("https://example.org/cards", "https://example.org", True),
        ("wss://Example.org:8443", "https://example.org:8443", True),
        ("http://example.org", "http://example.org", True),
        ("https://example.org/cards", "http://example.org", False),
        ("https://example.org/cards", "https://example.org:8443", False),
        ("https://example.org/cards", "https://example.org.test", False),
        ("https://example.org/cards", "null", False),
        (None, "https://example.org", False),
    ],
)
async def test_behind_a_proxy_only_the_public_address_may_join(clock, public, origin, let_in):
    async with serving(clock, listening=ListeningSocket("127.0.0.1", 0, public=public)) as server:
        if let_in:
            assert (await Bot.hello(server, via={"origin": origin})).answer["seat"] == 1
        else:
            with pytest.raises(InvalidStatus, match="403"):
                await Bot.connect(server, origin=origin)
