"""The manual's commands and examples are run, and its links followed."""

import doctest
import os
import re
import shlex
import subprocess
from pathlib import Path

import click
import pytest

import cardgames
from cardgames import cli
from cardgames.games import GAMES
from cardgames.storage.settings import every_setting
from cardgames.table.options import singly
from tests.support.app import playing
from tests.support.cli import run
from tests.support.stress import confine
from tests.support.terminal import CARDGAMES

ROOT = Path(__file__).parent.parent
PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
}
MANUAL = "\n".join(PAGES.values())
# Whole commands, in a code block or in backticks. Those with placeholders are left out.
COMMANDS = sorted(
    command
    for command in {*re.findall(r"(?m)^cardgames .*|(?<=`)cardgames[^`]*(?=`)", MANUAL)}
    if not re.search(r"[\[\\]|[A-Z]{4}\b|^cardgames (join|rules|replay)$", command)
)
SESSIONS = re.findall(r"(?ms)^\$ (cardgames .*?)\n(.*?)(?=^\$ |^```)", MANUAL)


@pytest.mark.parametrize("command", COMMANDS)
async def test_a_command_runs(command, monkeypatch):
    """Servers listen on loopback, and nothing else is dialled, whatever the page says."""
    confine(monkeypatch)
    monkeypatch.setattr(
        "cardgames.cli.serve.serve_headless", lambda server: server.args[0].socket.close()
    )
    arguments = shlex.split(re.sub(r"--(cert|key) \S+", "", command))[1:]
    if arguments[:1] == ["plan"]:
        arguments += ["--rounds", "10000"]
    if "--plain" in arguments:
        result = subprocess.run([*CARDGAMES, *arguments], input="", capture_output=True, text=True)
        assert (result.returncode, result.stdout[-9:]) == (0, "Goodbye.\n")
    elif "needs a terminal" in (result := run(*arguments)).err:
        async with playing(*arguments) as game:
            assert "Quit" in game.footer or "Back" in game.footer
    else:
        assert (result.status, result.err) == (0, "")


@pytest.mark.parametrize(("command", "shown"), SESSIONS, ids=[command for command, _ in SESSIONS])
def test_a_command_prints_what_the_page_shows(command, shown):
    assert doctest.OutputChecker().check_output(
        shown, run(*shlex.split(command)[1:]).out, doctest.ELLIPSIS
    )


def test_the_python_examples():
    examples = "\n".join(re.findall(r"(?s)```pycon\n(.*?)```", MANUAL))
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, "docs", None, 0)
    )
    assert (result.failed, result.attempted > 5, len(COMMANDS) > 15, len(SESSIONS) > 2) == (
        0,
        True,
        True,
        True,
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), path
        headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(target, ""))
        assert not anchor or anchor in [
            re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings
        ]


def test_every_python_name_and_command_is_described():
    names = PAGES[ROOT / "docs" / "compatibility.md"]
    assert not [name for name in cardgames.__all__ if f"`{name}`" not in names]
    commands = cli.cardgames.list_commands(click.Context(cli.cardgames))
    assert not [name for name in commands if not re.search(f"`(cardgames )?{name}[` ]", MANUAL)]


def test_every_flag_is_described():
    context = click.Context(cli.cardgames)
    commands = [cli.cardgames.get_command(context, n) for n in cli.cardgames.list_commands(context)]
    flags = {
        flag
        for command in (cli.cardgames, *commands)
        for option in command.params
        for flag in (*option.opts, *option.secondary_opts)
        if flag.startswith("--")
    }
    assert len(flags) > 50
    assert not flags - set(re.findall(r"--[\w-]+", MANUAL))


def test_every_picture_is_shown():
    pictures = {picture.name for picture in ROOT.glob("docs/pictures/*")}
    assert pictures == set(re.findall(r"pictures/([^)]+)\)", MANUAL))


@pytest.mark.parametrize("option", singly(every_setting(GAMES)), ids=lambda option: option.setting)
def test_every_setting_is_described(option):
    """The keys under a heading are described once, as flags."""
    heading, _, key = option.setting.rpartition(".")
    settings = PAGES[ROOT / "docs" / "saved-data.md"]
    if heading:
        assert f"`[{heading}]`" in settings
        assert f"`--{key.replace('_', '-')}`" in PAGES[ROOT / "docs" / "commands.md"]
    else:
        assert f"`{key}`" in settings


def test_shell_completion():
    environment = os.environ | {
        "_CARDGAMES_COMPLETE": "bash_complete",
        "COMP_WORDS": "cardgames snap --speed re",
        "COMP_CWORD": "3",
    }
    assert (
        subprocess.run(CARDGAMES, env=environment, capture_output=True, text=True).stdout
        == "plain,relaxed\n"
    )
