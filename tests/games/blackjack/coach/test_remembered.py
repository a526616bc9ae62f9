import subprocess
import sys
from dataclasses import replace

import pytest

from cardgames.games.blackjack.coach import remembered
from cardgames.games.blackjack.coach.exact import index_search
from cardgames.games.blackjack.coach.exact import odds as opening
from cardgames.games.blackjack.coach.strategy import Indices
from cardgames.games.blackjack.rules.house import HouseRules

RULES = HouseRules(decks=1, max_hands=2)
OTHER_PLAY = {
    "decks": 2,
    "soft17": "hit",
    "double": "9-11",
    "das": False,
    "max_hands": 3,
    "resplit_aces": True,
    "surrender": False,
    "hole_card": False,
}


def test_a_second_process_gets_the_same_answers_without_loading_numpy():
    asked = "edge(rules), chart(rules), indices(rules), edge(None), chart(None)"
    program = f"""
import sys
from cardgames.games.blackjack.coach.remembered import chart, edge, indices
from cardgames.games.blackjack.rules.house import HouseRules
rules = {RULES!r}
print(({asked}), "numpy" in sys.modules)
"""
    first = (
        remembered.edge(RULES),
        remembered.chart(RULES),
        remembered.indices(RULES),
        remembered.edge(None),
        remembered.chart(None),
    )
    assert first[:3] == (
        opening.edge(RULES),
        opening.chart(RULES),
        index_search.fitting_indices(RULES),
    )
    assert first[3:] == (opening.edge(None), opening.chart(None))
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == f"{first} False\n"


@pytest.mark.parametrize(
    ("name", "module", "slow", "answer", "misses"),
    [
        ("edge", opening, "edge", 0.0, {"pays": "6:5"}),
        ("chart", opening, "chart", {}, {}),
        ("indices", index_search, "fitting_indices", Indices({}, 3), {}),
    ],
)
def test_only_rules_that_change_the_answer_are_misses(
    monkeypatch, name, module, slow, answer, misses
):
    worked_out = []
    monkeypatch.setattr(module, slow, lambda table: worked_out.append(table) or answer)
    others = {"pays": "6:5", "penetration": 50, "min_bet": 2, "max_bet": 777}
    getattr(remembered, name)(RULES)
    for rule, value in (OTHER_PLAY | others).items():
        getattr(remembered, name)(replace(RULES, **{rule: value}))
    changed = [replace(RULES, **{rule: value}) for rule, value in (OTHER_PLAY | misses).items()]
    assert worked_out == [RULES, *changed]
