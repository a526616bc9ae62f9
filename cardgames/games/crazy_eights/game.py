"""Crazy Eights' side of the contract."""

from random import Random

from cardgames.games.crazy_eights import rules, scene, words
from cardgames.games.crazy_eights.computer import computer_move, easy_move
from cardgames.games.crazy_eights.entry import ENTRIES
from cardgames.games.crazy_eights.formats import DECLARED
from cardgames.games.crazy_eights.rules import Event, Position, Rules, View
from cardgames.table.messages import Player
from cardgames.text.grammar import count
from cardgames.turns.entry import EASY
from cardgames.turns.formats import Types
from cardgames.turns.game import TurnGame
from cardgames.turns.position import Seen
from cardgames.turns.view import TurnView


class CrazyEights(TurnGame[Rules, View, Event]):
    entry = ENTRIES[0]
    types, declared = Types(Rules, View, Event), DECLARED
    start = staticmethod(rules.start)
    page = staticmethod(words.page)
    sentence = staticmethod(words.sentence)
    lay_out = staticmethod(scene.lay_out)

    def choose(self, seen: Seen[Rules, View, Event], level: str, chance: Random) -> str:
        return easy_move(seen.view, chance) if level == EASY else computer_move(seen.view)

    def score(self, view: TurnView[Rules, View], player: Player) -> str:
        if view.game and view.rules.first_to:
            return count(view.game.scores[player.seat - 1] if player.playing else 0, "point")
        return count(player.wins, "win")

    def figures(self, end: Position) -> dict[str, object]:
        return {"winner": end.winners[0], "points": max(end.scores)} | super().figures(end)
