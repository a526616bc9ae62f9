"""Running the command in this process."""

import contextlib
import io
import json
from typing import NamedTuple
from unittest.mock import patch

from cardgames.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments, typed=""):
    out, err = io.StringIO(), io.StringIO()
    with (
        patch("sys.argv", ["cardgames", *map(str, arguments)]),
        patch("sys.stdin", io.StringIO(typed)),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as exit_:
            return Result(exit_.code, out.getvalue(), err.getvalue())
    raise AssertionError("main returned")


def run_json(*arguments):
    result = run(*arguments, "--json")
    assert result.status == 0, result.err
    return json.loads(result.out)


def refusal(*arguments):
    """The one line that a bad command gets."""
    result = run(*arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1), result
    return result.err
