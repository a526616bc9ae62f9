"""Plain mode takes the same lines, and tells the play in the same sentences."""

import re
import shlex

import pytest

from tests.compatibility.released import running, text_of

GAMES = [game.splitlines() for game in text_of("plain.txt").split("\n\n")]


def timeless(sentence):
    return re.sub(r"[\d,]+ ms", "N ms", sentence.strip())


def read_up_to(sentence, output):
    passed = []
    for line in output:
        if timeless(line) == timeless(sentence):
            return
        passed.append(line)
    pytest.fail(f"{sentence!r} was not among {passed}")


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game[0][2:40])
def test_a_scripted_game(game):
    with running(*shlex.split(game[0][2:])) as process:
        for line in game[1:]:
            if line.startswith(">"):
                print(line[2:], file=process.stdin)
            elif line.startswith("="):
                read_up_to(line[2:], process.stdout)
        assert process.wait() == 0
