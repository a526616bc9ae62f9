"""A Crazy Eights table as a scene."""

from collections.abc import Sequence

from cardgames.engine.cards import Card, Rank
from cardgames.games.crazy_eights.rules import DRAW, PASS, SUITS, Event, Kind, View, move_for
from cardgames.games.crazy_eights.words import (
    EightsUpdate,
    EightsView,
    headline,
    suit_name,
    title,
    to_match,
)
from cardgames.table.messages import Player
from cardgames.table.scene import Action, Choice, Figure, Moved, Place, Result, Scene, Unit
from cardgames.text.grammar import Subject, count, listed
from cardgames.text.seats import scene_seats, subject, who_is_awaited, without_leavers
from cardgames.text.turns import ready_action


def scene_of(updates: Sequence[EightsUpdate], my_seat: int | None, sentences: list[str]) -> Scene:
    view = updates[-1].view
    events = [update.event for update in updates if update.event]
    ended = any(event.kind is Kind.WENT_OUT for event in events)
    mine = (my_seat,) if my_seat else ()
    scene = Scene(
        title=title(view),
        state=view.state,
        seats=scene_seats(view, mine, view.turn, lambda player: score(view, player)),
        places=_places(view.game, my_seat) if view.game else [],
        status=headline(view, my_seat),
        seconds=view.seconds,
        question=_question(view, my_seat),
        actions=_actions(view, my_seat) if my_seat else [],
        moved=[moved for event in events if (moved := _moved(event))],
        sentences=sentences,
        asides=[_standing(view, my_seat)] if ended else [],
        result=_result(view, my_seat),
        waiting=who_is_awaited(view, my_seat),
        banner=headline(view, my_seat) if ended else None,
    )
    return without_leavers(scene, view)


def _result(view: EightsView, my_seat: int | None) -> Result | None:
    if not (view.game and 0 in view.game.held):
        return None
    status, game = headline(view, my_seat), view.game
    figures = [Figure("This hand", count(game.points, "point"), Unit.POINTS)]
    for seat, total in enumerate(game.scores if view.rules.first_to else (), 1):
        figures.append(
            Figure(str(subject(view, seat, my_seat)), count(total, "point"), Unit.POINTS, seat)
        )
    return Result(status.text, status.tone, (game.held.index(0) + 1,), figures)


def score(view: EightsView, player: Player) -> str:
    if view.game and view.rules.first_to:
        return count(view.game.scores[player.seat - 1] if player.playing else 0, "point")
    return count(player.wins, "win")


def _standing(view: EightsView, my_seat: int | None) -> str:
    scores = [f"{Subject(p.name, p.seat == my_seat)} {score(view, p)}" for p in view.players]
    return f"{title(view).replace(' ·', ',')}. {', '.join(scores)}."


def _places(game: View, my_seat: int | None) -> list[Place]:
    hands = [
        Place(f"hand {seat}", "", held, game.hand if seat == my_seat else (None,) * held, seat)
        for seat, held in enumerate(game.held, 1)
    ]
    named = [Figure("The 8 names", suit_name(game.suit), Unit.SUIT, suit=game.suit)]
    discards = Place("discards", "Discards", game.discards, (game.top,), note=suit_name(game.suit))
    discards.figures = named if game.top.rank is Rank.EIGHT else []
    return [
        Place("stock", "Stock", game.stock, (None,) if game.stock else ()),
        discards,
        *hands,
    ]


def _moved(event: Event) -> Moved | None:
    if event.kind is Kind.PLAYED:
        return Moved(f"hand {event.seat}", "discards")
    return Moved("stock", f"hand {event.seat}") if event.kind is Kind.DREW else None


def _question(view: EightsView, my_seat: int | None) -> str:
    if (game := view.game) is None:
        return f"{headline(view, my_seat).text}."
    if not game.moves:
        return ""
    others = [
        f"{subject(view, seat, my_seat)} has {count(held, 'card')}."
        for seat, held in enumerate(game.held, 1)
        if seat != my_seat
    ]
    hand = f"You have the {listed([str(card) for card in game.hand])}."
    return " ".join([*others, hand, to_match(game)])


def _actions(view: EightsView, seat: int) -> list[Action]:
    if view.waiting or (game := view.game) is None:
        return [ready_action(view, seat)]
    return [
        *(_play(game, card, seat) for card in game.hand),
        Action("Draw", "d", DRAW, (seat,), DRAW in game.moves, place="stock"),
        Action("Pass", "p", PASS, (seat,), PASS in game.moves),
    ]


def _play(game: View, card: Card, seat: int) -> Action:
    suits = tuple(
        Choice(suit_name(suit), suit.lower(), move_for(card, suit), (suit.symbol,))
        for suit in (SUITS if card.rank is Rank.EIGHT else ())
    )
    playable = bool(game.moves_with(card))
    picked = move_for(card, card.suit) if suits and game.hand == (card,) else ""
    return Action("Play", "", card.code, (seat,), playable, card=card, choices=suits, picked=picked)
