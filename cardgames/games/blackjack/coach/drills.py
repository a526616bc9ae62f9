"""What the drills ask."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from cardgames.engine.cards import NEW_DECK, Card
from cardgames.engine.chance import shuffled

from ..rules.events import Move
from ..rules.systems import System
from .advice import ACE, TEN, VALUES, CasinoRules, Spot, parse_values, spot_for
from .strategy import ROWS, Index, Indices

Cell = tuple[str, int]
"""A row of the chart, and an upcard."""
KINDS = {"all": "HSP", "hard": "H", "soft": "S", "pairs": "P"}
_DAYS_BY_STREAK = (0, 1, 2, 4, 8, 16, 32)
_ASKED = [row for row in ROWS if row not in ("H20", "H21", "S21")]


def days_until_due(streak: int) -> int:
    """Each right answer in a row doubles the wait; a wrong one brings the hand straight back."""
    return _DAYS_BY_STREAK[min(streak, len(_DAYS_BY_STREAK) - 1)]


def next_cell(kind: str, due: Sequence[Cell], recent: Sequence[Cell], chance: Random) -> Cell:
    """The first of `due` that was not just asked, or else any."""
    rows = [row for row in _ASKED if row[0] in KINDS[kind]]
    own = (cell for cell in due if cell[0] in rows and cell not in recent)
    return next(own, None) or (chance.choice(rows), chance.choice(VALUES))


def spot_in(table: CasinoRules, cell: Cell, chance: Random) -> Spot:
    row, upcard = cell
    if row[0] == "P":
        return spot_for(table, parse_values(row[1] * 2), upcard)
    total = int(row[1:])
    if row[0] == "S":
        return spot_for(table, (ACE, total - ACE), upcard)
    twos = [(low, total - low) for low in VALUES if low < total - low <= TEN]
    return spot_for(table, chance.choice(twos), upcard)


def cards_for(spot: Spot, chance: Random) -> tuple[Card, ...]:
    """The hand and then the upcard, no two alike."""
    deck = shuffled(NEW_DECK, chance)
    return tuple(
        deck.pop(next(n for n, card in enumerate(deck) if card.points == value))
        for value in (*spot.hand, spot.upcard)
    )


def playable(table: CasinoRules, indices: Indices) -> Indices:
    """Without those for a move that the house bars, as the published ones may be."""
    plays = {
        key: index
        for key, index in indices.plays.items()
        if key[0] in _ASKED and index.move in spot_in(table, key[:2], Random(0)).moves
    }
    return indices._replace(plays=plays)


def index_play(table: CasinoRules, indices: Indices, chance: Random) -> tuple[Spot, Index, int]:
    """A spot, its index, and a count near that."""
    key = chance.choice([None, *indices.plays])
    if key is None:
        hand = spot_in(table, next_cell("all", [], [], chance), chance).hand
        spot = Spot(table, hand, ACE, (Move.INSURE, Move.DECLINE))
        index = Index(indices.insurance, *spot.moves)
    else:
        spot, index = spot_in(table, key[:2], chance), indices.plays[key]
        if Move.SURRENDER not in index[1:]:  # Surrender would come first, and hide this index.
            spot = replace(spot, moves=tuple(m for m in spot.moves if m is not Move.SURRENDER))
    return spot, index, index.start + chance.choice((-2, -1, -1, 0, 0, 1))


def round_to_count(system: System, decks: int, chance: Random) -> tuple[int, tuple[Card, ...]]:
    """The running count somewhere in a shoe, and the cards that come next."""
    shoe, gone = shuffled([*NEW_DECK] * decks, chance), chance.randint(0, decks * 52 * 3 // 4)
    before = system.running((card.points for card in shoe[:gone]), decks)
    return before, tuple(shoe[gone : gone + chance.randint(4, 6)])


def conversion(decks: int, chance: Random) -> tuple[int, int]:
    """A running count, and the cards unseen: whole and half decks."""
    return chance.randint(-12, 16), 26 * chance.randint(1, 2 * max(2, decks))


def discards(decks: int, chance: Random) -> int:
    """How many cards are in the tray: from a few to nine tenths of the shoe."""
    return chance.randint(10, decks * 52 * 9 // 10)


def count_down(chance: Random) -> list[Card]:
    """A few cards are held back, since a whole deck always counts the same."""
    return shuffled(NEW_DECK, chance)[chance.randint(3, 6) :]
