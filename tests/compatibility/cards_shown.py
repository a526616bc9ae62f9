"""What a game shows, apart from its wording. Release 1.2.0's files were described with this.

Those descriptions never change, so nor may the form of what these functions return.
"""

import hashlib
import json

from cardgames.table.messages import Request

_CARDS_AHEAD = 12
_MOST_STEPS = 1000


def cards_in(game, update, seat):
    """Each place of the scene, with its count and the cards that are face up."""
    return " | ".join(
        " ".join([f"{place.name} ({place.count})", *(card.code for card in place.cards if card)])
        for place in game.scene([update], (seat,)).places
    )


def on_the_wire(game, update):
    """By the protocol's names, which are promised."""
    sent = json.loads(game.formats.update.write(update))
    del sent["view"]["state"]
    return sent


def leaves(value, path=""):
    """Each value with its path. The items of a list share one, and follow their number."""
    if isinstance(value, dict):
        for name in sorted(value):
            yield from leaves(value[name], f"{path}.{name}".lstrip("."))
    elif isinstance(value, list):
        yield path, len(value)
        for item in value:
            yield from leaves(item, path)
    else:
        yield path, value


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:6]


def digests(game, update, seat, fields):
    """Of the scene's cards, and of the update's values. Only `fields` count: more may be added."""
    values = [leaf for leaf in leaves(on_the_wire(game, update)) if leaf[0] in fields]
    return f"{digest(cards_in(game, update, seat))} {digest(values)}"


def at_the_table(view):
    """The rules, the cards and each player's figures, from a view as it is sent."""
    kept = ("seat", "name", "chips", "bet", "wins", "losses", "ties")
    parts = ("rules", "game", "round", "cards_left", "to_move", "scores")
    players = [{name: player[name] for name in kept} for player in view["players"]]
    return {name: view[name] for name in parts if name in view} | {"players": players}


def cards_to_come(game, window):
    """Play on, and return the cards that were face down: by seat, in alphabetical order.

    It stops when the hand or round ends, or after a few cards of a slap game.
    """
    start = len(window.updates)
    for _ in range(_MOST_STEPS):
        sent = (on_the_wire(game, update) for update in window.updates[start:])
        events = [each["event"] for each in sent if each["event"]]
        kinds = [event["kind"] for event in events]
        if {"over", "scored", "went_out", "won"} & {*kinds} or kinds.count("placed") > _CARDS_AHEAD:
            return _by_seat(events)
        _move(game, window)
    raise AssertionError("The game does not go on.")


def _move(game, window):
    scene = game.scene(window.updates[-1:], window.client.seats)
    is_match = bool(scene.race and scene.race.winnable)
    if scene.race:
        window.client.send(1, Request("shown", scene.state, card=scene.race.card))
    moves = {
        action.choices[0].move if action.choices else action.move: action.seats[0]
        for action in scene.actions
        if action.enabled and action.timed == is_match
    }
    wanted = sorted(moves.keys() - {"hint", "review", "pause", "double", "surrender", "ready"})
    before = len(window.updates)
    if wanted:
        timing = {"card": scene.race.card, "ms": 150} if is_match else {}
        window.client.send(moves[wanted[0]], Request(wanted[0], scene.state, **timing))
    if len(window.updates) == before:
        window.clock.ring_next()


def _by_seat(events):
    cards = {}
    for event in events:
        if event["kind"] in ("drew", "dealt", "revealed", "placed", "played"):
            shown = filter(None, event.get("cards") or [event.get("card")])
            cards.setdefault(str(event.get("seat", event.get("hand"))), []).extend(shown)
    return {seat: " ".join(sorted(codes)) for seat, codes in cards.items()}
