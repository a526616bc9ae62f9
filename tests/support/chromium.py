"""Where the system's Chromium is, and how to start it so that it calls nobody."""

import os
import shutil
import sys

_NAMES = (
    "chromium-headless-shell",  # It opens a page in a third of the time.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
HOME_NETWORK = "cards.test"
"""A name for loopback that a browser trusts no more than a home network's address."""
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-software-rasterizer",  # Standing in for a GPU takes longer than the test.
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
HOW_TO_GET_ONE = (
    "No browser: install Chromium (on Debian, apt install chromium-headless-shell), "
    "or set CARDGAMES_BROWSER to the path of a Chromium or Chrome."
)


def find_chromium():
    chosen = os.environ.get("CARDGAMES_BROWSER")
    return next(filter(None, map(shutil.which, [chosen] if chosen else _NAMES)), None)


if __name__ == "__main__":
    sys.exit(not find_chromium())
