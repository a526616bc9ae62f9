"""Lines in and lines out, with no cursor movement."""

import asyncio
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple, TypeVar

from cardgames.engine.errors import BadValue, CardGamesError
from cardgames.table.clock import Clock

T = TypeVar("T")
LONGEST_LINE = 300
QUIT_WORDS = ("q", "quit", "exit")


class EndOfInput(Exception):
    """There is nothing more to read, or the player has said to quit."""


class Line(NamedTuple):
    """`at` is when it was read, which is what times a snap."""

    text: str
    at: float

    @property
    def word(self) -> str:
        return self.text.lower()


def is_yes(answer: str) -> bool:
    if answer.lower() not in ("", "y", "yes", "n", "no"):
        raise BadValue("Type yes or no.")
    return not answer.lower().startswith("n")


def _end_on_crash(loop: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
    """asyncio would only log a timer that raised, and leave its table stuck."""
    loop.default_exception_handler(context)
    if "handle" in context:
        sys.exit(1)


class Console:
    """A thread reads, since no event loop can wait for standard input on every platform."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.is_live = bool(sys.stdin and sys.stdin.isatty())
        """Whether a person is typing. A script's lines all come at once, and wait their turn."""
        self._lines: asyncio.Queue[Line | None] = asyncio.Queue()
        self._wanted = threading.Semaphore(100)  # An endless pipe may not fill the memory.
        self._loop = asyncio.get_running_loop()
        self._loop.set_exception_handler(_end_on_crash)
        threading.Thread(target=self._read_lines, daemon=True).start()

    def say(self, *lines: str) -> None:
        for line in filter(None, lines):
            print(line, flush=True)

    async def read(self) -> Line:
        while line := await self._lines.get():
            self._wanted.release()
            if line.word in QUIT_WORDS:
                break
            if len(line.text) <= LONGEST_LINE:
                return line
            self.say(f"That line is too long: the limit is {LONGEST_LINE} characters.")
        raise EndOfInput

    async def ask(self, question: str, understand: Callable[[str], T]) -> T:
        """Ask until `understand` accepts the answer."""
        while True:
            self.say(question)
            try:
                return understand((await self.read()).text)
            except CardGamesError as error:
                self.say(str(error))

    async def choose(self, question: str, choices: Mapping[str, T]) -> T:
        """An answer is a choice's number, or the start of its name, or else of a word in it."""
        numbered = {str(number): name for number, name in enumerate(choices, 1)}

        def understand(answer: str) -> T:
            begun = [name for name in choices if name.lower().startswith(answer.lower())]
            begun += [name for name in choices if f" {answer.lower()}" in name.lower()]
            if not (answer in numbered or (answer and begun)):
                raise BadValue(f"Type a number from 1 to {len(choices)}, or q to quit.")
            return choices[numbered.get(answer) or begun[0]]

        listed = "\n".join(f"{number}. {name}" for number, name in numbered.items())
        return await self.ask(f"{question}\n{listed}", understand)

    def _read_lines(self) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            with suppress(OSError, ValueError, AttributeError):
                # The unbuffered file, which has no lock for this thread to hold at exit.
                stream = sys.stdin.buffer.raw  # type: ignore[union-attr]
                while self._wanted.acquire() and (data := stream.readline(4 * LONGEST_LINE + 2)):
                    text = data.decode(sys.stdin.encoding, "replace").strip("\ufeff \t\r\n")
                    self._loop.call_soon_threadsafe(
                        self._lines.put_nowait, Line(text, self.clock.now())
                    )
                    while data and not data.endswith(b"\n"):
                        data = stream.readline(4096)
            self._loop.call_soon_threadsafe(self._lines.put_nowait, None)
