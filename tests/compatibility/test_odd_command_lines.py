"""Odd command lines: what is meant works, and a flag that a table has no use for is refused."""

import shlex

import pytest

from tests.support.cli import refusal, run

_LONG_FORMS = {
    "serve": "serve --headless --host 127.0.0.1 --port 0",
    "replay": "replay --cards 'AC TD KH 9S'",
}


def each(command, *endings):
    return [f"{command} {ending}" for ending in endings]


ACCEPTED = [
    *each("serve", "--coach", "--seats 1", "--seats 02", "--decks 6", "--bankroll 500"),
    *each("serve --table casino", "--coach", "--seats 1"),
    *each("serve --table snap", "--seats 2", "--turn-seconds 5", "--delay-ms 5"),
    *each("replay", "--stick 18", "--bet 5"),
    *each("rules", "snap --first-to 3", "snap --table snap", "--first-to 3 hearts"),
    *each("rules blackjack", "--table showdown", "--pays 6:5", "--preset european"),
    *each("rules", "' SNAP '", "BlackJack --TABLE ' Casino'"),
    *each("blackjack", "--coach ' OFF'", "--table classic --count shown", "--yardstick HI-LO"),
    *each("blackjack", "--double ANY", "--decks 2 --cards 'AC AC'"),
    *each("snap --delay-ms", "05", "+5", "' 5 '", "1_0", "５", "-0"),
    *each("snap", f"--seed {2**64}", "--SPEED=fast", "--speed fast --speed easy"),
    *each("snap", "--speed fast --reaction-ms 5", "--bell --no-bell", "--drill --cards ''"),
    "snap --drill --sandwiches --first-to 3 --head-start-ms 9",
]
UNUSED = [
    *each("serve", "--head-start-ms 0", "--table snap --coach", "--table showdown --coach"),
    *each("replay", "--seats 3", "--bet 5 --seats 3", "--no-das --stick 17"),
    *each("rules", "snap --decks 2", "blackjack --sandwiches", "hearts --preset european"),
]
REFUSED = [
    *each("rules snap", "--table classic"),
    *each("serve", "--sandwiches", "--first-to 3", "--first-to 0", "--head-start-ms 5"),
    *each("serve", "--seats 0", "--seats 99", "--no-coach", "--table showdown --decks 6"),
    *each("serve --table snap", "--seats 7", "--bankroll 500", "--das"),
    *each("serve --table snap", "--turn-seconds 0", "--delay-ms x"),
    *each("replay", "--seats 0", "--seats x", "--stick 30", "--table classic --bet 5"),
    *each("replay --table casino", "--seats 99", "--stick 30", "--stick x"),
    *each("rules snap", "--decks 9", "--preset nope"),
    *each("rules blackjack", "--first-to 0", "--table classic --decks 2", "--table snap"),
    *each("blackjack", "--stick 17", "--seats 2", "--table showdown", "--coach off --plain"),
    *each("blackjack", "--table classic --bet 5", "--bet 50 --bankroll 5", "--cards 'AC AC'"),
    *each("snap --delay-ms", "1e3", "0x5", "''"),
    *each("snap --seed", "x", "-1", "''", 2**64 + 1),
    *each("snap --drill", "--two-players", "--speed normal", "--reaction-ms 0", "--cards AC"),
    *each("snap", "--table snap", "--mode drill", "--first-to 0"),
]


@pytest.fixture(autouse=True)
def stop_short_of_play(monkeypatch):
    monkeypatch.setattr("cardgames.cli.play.open_table", lambda *_: None)
    monkeypatch.setattr(
        "cardgames.cli.serve.serve_headless", lambda server: server.args[0].socket.close()
    )


def arguments(line):
    command, rest = line.split(maxsplit=1)
    return shlex.split(f"{_LONG_FORMS.get(command, command)} {rest}")


@pytest.mark.parametrize("line", ACCEPTED)
def test_what_is_meant_works(line):
    result = run(*arguments(line))
    assert (result.status, result.err) == (0, "")


@pytest.mark.parametrize("line", REFUSED)
def test_a_mistake_gets_one_line(line):
    assert refusal(*arguments(line)).startswith("cardgames: ")


@pytest.mark.parametrize("line", UNUSED)
def test_a_flag_that_the_table_has_no_use_for_is_refused(line):
    assert " table: it is for " in refusal(*arguments(line))
