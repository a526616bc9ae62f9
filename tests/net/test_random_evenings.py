"""Seeded random requests of every kind, from people who come and go, at a real room."""

import json
from contextlib import suppress
from random import Random

import pytest
from websockets.protocol import State

from cardgames.cli.games import GAMES
from cardgames.engine.errors import CardGamesError
from cardgames.net.guest import Guest
from cardgames.net.next_game import NextGames
from cardgames.net.protocol import Hello, Play
from cardgames.net.requests import answer
from cardgames.net.room import Room
from cardgames.net.room_messages import Fill, Next, Remove, Say, Sit, Stand, Start
from cardgames.table.deals import SecretDeals
from cardgames.table.options import Choices
from cardgames.table.table import TableFull
from tests.support.random_play import pick, request_for

TABLES = [table.name for table in GAMES.tables if table.serve is not None]


class Visitor(Guest):
    """With no socket: it keeps the latest of each message."""

    __slots__ = ("heard",)

    def __init__(self, chance):
        super().__init__(State.OPEN)
        follows = chance.random() < 0.85
        self.introduce(Hello(2 if follows else 1, room=follows, can_host=follows))
        self.heard = {}

    def take_seat(self, seat, table):
        self.seat = seat

    def send(self, frame):
        message = json.loads(frame[frame.index(b'{"type"') :])
        self.heard[message["type"]] = message

    def send_away(self, cause, reason):
        self.heard["goodbye"] = cause


def arrive(room, chance, tokens):
    guest, token = Visitor(chance), chance.choice([*tokens[-6:], ""])
    if guest.protocol < room.table.oldest_protocol:
        return
    member, name = room.members.holding(token), chance.choice(["Ana", "Bo", "Computer 3"])
    if member and (member.seat or guest.follows):
        room.come_back(guest, member, token)
    elif chance.random() < 0.3:
        room.watch(guest, name)
    else:
        with suppress(TableFull):
            room.seat(guest, name)
    tokens.append(guest.token)


def ask(room, guest, chance):
    seats = (guest.seat,) if guest.seat else ()
    scene = room.game.scene([room.table.update(guest.seat)], seats)
    if (action := pick(scene, chance)) and chance.random() < 0.85:
        request = request_for(action, scene, chance)
        return Play(request.move, request.state, request.amount, request.card, request.ms)
    table = chance.choice(TABLES)
    options = {"seats": chance.randint(2, 4)} | ({"first_to": 1} if "s" in table[0] else {})
    someone = chance.choice(room.view().people or [None])
    next_ = Next(table, options if table != "showdown" else {})
    remove = Remove(someone.name if someone else "")
    return chance.choice([Sit(), Stand(), Start(), Fill(), Say("hi"), next_, next_, remove])


def check(room):
    table, view = room.table, room.view()
    seats = [member.seat for member in room.members if member.seat]
    assert len(seats) == len(set(seats)) and set(seats) <= {p.seat for p in table.people}
    assert not (room.members.next_in_line() and table.free_seats())
    assert not table.computers or table.people
    for player in table.people:
        member = room.members.in_seat(player.seat)
        assert player.connected == bool(member and member.guest)
    for guest in room.guests:
        welcome = guest.heard["welcome"]
        assert (welcome["game"], welcome["seat"]) == (table.game, guest.seat)
        assert guest.heard["updates"]["updates"][-1]["view"]["state"] == table.state
        if guest.follows:
            told = guest.heard["room"]
            assert (told["host"], told["phase"]) == (view.host, view.phase)
            assert [p["name"] for p in told["people"]] == [p.name for p in view.people]
    assert view.host or not any(guest.seat and guest.can_host for guest in room.guests)


@pytest.mark.parametrize("seed", range(3))
def test_a_room_stays_in_step_and_leaves_no_timer(seed, clock, monkeypatch):
    monkeypatch.setattr(SecretDeals, "_system", Random(seed))
    chance, tokens, played = Random(seed), [], set()
    games = NextGames(GAMES, Choices({"delay_ms": 0}), clock)
    room = Room("CODE", games.read(Next("showdown"), 0).table, games, lambda room: None, True)
    for _ in range(1200):
        roll, guest = chance.random(), room.guests and chance.choice(room.guests)
        if not guest or (roll < 0.1 and len(room.guests) < 6):
            arrive(room, chance, tokens)
        elif roll < 0.14:
            room.part(guest, for_good=chance.random() < 0.5)
        elif roll < 0.3:
            clock.advance(chance.choice([0.3, 0.3, 5, 31, 130]))
        else:
            with suppress(CardGamesError):
                answer(room, guest, ask(room, guest, chance))
        check(room)
        played.add(room.table.game)
    room.close()
    assert (clock.pending, len(played) > 1) == ([], True)
