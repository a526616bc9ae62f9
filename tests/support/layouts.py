"""Layouts to test with, and a solver too simple to be wrong."""

import csv
from dataclasses import replace
from random import Random

from cardgames.engine.cards import NEW_DECK, SUITS, parse_cards
from cardgames.engine.chance import below, shuffled
from cardgames.games.solitaire.rules import Layout, freecell, klondike
from tests.support.data import DATA


def rows(name):
    with (DATA / name).open() as file:
        return list(csv.DictReader(file))


def dealt(row):
    cards = parse_cards(row["cards"])
    return klondike(cards, int(row["draw"])) if row["draw"] else freecell(cards)


def homes(*heights):
    return tuple(
        tuple(card for card in NEW_DECK if card.suit is suit and card.rank <= height)
        for suit, height in zip(SUITS, heights, strict=True)
    )


def laid_out(columns, stock="", waste="", cells=None, home=(0, 0, 0, 0), **more):
    """Columns are parted by `|`, and a `/` follows the face-down cards. Cells make it FreeCell."""
    parts = [column.rpartition("/") for column in columns.split("|")]
    held = [(card,) for card in parse_cards(cells or "")]
    return Layout(
        tuple(parse_cards(f"{down} {up}") for down, _, up in parts),
        tuple(len(parse_cards(down)) for down, _, _ in parts),
        homes(*home),
        () if cells is None else (*held, *[()] * (4 - len(held))),
        parse_cards(stock),
        parse_cards(waste),
        **more,
    )


def late_game(seed, draw, lowest=8):
    """A small position, with few columns so that it is often lost. A draw of 0 is FreeCell."""
    chance = Random(seed)
    foundations = homes(*(lowest + below(3, chance) for _ in SUITS))
    cards = shuffled([c for c in NEW_DECK if not any(c in pile for pile in foundations)], chance)
    count, aside = 2 + below(2, chance), (below(len(cards) // 2, chance) if draw else 4)
    columns = tuple(tuple(cards[aside + n :: count]) for n in range(count))
    if draw:
        hidden = tuple(len(column) - 1 for column in columns)
        layout = Layout(columns, hidden, foundations, stock=tuple(cards[:aside]), draw=draw)
    else:
        layout = Layout(columns, (0,) * count, foundations, tuple((c,) for c in cards[:4]))
    for _ in range(below(8, chance)):
        if moves := layout.legal_moves():
            layout = layout.play(moves[below(len(moves), chance)])
    return layout


def can_be_won(layout):
    """Try every legal move."""
    seen, untried = set(), [layout]
    while untried:
        now = untried.pop()
        if now.is_won:
            return True
        for move in sorted(now.legal_moves(), key=lambda move: move.endswith("F")):
            after = now.play(move)
            key = replace(after, cells=frozenset(after.cells), stock_seen=True)
            if key not in seen:
                seen.add(key)
                untried.append(after)
    return False


def after(layout, moves):
    for move in moves:
        layout = layout.play(move)
    return layout
