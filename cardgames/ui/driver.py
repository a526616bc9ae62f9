"""Textual's terminal driver for this platform, reading keys our way."""

import os
import select
import sys
import time

from textual import constants

if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver
    from textual.message import Message

    from cardgames.ui.keys import FloodGate

    class TerminalDriver(WindowsDriver):
        """The console gives text, not bytes, so only floods need care."""

        def start_application_mode(self) -> None:
            self._gate = FloodGate()
            super().start_application_mode()

        def process_message(self, message: Message) -> None:
            for admitted in self._gate.admit([message], time.perf_counter()):
                super().process_message(admitted)

else:
    from textual.drivers.linux_driver import LinuxDriver

    from cardgames.ui.key_reader import KeyReader

    _ALSO_REPORT_ALTERNATE_KEYS = "\x1b[=4;2u"
    _WRITER_SECONDS = 0.0002

    class TerminalDriver(LinuxDriver):
        def start_application_mode(self) -> None:
            super().start_application_mode()  # type: ignore[no-untyped-call]
            if not constants.DISABLE_KITTY_KEY:
                self.write(_ALSO_REPORT_ALTERNATE_KEYS)

        def flush(self) -> None:
            """Stand aside for the thread that writes, or a frame waits for the work after it."""
            time.sleep(_WRITER_SECONDS)

        def run_input_thread(self) -> None:
            reader = KeyReader()
            while not self.exit_event.is_set():
                if select.select([self.fileno], [], [], 0.1)[0]:
                    for message in reader.feed(os.read(self.fileno, 4096), time.monotonic()):
                        self.process_message(message)
                for message in reader.overdue():
                    self.process_message(message)
