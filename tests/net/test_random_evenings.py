"""Seeded evenings of every game, with people who drop, sleep, leave and are removed."""

from collections import Counter
from random import Random

import pytest

from cardgames.net.room import Room
from cardgames.net.room_messages import Fill, Lock, Next, Remove, Rename, Sit, Stand, Start
from cardgames.table.names import name_key
from tests.support.room_in_memory import TABLES, TURN, Evening, short_game

FRESH = 1000_00
NAMES = ["Ana", "Bo", "Cy", "Computer 3"]


class Ledger:
    """Who earned what, by token, kept apart from the room's own books."""

    def __init__(self, evening, monkeypatch):
        self.evening, self.wins, self.chips, self.dealt = evening, Counter(), {}, {}
        self.owners = {}
        scored = Room.scored

        def note(room, gains):
            self._note_score(room, gains)
            scored(room, gains)

        monkeypatch.setattr(Room, "scored", note)

    def _note_score(self, room, gains):
        table = room.table
        for member in room.members.seated():
            if table.has_chips and table.players[member.seat].playing:
                gain = table._dealer.round.gain(member.seat)
                self.chips[member.token] = self.chips.get(member.token, FRESH) + gain
            elif not table.plays_rounds:
                self.wins[member.token] += gains.get(member.name, 0)

    def check(self):
        room = self.evening.room
        owners = {name_key(m.name): m.token for m in room.members if not m.own.lost_name}
        for key, token in owners.items():
            if (before := self.owners.get(key, token)) not in owners.values():
                self.wins[token] += self.wins.pop(before, 0)  # A namesake takes the standing.
        self.owners = owners
        games = [wins for game, wins in room.standings.wins.items() if game != "blackjack"]
        for key, token in owners.items():
            won = sum(n for wins in games for name, n in wins.items() if name_key(name) == key)
            assert won == self.wins[token]
        for member in room.members.seated() if room.table.has_chips else ():
            chips = room.table.players[member.seat].chips
            if self.chips.get(member.token, FRESH) < 10_00 and chips == FRESH:
                self.chips[member.token] = FRESH
            assert chips == self.chips.get(member.token, FRESH)
        self._check_cards(room)

    def _check_cards(self, room):
        """A seat's cards are shown to it only if the table dealt them, or passed them, to it."""
        for guest in room.guests:
            if guest.seat and guest.follows:
                places = [p for p in guest.scene["places"] if p["seat"] == guest.seat]
                assert guest.me["playing"] or not any(place["count"] for place in places)
                told = " ".join([guest.scene["status"]["text"], *guest.scene["sentences"]])
                assert "Seat " not in told and (guest.me["playing"] or "You win" not in told)


def check_in_step(room):
    table, view = room.table, room.view()
    assert [member.seat for member in room.members.seated()] == [p.seat for p in table.people]
    assert not any(member.guest and room.seat_for(member) for member in room.members.line)
    assert table.people or not (table.computers or table.in_play)
    assert len({name_key(person.name) for person in view.people}) == len(view.people)
    for player in table.people:
        assert player.connected == bool(room.members.in_seat(player.seat).guest)
    for guest in room.guests:
        welcome = guest.heard["welcome"]
        assert (welcome["game"], welcome["seat"]) == (table.game, guest.seat)
        assert guest.heard["updates"]["updates"][-1]["view"]["state"] == table.state
        if guest.follows:
            told = guest.heard["room"]
            assert (told["host"], told["phase"]) == (view.host, view.phase)
            assert [p["name"] for p in told["people"]] == [p.name for p in view.people]
    assert view.host or not any(guest.seat and guest.can_host for guest in room.guests)
    assert view.host or not view.locked or any(person.away for person in view.people)


def check_a_game_can_start(evening):
    """Whatever the others do or fail to do, one person's readiness and patience are enough."""
    guest = next((guest for guest in evening.room.guests if guest.seat), None)
    table = evening.table
    waits = not (table.in_play or evening.room.upcoming.title)
    if guest and waits and len(table.players) >= table.fewest_players:
        state = table.state
        evening.get_ready(guest)
        evening.clock.advance(TURN)
        assert table.state > state or len(table.players) < table.fewest_players


def some_request(evening, guest, chance):
    if chance.random() < 0.8 and (move := evening.some_move(guest)):
        return move
    table = chance.choice(TABLES)
    next_ = Next(table, short_game(table, chance.randint(2, 4)), chance.random() < 0.3)
    remove, rename = Remove(chance.choice([*evening.names(), ""])), Rename(chance.choice(NAMES))
    lock = Lock(chance.random() < 0.2)
    return chance.choice([Sit(), Sit(), Stand(), Start(), Fill(), next_, remove, rename, lock])


def step(evening, chance, tokens):
    room, roll = evening.room, chance.random()
    guest = room.guests and chance.choice(room.guests)
    if not guest or (roll < 0.1 and len(room.guests) < 6):
        token, watch = chance.choice([*tokens[-6:], ""]), chance.random() < 0.2
        follows = room.table.oldest_protocol > 1 or chance.random() < 0.85
        tokens.append(evening.join(chance.choice(NAMES), token, watch, follows).token)
    elif roll < 0.14:
        chance.choice([evening.drop, evening.leave])(guest)
    elif roll < 0.145:
        evening.restart()
    elif roll < 0.17:
        check_a_game_can_start(evening)
    elif roll < 0.3:
        evening.clock.advance(chance.choice([0.3, 0.3, 5, 31, 130]))
    else:
        evening.ask(guest, some_request(evening, guest, chance))


@pytest.mark.parametrize(("seed", "table"), list(enumerate(TABLES)))
def test_an_evening_holds_together_and_leaves_no_timer(seed, table, clock, monkeypatch):
    evening, chance, tokens, played = Evening(clock, table), Random(seed), [], set()
    ledger = Ledger(evening, monkeypatch)
    for _ in range(1000):
        step(evening, chance, tokens)
        check_in_step(evening.room)
        ledger.check()
        played.add(evening.table.game)
    evening.room.close()
    assert (clock.pending, len(played) > 1) == ([], True)
