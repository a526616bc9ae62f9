"""Seeded evenings of every game, with people who drop, sleep, leave and are removed."""

import json
from collections import Counter
from random import Random

import pytest

from cardgames.net.protocol import (
    Away,
    Back,
    Cancel,
    Fill,
    Lock,
    Next,
    Remove,
    Rename,
    Sit,
    Stand,
    Start,
)
from cardgames.net.room.room import Room
from cardgames.table.messages import encode
from cardgames.table.names import name_key
from tests.support.room_in_memory import TABLES, TURN, Evening, Visitor, short_game

SITTINGS = ("Showdown", "Casino Blackjack")
FRESH = 1000_00
NAMES = ["Ana", "Bo", "Cy", "Wren"]


class Ledger:
    """Who earned what, by token, kept apart from the room's own books."""

    def __init__(self, evening, monkeypatch):
        self.evening, self.wins, self.chips, self.dealt = evening, Counter(), {}, {}
        self.hands = {}
        """By deal: each token, with each seat whose hand it has been sent."""
        scored = Room.scored

        def note(room, gains):
            self._note_score(room, gains)
            scored(room, gains)

        monkeypatch.setattr(Room, "scored", note)
        hear = Visitor._hear

        def look(guest, message):
            hear(guest, message)
            for update in message.get("updates", ()):
                self._note_hand(guest, update)

        monkeypatch.setattr(Visitor, "_hear", look)

    def _note_hand(self, guest, update):
        """Each update is checked, since a hand that was shown for a moment has been seen."""
        game, play = update["view"].get("game") or {}, getattr(self.evening.table, "_play", None)
        if play and game.get("hand"):
            deals = [cards for seat, cards in play.record.actions if len(cards.split()) == 52]
            seen = self.hands.setdefault(deals[-1], set())
            seen.add((guest.token, guest.heard["welcome"]["seat"]))
            people, seats = map(set, zip(*seen, strict=True))
            assert len(people) == len(seats) == len(seen)

    def _note_score(self, room, gains):
        table = room.table
        for member in room.members.seated():
            if table.takes_bets and table.players[member.seat].playing:
                gain = table._dealer.round.gain(member.seat)
                self.chips[member.token] = self.chips.get(member.token, FRESH) + gain
            elif not table.plays_rounds:
                self.wins[member.token] += gains.get(member.name, 0)

    def check(self):
        room = self.evening.room
        games = [wins for game, wins in room.standings.wins.items() if game not in SITTINGS]
        for member in room.members:
            assert sum(wins.get(member.name, 0) for wins in games) == self.wins[member.token]
        for member in room.members.seated() if room.table.takes_bets else ():
            chips = room.table.players[member.seat].chips
            if self.chips.get(member.token, FRESH) < 10_00 and chips == FRESH:
                self.chips[member.token] = FRESH
            assert chips == self.chips.get(member.token, FRESH)
        self._check_cards(room)

    def _check_cards(self, room):
        """A seat's cards are shown to it only if the table dealt them, or passed them, to it."""
        for guest in room.guests:
            if guest.seat:
                places = [p for p in guest.scene["places"] if p["seat"] == guest.seat]
                assert guest.me["playing"] or not any(place["count"] for place in places)
                told = " ".join([guest.scene["status"]["text"], *guest.scene["sentences"]])
                assert "Seat " not in told and (guest.me["playing"] or "You win" not in told)


def check_in_step(room):
    table, view = room.table, room.view()
    assert [member.seat for member in room.members.seated()] == [p.seat for p in table.people]
    assert not any(room.seating.seat_for(member) for member in room.members.waiting())
    assert table.people or not (table.computers or table.in_play)
    names = [*(person.name for person in view.people), *view.absent]
    assert len(set(map(name_key, names))) == len(names)
    for player in table.people:
        member = room.members.in_seat(player.seat)
        assert player.connected == bool(member.is_present and room.seating.seat_of(member))
    for guest, member in room.guests.items():
        welcome = guest.heard["welcome"]
        assert (welcome["game"], welcome["seat"]) == (table.game, room.seating.seat_of(member))
        assert guest.view["state"] == table.state
        assert guest.room == json.loads(encode(view))
    is_anyone_asleep = any(not player.connected for player in table.people)
    assert view.host or is_anyone_asleep or not table.people
    assert not view.locked or not all(member.has_left for member in room.members)


