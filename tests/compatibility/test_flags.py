"""Every released flag is still offered, and takes the values that it took."""

import re
from unittest.mock import patch

import pytest

from tests.compatibility.released import json_of
from tests.support.cli import run

RELEASES = {"1.0.0": json_of("flags.json"), "1.1.0": json_of("1.1.0/flags.json")}
ARGUMENTS = {"join": ["127.0.0.1:1/CODE"]}
TEXTS = {
    **dict.fromkeys(["--cards", "--removed"], "AC 10D"),
    "--player": "TC 6H",
    "--dealer": "9S",
    "--moves": "hit stand",
    "--spread": "1-8",
    "--ramp": "1,2,4,6,8",
    "--trusted-proxy": "127.0.0.1",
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


@pytest.mark.parametrize(
    ("release", "command"), [(release, name) for release in RELEASES for name in RELEASES[release]]
)
def test_a_commands_flags(release, command):
    words, flags = command.split()[1:], RELEASES[release][command]
    offered = re.findall(r"--[\w-]+", run(*words, "--help").out)
    options = [flag for flag in flags if flag["names"]]
    for flag in flags:
        if flag["required"]:
            name = next(iter(flag["names"]), None)
            words += filter(None, [name, *ARGUMENTS.get(words[0], values(flag, name)[0])])
    # A flag may belong to one table alone.
    named = [flag["choices"] for flag in options if "--table" in flag["names"]]
    tables = [[], *(["--table", table] for choices in named for table in choices)]
    for flag in options:
        for name in flag["names"]:
            assert name in offered or name == "--fast"  # Every run is fast, so help omits it.
            for value in values(flag, name):
                errors = (parsed(*words, *table, name, *value).err for table in tables)
                assert "" in errors, (name, value)


@pytest.mark.parametrize("release", RELEASES)
def test_the_rules_of_each_released_game(release):
    (game,) = [flag for flag in RELEASES[release]["cardgames rules"] if not flag["names"]]
    assert {run("rules", name).status for name in game["choices"]} == {0}


@pytest.mark.parametrize(
    "flag", [{"names": ["--gone"]}, {"names": ["--first-to"], "max": 100}], ids=["name", "value"]
)
def test_a_loss_would_be_noticed(flag, monkeypatch):
    lost = {"type": "number", "required": False} | flag
    flags = RELEASES["1.0.0"]
    monkeypatch.setitem(flags, "cardgames serve", [*flags["cardgames serve"], lost])
    with pytest.raises(AssertionError, match=flag["names"][0]):
        test_a_commands_flags("1.0.0", "cardgames serve")


@pytest.mark.parametrize("bad", [("--no-such-flag",), ("--speed", "warp"), ("--delay-ms", -1)])
def test_reading_a_command_line_is_enough_to_refuse_it(bad):
    assert parsed("snap", *bad).status == 2
