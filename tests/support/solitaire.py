"""Deals with a known end, and a player at a saved solitaire table."""

from datetime import date

from cardgames.engine.cards import NEW_DECK, codes
from cardgames.games.solitaire import daily, game, table
from cardgames.games.solitaire.solver import Verdict
from tests.support.home import Window, for_real

SORTED = codes(sorted(NEW_DECK, key=lambda card: -card.rank))
"""A FreeCell deal that finishes itself after any first move."""


def set_date(monkeypatch, day):
    """To that day of March 2027."""

    class Then(date):
        @classmethod
        def today(cls):
            return cls(2027, 3, day)

    for module in (table, daily, game):
        monkeypatch.setattr(module, "date", Then)


class Patience(Window):
    @classmethod
    def dealt(cls, game="klondike", cards="", number=3, **given):
        """It counts as an ordinary game."""
        return cls.at(game, for_real(cards, number), **{"deal": "any"} | given)

    def solver(self, question="hint"):
        self.ask(question)
        self.clock.advance(0)
        return self.view.answer

    def follow_hints(self):
        seen = set()
        while not self.view.winners:
            answer = self.solver()
            assert answer.verdict is Verdict.WINNABLE and self.view.game not in seen
            seen.add(self.view.game)
            self.ask(answer.move)
        return self

    def leave(self):
        self.client._table.close()
        self.user.history.close()
