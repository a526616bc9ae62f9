"""Each hint's reason is checked against the whole position, which the coach never sees."""

import re
from random import Random

import pytest

from cardgames.engine.cards import NEW_DECK, Card, Suit, codes
from cardgames.games.hearts import search
from cardgames.games.hearts.game import Hearts
from cardgames.games.hearts.rules import JACK, QUEEN, SEATS, Rules, height, start
from cardgames.table.turns import coach
from cardgames.table.turns.position import SHUFFLE, GameInPlay, TurnRecord
from tests.support.sweeps import first_unless_slow

TRY = "It tries for the moon"


def takers(position):
    """Every seat that can take the trick, with the cards that they really hold."""
    if position.trick.is_full:
        return {position.trick.taker}
    seat = position.to_move[0]
    return set().union(*(takers(position.play(seat, m)[0][1]) for m in position.view(seat).moves))


def truths(position, seat, move):
    """What may be said of the move, and whether it is so."""
    view, cards = position.view(seat), [*map(Card.parse, move.split("+"))]
    kept = {card.suit for card in view.hand if card not in cards}
    empty = {f"empties your {suit.name.title()}": suit not in kept for suit in Suit}
    if view.is_passing:
        return empty | {"sheds the Queen": QUEEN in cards, "played out best": True}
    card, after = cards[0], position.play(seat, move)[0][1]
    trick, could = after.trick.cards, takers(after)
    out = [c for s in SEATS if s != seat for c in position.hands[s - 1] if c.suit is card.suit]
    higher = [c for c in out if height(c) > height(card)]
    hoarders = {s for s in SEATS if view.points[s - 1]}
    has_points = any(c.suit is Suit.HEARTS or c is QUEEN for c in trick)
    loses = seat not in could
    return empty | {
        "is the only card": view.moves == (move,),
        "stops a moon": len(hoarders) == 1 and has_points and not hoarders & could,
        "sheds the Queen": card is QUEEN and loses,
        "takes the Jack": position.rules.jack and JACK in trick and could == {seat},
        "sheds a card that could catch": card.code in ("KS", "AS") and QUEEN in out and loses,
        "helps to draw out the Queen": trick == (card,) and QUEEN in higher,
        "ducks": loses and card.suit is trick[0].suit,
        "gives a point": loses and card.suit is Suit.HEARTS,
        "goes safely": loses and trick[0].suit not in kept,
        "takes a trick with no points": could == {seat} and len(trick) == 4 and not has_points,
        "takes the trick": could == {seat},
        "loses to anyone": bool(out) and higher == out,
        f"leaves {len(higher)} higher card": after.trick.taker == seat,
    }


@pytest.mark.parametrize("jack", first_unless_slow([True, False]))
def test_every_reason_is_true_and_no_moon_is_dropped_in_silence(jack, monkeypatch):
    monkeypatch.setattr(search, "DEALS", 20)
    monkeypatch.setattr(search, "DEALS_FOR_PASS", 10)
    searched, real = {}, search.search  # A hint repeats the searches of its seat's last turn.
    monkeypatch.setattr(
        search, "search", lambda s, c: searched.get(s) or searched.setdefault(s, real(s, c))
    )
    chance, hearts, said = Random(jack), Hearts(), set()
    for _ in range(4):
        deck = codes(chance.sample(NEW_DECK, 52))
        game = GameInPlay(start, TurnRecord(Rules(1, "left", jack), 4, [(SHUFFLE, deck)]))
        last = dict.fromkeys(SEATS, "")
        while game.position.to_move:
            seat, position = game.position.to_move[0], game.position
            earlier = [game.seen_by(seat, at) for at in [*game.choices_of(seat)][-1:]]
            (advice,) = coach.hint(hearts, game.seen_by(seat), *earlier)
            move, points = advice.costs[0].move, position.view(seat).points
            is_open = points[seat - 1] == sum(points)
            if advice.reason.startswith(TRY):
                assert is_open
                assert re.search(r"about (10|[1-9])0%\.$", advice.reason)
                said.add(TRY)
            else:
                dropped, does = re.fullmatch(r"(?:It|(.*): this) (.*)\.", advice.reason).groups()
                why = "The moon is no longer worth a try" if is_open else "The moon is lost"
                assert dropped == (why if last[seat].startswith(TRY) else None)
                claims = truths(position, seat, move)
                (claim,) = (claim for claim in claims if does.startswith(claim))
                assert claims[claim], advice.reason
                said |= {claim, dropped and "dropped"}
            last[seat] = advice.reason
            game.play(seat, move)
    assert said >= {TRY, "dropped", "ducks", "sheds the Queen", "helps to draw out the Queen"}
