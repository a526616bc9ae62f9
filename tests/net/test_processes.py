"""The server, its clients and the example bot as separate processes."""

import asyncio
import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardgames.net.address import parse_address
from tests.support.net import CARDS, PATIENCE, Bot
from tests.support.rooms import Friend, room_of
from tests.support.terminal import CARDGAMES, Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
SERVE = [*CARDGAMES, "serve", "--port", "0", "--delay-ms", "0", "--cards", CARDS]
BOT = Path(__file__).parents[2] / "examples" / "bot.py"


def test_a_server_and_two_clients_in_terminals():
    with Terminal(SERVE) as dealer:
        address = dealer.wait_for(r"cardgames join (\S+/\w{6})")[1]
        join = [*CARDGAMES, "join", address.lower(), "--name"]
        with Terminal([*join, "Ana"]) as ana:
            ana.wait_for("Waiting for players")
            with Terminal([*join, "[/Bo"]) as killed:
                killed.wait_for("Ana's turn")
            ana.wait_for("Bo is away")
            ana.press("h")
            ana.wait_for(r"You draw the 2 of Hearts")
            dealer.wait_for("Ana draws the 2 of Hearts")
            assert b"9 of Hearts" not in dealer.output
            ana.press("s")
            with Terminal([*join, "[/Bo"]) as bo:
                bo.wait_for("Your turn")
                bo.press("s")
                for terminal in (ana, dealer):
                    terminal.wait_for("Dealer wins with 20")
            dealer.process.terminate()
            ana.wait_for("The host has closed the table")
            assert dealer.wait_for_exit() == 0


def test_two_example_bots_play_at_a_headless_server_which_stops_cleanly():
    with subprocess.Popen([*SERVE, "--headless"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"cardgames join (\S+)", server.stdout.readline())[1]
            command = [sys.executable, BOT, address, "5"]
            bots = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
            results = [bot.communicate(timeout=60)[0].split() for bot in bots]
        finally:
            server.terminate()
        log = server.communicate(timeout=30)[0]
    assert [len(result) for result in results] == [5, 5]
    assert {*results[0], *results[1]} <= {"win", "lose", "bust"}
    assert "Bot 2 sits down." in log
    assert (server.returncode, log.endswith("The server has stopped.\n")) == (0, True)


@asynccontextmanager
async def example_bot(server, rounds):
    address, pipe = f"{server.listening.own_address.server}/CODE", subprocess.PIPE
    bot = await asyncio.create_subprocess_exec(
        sys.executable, BOT, address, str(rounds), stdout=pipe, stderr=pipe
    )
    try:
        async with asyncio.timeout(PATIENCE):
            yield bot
    finally:
        with suppress(ProcessLookupError):
            bot.kill()
        await bot.wait()


async def test_the_example_bot_follows_the_room_into_the_line_and_back_to_a_seat(clock):
    async with room_of(clock, "casino") as server:
        ana = await Friend.join(server, "Ana")
        async with example_bot(server, rounds=1) as bot:
            while await ana.seats() != {"Ana": 1, "Bot": 2}:
                await ana.receive()
            assert await ana.ask("say", text="Hello") is None
            assert await ana.ask("next", table="casino", options={"seats": 1}) is None
            assert await ana.seats() == {"Ana": 1, "Bot": "line"}
            assert await ana.move("bet", amount=10_00) is None
            while ana.room["phase"] == "playing":
                await ana.move("decline" if "decline" in ana.view["round"]["moves"] else "stand")
            assert await ana.ask("stand") is None
            results, errors = await bot.communicate()
            await ana.sync()
    assert (bot.returncode, errors, len(results.split())) == (0, b"", 1)
    ends = [u["view"] for u in ana.updates if u["event"] and u["event"]["kind"] == "over"]
    assert [view["players"][0]["name"] for view in ends] == ["Ana", "Bot"]


async def test_the_example_bot_gives_up_its_seat_at_a_game_that_it_does_not_know(clock):
    async with room_of(clock, "casino") as server:
        ana = await Friend.join(server, "Ana")
        async with example_bot(server, rounds=1) as bot:
            while "Bot" not in await ana.seats():
                await ana.receive()
            assert await ana.ask("next", table="hearts") is None
            assert b"only Blackjack" in (await bot.communicate())[1]
            assert await ana.seats() == {"Ana": 1}


@contextmanager
def headless(*flags, **streams):
    with subprocess.Popen([*SERVE, "--headless", "--code", "CODE", *flags], **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def server_in(text):
    address = parse_address(re.search(r"cardgames join (\S+)", text)[1])
    return SimpleNamespace(listening=SimpleNamespace(own_address=address))


def fill(pipe):
    os.set_blocking(pipe, False)
    with suppress(BlockingIOError):
        while True:
            os.write(pipe, b".")
    os.set_blocking(pipe, True)


async def test_play_goes_on_and_stops_cleanly_when_nobody_reads_the_log():
    reading, writing = os.pipe()
    with (
        os.fdopen(reading) as log,
        os.fdopen(writing),
        headless(stdout=writing, stderr=writing) as process,
    ):
        server = server_in(log.readline())
        fill(writing)
        ana, _ = await Bot.hello(server), await Bot.hello(server)
        assert await ana.move("hit") is None
        process.terminate()
        assert (await ana.next("goodbye"))["cause"] == "closed"
        assert process.wait(30) == 0


def stop_files_growing(process):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs prlimit")
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, 0))


