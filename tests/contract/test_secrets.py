"""No secret may change a byte that a seat is sent.

Each game declares what a seat may know, in `known_to`. Two games are played that differ only in
cards outside that. For as long as the seat knows the same in both, it must be sent the same.
"""

import re
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from random import Random

import pytest
from msgspec.structs import replace as replace_struct

from cardgames.engine.cards import NEW_DECK, Card
from cardgames.engine.errors import IllegalMove
from cardgames.games.crazy_eights.game import CrazyEights
from cardgames.games.crazy_eights.rules import Event, Position
from cardgames.table.deals import Deals
from cardgames.table.messages import encode
from tests.contract.test_tables import SHARED
from tests.support.random_play import RandomTable

TRIES = 24


class Overheard(RandomTable):
    """`sent` has each batch as bytes, with what `seat` might know when it came."""

    def __init__(self, at, seed, deck, seat):
        self.sent, self.seat = [], seat
        super().__init__(*at, seed, Deals(seed, deck))

    def hear(self, seat, updates):
        super().hear(seat, updates)
        if seat == self.seat:
            frames = [*map(self.game.formats.update.write, updates)]
            frames.append(encode(self.scene(seat, updates)))
            self.sent.append((self.table.known_to(seat), frames))


def cards_in(known):
    if is_dataclass(known):
        known = [getattr(known, field.name) for field in fields(known)]
    if isinstance(known, tuple | list | set | frozenset):
        return {card for part in known for card in cards_in(part)}
    return {known} if isinstance(known, Card) else set()


def swaps_among(secrets, chance, keep_suits):
    """Swapped within their suits, hidden cards are likelier to leave the same moves legal."""
    swaps = {}
    for suits in "CDHS" if keep_suits else ["CDHS"]:
        codes = [card.code for card in secrets if card.suit in suits]
        swaps |= zip(codes, chance.sample(codes, len(codes)), strict=True)
    return lambda text: re.sub(r"\w\w", lambda code: swaps.get(code[0], code[0]), text)


def explained(seat, frames, twin_frames):
    one, other = (b" ".join(each).decode() for each in (frames, twin_frames))
    at = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
    around = slice(max(0, at - 80), at + 40)
    return (
        f"A secret has leaked to seat {seat}, or `known_to` leaves out something that it may know."
        f"\nOne game sent:  {one[around]}\nThe other sent: {other[around]}"
    )


def compare_twins(at, seed):
    """Return the number of batches that were compared."""
    chance = Random(seed)
    deck, seat = chance.sample(NEW_DECK, 52), chance.choice([None, 1, 1, 2])
    first = Overheard(at, seed, deck, seat)
    for _ in zip(range(seed * 2), first.steps(), strict=False):
        pass
    known = cards_in([known for known, _ in first.sent])
    swap = swaps_among([card for card in deck if card not in known], chance, seed % 2)
    second = Overheard(at, seed, [Card.parse(swap(card.code)) for card in deck], seat)
    with suppress(IllegalMove):
        for mover, request in first.requests:
            second.send(mover, request and replace_struct(request, move=swap(request.move)))
    compared = 0
    for (known, frames), (twin_knows, twin_frames) in zip(first.sent, second.sent, strict=False):
        if known != twin_knows:
            break
        assert frames == twin_frames, explained(seat, frames, twin_frames)
        compared += bool(known)
    return compared


@pytest.mark.parametrize("name", SHARED)
def test_a_seat_that_knows_the_same_is_sent_the_same(name):
    compared = [compare_twins(SHARED[name], seed) for seed in range(TRIES)]
    assert sum(batches >= 2 for batches in compared) >= TRIES // 4


@pytest.fixture
def positions(monkeypatch):
    """Each whole position that is viewed, as a careless game might keep them."""
    viewed, view = [], Position.view
    monkeypatch.setattr(Position, "view", lambda at, seat: viewed.append(at) or view(at, seat))
    return viewed


def leak_in_a_view(monkeypatch, positions):
    view = Position.view

    def leaky(position, seat):
        return replace(view(position, seat), points=sum(c.rank for c in position.hands[-1]))

    monkeypatch.setattr(Position, "view", leaky)


def leak_in_an_event(monkeypatch, positions):
    monkeypatch.setattr(Event, "seen_by", lambda event, seat: event)


def leak_in_a_sentence(monkeypatch, positions):
    def leaky(game, event, reader):
        return f"The next card is one of the {positions[-1].stock[0].suit.name}."

    monkeypatch.setattr(CrazyEights, "sentence", leaky)


def leak_in_a_scene(monkeypatch, positions):
    lay_out = CrazyEights.lay_out

    def leaky(game, scene, reader, events):
        lay_out(scene, reader, events)
        scene.places[0].cards = positions[-1].stock[:1]

    monkeypatch.setattr(CrazyEights, "lay_out", leaky)


@pytest.mark.parametrize(
    "plant", [leak_in_a_view, leak_in_an_event, leak_in_a_sentence, leak_in_a_scene]
)
def test_a_planted_leak_is_caught(plant, monkeypatch, positions):
    plant(monkeypatch, positions)
    with pytest.raises(AssertionError, match="A secret has leaked"):
        test_a_seat_that_knows_the_same_is_sent_the_same("crazy-eights-2")