def check_a_break_loses_nothing(evening, chance):
    def as_it_stands():
        room = evening.room
        players = [(p.seat, p.name, p.chips, p.wins, p.bet) for p in room.table.seated]
        cards = [room.table.known_to(seat) for seat in room.table.players]
        kept = room.view()
        host = kept.stands_in_for or kept.host
        return (
            players,
            cards,
            kept.phase,
            kept.standings,
            kept.locked,
            host,
        )

    guests = list(evening.room.guests)
    for guest in guests:
        evening.ask(guest, Away()) if chance.random() < 0.5 else evening.drop(guest)
    evening.clock.advance(10)  # What was already decided is still shown.
    before = as_it_stands()
    evening.clock.advance(600)
    if chance.random() < 0.3:
        evening.restart()
    assert as_it_stands() == before
    for guest in guests:
        evening.back(guest)


def check_a_game_can_start(evening):
    """Whatever the others do or fail to do, one person's readiness and patience are enough."""
    guest = next((guest for guest in evening.room.guests if guest.seat), None)
    table = evening.table
    waits = not (table.in_play or evening.room.upcoming.title)
    if guest and waits and len(table.players) >= table.fewest_players:
        state = table.state
        evening.get_ready(guest)
        evening.clock.advance(TURN)
        is_too_few = len(table.players) < table.fewest_players
        assert table.state > state or is_too_few or not guest.seat


def some_request(evening, guest, chance):
    if chance.random() < 0.8 and (move := evening.some_move(guest)):
        return move
    table = chance.choice(TABLES)
    long = {"first_to": 60} if table in ("hearts", "crazy-eights") else {}
    next_ = Next(table, short_game(table, chance.randint(2, 4)) | long, chance.random() < 0.3)
    remove, rename = Remove(chance.choice([*evening.names(), ""])), Rename(chance.choice(NAMES))
    lock = Lock(chance.random() < 0.2)
    guests = [Sit(), Sit(), Stand(), Away(), Back(), rename]
    return chance.choice([*guests, Start(), Fill(), next_, Cancel(), remove, lock])


def step(evening, chance, tokens):
    room, roll = evening.room, chance.random()
    guest = room.guests and chance.choice(list(room.guests))
    if not guest or (roll < 0.1 and len(room.guests) < 6):
        hosts = [token for token in tokens if room.members.holding(token) is room.members.host]
        token, watch = chance.choice([*tokens[-6:], *hosts[:1], ""]), chance.random() < 0.2
        tokens.append(evening.join(chance.choice(NAMES), token, watch).token)
    elif roll < 0.14:
        chance.choice([evening.drop, evening.leave])(guest)
    elif roll < 0.145:
        evening.restart()
    elif roll < 0.15:
        check_a_break_loses_nothing(evening, chance)
    elif roll < 0.17:
        check_a_game_can_start(evening)
    elif roll < 0.3:
        evening.clock.advance(chance.choice([0.3, 0.3, 5, 31, 130]))
    else:
        evening.ask(guest, some_request(evening, guest, chance))


@pytest.mark.parametrize("steps", [150, pytest.param(1000, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("seed", "table"), list(enumerate(TABLES)))
def test_an_evening_holds_together_and_leaves_no_timer(seed, table, steps, clock, monkeypatch):
    evening, chance, tokens, played = Evening(clock, table), Random(seed), [], set()
    ledger = Ledger(evening, monkeypatch)
    for _ in range(steps):
        step(evening, chance, tokens)
        check_in_step(evening.room)
        ledger.check()
        played.add(evening.table.game)
    evening.room.close()
    assert clock.pending == []
    assert len(played) > 1 or steps < 1000
