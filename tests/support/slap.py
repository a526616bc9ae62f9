"""A slap table on a controlled clock, and people who play at it."""

from contextlib import suppress

from cardgames.engine.cards import parse_cards
from cardgames.engine.errors import IllegalMove
from cardgames.games import GAMES
from cardgames.games.slap.matches import SlapRules
from cardgames.games.slap.table import SlapTable
from cardgames.games.slap.view import SlapSetup
from cardgames.table.deals import Deals
from cardgames.table.messages import Request

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")


def rules_of(game, seats=2, **more):
    """With the game's usual matches."""
    usual = {"sandwiches": game == "ratscrew", "doubles": game != "slapjack"}
    return SlapRules(game=game, seats=seats, **usual | more)


class Seated:
    """People fill the seats that the computers leave. With `pings`, the table is online."""

    def __init__(self, clock, cards="7C 7D", *computers, pings=(), rules=None, seed=1, **setup):
        setup = SlapSetup(rules or SlapRules(), online=bool(pings), **setup)
        self.table = SlapTable(setup, Deals(seed, parse_cards(cards)), clock, computers)
        self.clock, self.updates = clock, []
        self.table.listen(self.updates.extend)
        for name in NAMES[: setup.rules.seats - len(computers)]:
            self.table.sit(name)
        for seat, ping in enumerate(pings, 1):
            self.table.note_ping(seat, ping)

    @property
    def view(self):
        return self.table.update().view

    @property
    def told(self):
        return GAMES["snap"].game.tell_all(self.updates, None)

    def events(self, *kinds):
        return [u.event for u in self.updates if u.event and u.event.kind in kinds]

    def ask(self, seat, move, **fields):
        self.table.request(seat, Request(move, self.table.state, **fields))

    def place(self, cards):
        for _ in range(cards):
            self.clock.advance(1)
            self.ask(self.view.game.turn, "place")
        return self

    def claim(self, seat, ms, arrives):
        """`arrives` is ms after the last thing that happened."""
        self.clock.advance(arrives / 1000)
        self.ask(seat, "snap", card=self.view.game.placed, ms=ms)

    def play(self, reaction, until, blindly=False, snaps_late=True):
        """Seat 1 plays at a local table: it snaps at each match, or `blindly` at each card."""
        answered = 0
        while not until(view := self.view):
            game = view.game
            self.ask(1, "shown", card=game.placed)
            is_match = view.rules.is_match(game.top) and not game.settled
            if game.winner:
                answered = 0
                self.ask(1, "ready")
            elif game.placed != answered and game.pile and (is_match or blindly):
                answered, ms = game.placed, reaction()
                self.clock.advance(ms / 1000)
                if snaps_late or self.view.game == game:
                    with suppress(IllegalMove):  # Out, or so late that the game has moved on.
                        self.ask(1, "snap", card=answered, ms=ms)
            elif not self.clock.ring_next():
                self.ask(1, "place")
