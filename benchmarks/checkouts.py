"""Measuring this checkout against another, such as the last release."""

import argparse
from pathlib import Path

HERE = Path(__file__).resolve().parent.parent


def add_against(parser: argparse.ArgumentParser) -> None:
    about = "take the baseline from another checkout, in alternation with this one"
    parser.add_argument("--against", type=_checkout, metavar="DIR", help=about)


def _checkout(typed: str) -> Path:
    """With a part missing, Python would fall back on this checkout's and measure it twice."""
    folder = Path(typed).expanduser().resolve()
    for package in ("cardgames", "benchmarks"):
        if not (folder / package / "__init__.py").is_file():
            raise argparse.ArgumentTypeError(f"{folder} is no checkout: it lacks {package}/")
    return folder
