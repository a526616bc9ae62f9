"""The files of right answers, and ways to lay out cards for a test."""

import csv
from pathlib import Path
from random import Random

import pytest

from cardgames.engine.cards import parse_cards
from cardgames.engine.chance import shuffled_shoe
from cardgames.games.blackjack.rules.round import Shoe

DATA = Path(__file__).parent.parent / "data"


def rows(name, folder=DATA):
    with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def stacked(cards="", decks=1, seed=0):
    return shuffled_shoe(decks, Random(seed), parse_cards(cards))


def shoe(cards="", decks=1, seed=0):
    return Shoe(stacked(cards, decks, seed), Random(seed))


def rule_flags(row):
    """A row's rule columns as command-line flags."""
    flags = []
    for name, value in row.items():
        flag = name.replace("_", "-")
        if name in ("das", "resplit_aces", "surrender", "hole_card"):
            flags.append(f"--{flag}" if value == "1" else f"--no-{flag}")
        elif name in ("decks", "soft17", "pays", "max_hands") or value in ("any", "9-11", "10-11"):
            flags += [f"--{flag}", value]
    return flags


def others_rows(name):
    """Other people's tables, which are not kept in this repository."""
    folder = DATA.parents[2] / "shared" / "reference"
    if not (folder / f"{name}.csv").exists():
        pytest.skip(f"{name}.csv is not beside the checkout")
    return rows(name, folder)
