"""Every released flag is still offered, and takes the values that it took."""

import re
from unittest.mock import patch

import pytest

from tests.compatibility.released import json_of
from tests.support.cli import run

FLAGS = json_of("flags.json")
ARGUMENTS = {"join": ["127.0.0.1:1/CODE"]}
TEXTS = {
    **dict.fromkeys(["--cards", "--removed"], "AC 10D"),
    "--player": "TC 6H",
    "--dealer": "9S",
    "--moves": "hit stand",
    "--spread": "1-8",
}


def parsed(*arguments):
    """Have click read a command line, and stop short of running the command."""
    with patch("click.Context.invoke", return_value=None):
        return run(*arguments)


def values(flag, name):
    """Each way to give this flag: a range is tried at both ends."""
    if flag["type"] == "switch":
        return [[]]
    if flag["type"] == "path":
        return [["." if name == "--data" else __file__]]
    ends = [flag[end] for end in ("min", "max") if flag.get(end) is not None]
    return [[value] for value in flag.get("choices") or ends or [TEXTS.get(name, "5")]]


@pytest.mark.parametrize("command", FLAGS)
def test_a_commands_flags(command):
    words = command.split()[1:]
    offered = re.findall(r"--[\w-]+", run(*words, "--help").out)
    options = [flag for flag in FLAGS[command] if flag["names"]]
    for flag in FLAGS[command]:
        if flag["required"]:
            name = next(iter(flag["names"]), None)
            words += filter(None, [name, *ARGUMENTS.get(words[0], values(flag, name)[0])])
    # A flag may belong to one table alone.
    named = [flag["choices"] for flag in options if "--table" in flag["names"]]
    tables = [[], *(["--table", table] for choices in named for table in choices)]
    for flag in options:
        for name in flag["names"]:
            assert name in offered
            for value in values(flag, name):
                errors = (parsed(*words, *table, name, *value).err for table in tables)
                assert "" in errors, (name, value)


def test_the_rules_of_each_released_game():
    (game,) = [flag for flag in FLAGS["cardgames rules"] if not flag["names"]]
    assert {run("rules", name).status for name in game["choices"]} == {0}


@pytest.mark.parametrize(
    "flag", [{"names": ["--gone"]}, {"names": ["--first-to"], "max": 100}], ids=["name", "value"]
)
def test_a_loss_would_be_noticed(flag, monkeypatch):
    lost = {"type": "number", "required": False} | flag
    monkeypatch.setitem(FLAGS, "cardgames serve", [*FLAGS["cardgames serve"], lost])
    with pytest.raises(AssertionError, match=flag["names"][0]):
        test_a_commands_flags("cardgames serve")


@pytest.mark.parametrize("bad", [("--no-such-flag",), ("--speed", "warp"), ("--delay-ms", -1)])
def test_reading_a_command_line_is_enough_to_refuse_it(bad):
    assert parsed("snap", *bad).status == 2
