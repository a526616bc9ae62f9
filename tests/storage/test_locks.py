"""Another program holds a write transaction on the history."""

import subprocess
import sys

from tests.support.cli import run_json
from tests.support.home import WIN, Window, history_locked, new_user, newest_unfinished

CASINO = [sys.executable, "-m", "cardgames", "blackjack", "--plain", "--table", "casino"]
CASINO += ["--cards", WIN, "--delay-ms", "0"]
_NO_LAST_WAIT = "import cardgames.storage.history as history; history.PATIENCE_SECONDS = 0"
IMPATIENT = [sys.executable, "-c", f"{_NO_LAST_WAIT}; from cardgames.cli import main; main()"]


def test_play_goes_on_without_waiting_and_is_saved_afterwards():
    Window.casino(WIN).ask(10, "stand").die()
    with history_locked():
        window = Window.casino(f"{WIN} {WIN}", player="Kim").ask(10, "stand", 10, "stand")
        assert (window.chips, window.user.warning[:14]) == (1020, "Not saving yet")
        assert window.user.history.read("PRAGMA busy_timeout") == [(0,)]
        assert run_json("stats")["bankroll"] == 1010
    window.user.history.catch_up()
    assert (run_json("stats", "--player", "Kim")["bankroll"], window.user.warning) == (1020, "")


def test_a_round_that_is_not_saved_yet_cannot_be_played_again():
    Window.casino(WIN).ask(10).die()
    with history_locked():
        window = Window.casino().ask("stand")
        window.client._table.saver.close()
        assert (newest_unfinished(window.user), newest_unfinished(new_user())) == (None, None)


def test_quitting_under_a_lock_says_what_was_not_saved():
    Window.casino(WIN).ask(10, "stand").die()
    with history_locked():
        result = subprocess.run(
            IMPATIENT + CASINO[3:], input="10\ns\nq\n", capture_output=True, text=True
        )
    assert (result.returncode, result.stdout.count("Not saving yet")) == (1, 1)
    assert "Could not save 1 finished game" in result.stderr


def test_plain_mode_saves_by_itself_and_says_so():
    Window.casino(WIN).ask(10, "stand").die()
    with subprocess.Popen(CASINO, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as app:
        with history_locked():
            print("10\ns", file=app.stdin, flush=True)
            assert any("You win" in line for line in app.stdout)
        assert "Saving again.\n" in app.stdout
        assert run_json("stats")["practice_games"] == 1
        app.communicate("q\n")
    assert app.returncode == 0