async def test_a_headless_server_that_cannot_save_says_so_and_fails(tmp_path):
    with headless("--data", tmp_path, stdout=subprocess.PIPE, text=True) as process:
        ana = await Bot.hello(server_in(process.stdout.readline()))
        stop_files_growing(process)
        assert await ana.move("ready") is None
        process.terminate()
        assert "could not save" in (await ana.next("goodbye"))["reason"]
        assert "is lost at table CODE. Not saving" in process.communicate(timeout=30)[0]
        assert process.returncode == 1


@pytest.mark.parametrize("flags", [[], ["--open"]])
async def test_a_dealers_view_that_cannot_save_says_so_and_fails(tmp_path, flags):
    with Terminal([*SERVE, "--code", "CODE", "--data", str(tmp_path / "data"), *flags]) as dealer:
        ana = await Bot.hello(server_in(dealer.wait_for(r"cardgames join \S+/CODE")[0]))
        stop_files_growing(dealer.process)
        assert await ana.move("ready") is None
        dealer.process.terminate()
        assert dealer.wait_for_exit() == 1
        assert "could not save" in (await ana.next("goodbye"))["reason"]
        assert b"is lost at table CODE" in dealer.output


@pytest.mark.parametrize("flags", [["--headless"], ["--open"]])
def test_the_other_addresses_are_shown_with_the_code(flags):
    with_another = """if True:
        from cardgames.cli import main
        from cardgames.net.address import Address
        from cardgames.net.server import listening
        bind = listening.ListeningSocket.__init__
        def bind_with_another(self, *given):
            bind(self, *given)
            self.other_addresses = [Address("192.0.2.7", 9000)]
        listening.ListeningSocket.__init__ = bind_with_another
        main()
    """
    serve = [sys.executable, "-c", with_another, "serve", "--port", "0", "--code", "CODE", *flags]
    with Terminal(serve) as dealer:
        assert dealer.wait_for(r"Or.* cardgames join (\S+/CODE)")[1] == "192.0.2.7:9000/CODE"


def test_a_stop_signal_that_lands_on_another_thread_wakes_an_idle_server():
    script = """if True:
        import signal, sys, threading
        from cardgames.cli import main
        def stop():
            sys.stdin.readline()
            signal.pthread_kill(threading.get_ident(), signal.SIGTERM)
        threading.Thread(target=stop).start()
        main()
    """
    command = [sys.executable, "-c", script, "serve", "--headless", "--port", "0"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()
            assert server.communicate(b"\n", timeout=10)[0].endswith(b"The server has stopped.\n")
        finally:
            server.kill()
