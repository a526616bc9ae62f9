"""A client of protocol 1, as a stranger would write it. It imports nothing from the project."""

import json
from collections import deque

from websockets.sync.client import connect

PATIENCE = 30
NOTICES = {
    *("joined", "left", "dropped", "returned", "ready", "bet", "rebought", "timed_out"),
    *("sat_out", "cut_card", "shuffled", "paused", "resumed"),
}


class Client:
    """`token` is the one from its last welcome, and `state` that of its last view."""

    notices = NOTICES

    def __init__(self, port):
        self.url = f"ws://127.0.0.1:{port}/"
        self.socket = self.token = self.state = None
        self._unread = deque()

    def send(self, message):
        """A hello opens a new connection."""
        if message["type"] == "hello":
            self.hang_up()
            self.socket = connect(self.url, proxy=None, max_queue=None, open_timeout=PATIENCE)
            self.socket.__enter__()
            self.state = None
        self.socket.send(json.dumps(message))

    def hang_up(self):
        if self.socket:
            self.socket.close()
        self.socket = None
        self._unread.clear()

    def hear(self, patience=PATIENCE):
        """The next message. Updates come one to a message, however the server batched them."""
        while not self._unread:
            self._receive(patience)
        return self._unread.popleft()

    def _receive(self, patience):
        self._take(json.loads(self.socket.recv(patience)))

    def _take(self, message):
        if message["type"] == "welcome":
            self.token = message["token"]
        if message["type"] != "updates":
            self._unread.append(message)
            return
        for update in message["updates"]:
            if self.state is None or self._is_news(update):
                self._unread.append(message | {"updates": [update]})
            self.state = update["view"]["state"]

    def _is_news(self, update):
        """A fresh ping may come at any time, and a later release may add kinds of notice."""
        if update["notice"]:
            return update["notice"]["kind"] in self.notices
        return bool(update["event"]) or "pings" not in update["view"]
