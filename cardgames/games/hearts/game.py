"""Hearts' side of the contract."""

from random import Random

from cardgames.games.hearts import computer, rules, scene, words
from cardgames.games.hearts.entry import ENTRIES
from cardgames.games.hearts.rules import QUEEN, Event, Kind, Rules, View
from cardgames.turns.formats import Types
from cardgames.turns.game import TurnGame
from cardgames.turns.position import Cost, Seen


class Hearts(TurnGame[Rules, View, Event]):
    entry = ENTRIES[0]
    types = Types(Rules, View, Event)
    target_words = "ends at"  # It is no race: the lowest score wins.
    start = staticmethod(rules.start)
    choose = staticmethod(computer.choose)
    page = staticmethod(words.page)
    sentence = staticmethod(words.sentence)
    lay_out = staticmethod(scene.lay_out)

    def costs(self, seen: Seen[Rules, View, Event], chance: Random) -> list[Cost]:
        from cardgames.games.hearts.search import costs  # It loads NumPy, which is slow.

        return costs(seen, chance)

    def pause_after(self, event: Event) -> float:
        if event.kind is Kind.TOOK:
            return 3 if QUEEN in event.cards else 1.5
        return 3 if event.kind is Kind.MOON else 0
