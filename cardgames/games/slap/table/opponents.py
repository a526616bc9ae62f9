"""The computers at a table: their claims, and what they learn from each race."""

from collections.abc import Collection
from itertools import count

from cardgames.engine.chance import Chance
from cardgames.games.slap.rules.events import Claim, Event, Kind, Step
from cardgames.games.slap.rules.game import SlapGame
from cardgames.games.slap.table.computer import Computer


class Opponents(dict[int, Computer]):
    """By seat. Each has a reaction of its own."""

    _awaited_ms: int | None = None
    """The winning time of a race in which no person has been heard yet."""

    def claims(self, game: SlapGame, chance: Chance) -> list[Claim]:
        """No two are alike, or exact computers would tie for ever. They take turns to give way."""
        times = {seat: computer.reaction_ms(chance) for seat, computer in self.items()}
        card, contenders, claims = game.placed, game.contenders, dict[int, Claim]()
        for seat in sorted(self, key=lambda s: (s not in contenders, (s + card) % len(self))):
            ms = next(ms for ms in count(times[seat]) if ms not in claims)
            claims[ms] = Claim(seat, card, ms)
        return list(claims.values())

    def blunder(self, game: SlapGame, chance: Chance) -> Claim | None:
        """The false snap that a computer makes now and then, before it places its card."""
        seat = game.turn
        if seat is None or seat not in self or game.place_refusal(seat):
            return None
        if not game.rules.can_be_snapped(game.pile.top_at(game.placed)):
            return None
        if game.is_barred(seat, game.placed) or not self[seat].snaps_falsely(chance):
            return None
        return Claim(seat, game.placed, self[seat].reaction_ms(chance))

    def learn(self, event: Event, contenders: Collection[int]) -> None:
        """From the fastest person, in a race that both a person and a computer could win."""
        own = [claim.ms for claim in event.claims if claim.seat in self]
        theirs = [claim.ms for claim in event.claims if claim.seat not in self]
        if event.kind in (Kind.SNAPPED, Kind.TIED):
            self._awaited_ms = None
            if own and any(seat not in self for seat in contenders):
                self._awaited_ms = None if theirs else min(own)
                for computer in self.values():
                    computer.raced(min(own), min(theirs, default=None))
        elif event.kind is Kind.TOO_LATE and theirs and self._awaited_ms is not None:
            for computer in self.values():
                computer.late(self._awaited_ms, theirs[0])
            self._awaited_ms = None

    def play_on(self, game: SlapGame, chance: Chance, at: int, most_cards: int) -> list[Step]:
        """Play with no waiting until the deal is over. Return the steps of the last move."""
        steps: list[Step] = []
        end = game.placed + most_cards
        while game.turn and (game.placed < end or game.racing):
            if game.racing:
                claims = self.claims(game, chance)
                steps = game.snap([c for c in claims if c.seat in game.contenders], at)
            else:
                steps = game.collect(at) if game.needs_collect else game.place(game.turn, at)
        return steps
