"""The review of a hand, on the full screen."""

from types import SimpleNamespace

from cardgames.games.hearts.game import Hearts
from cardgames.table.turns import coach
from cardgames.table.turns.position import Cost
from tests.games.hearts.test_screen import MOON, until_shown
from tests.support.app import playing


def the_last_is_best(game, seen, chance):
    return [Cost(move, place, 0) for place, move in enumerate(reversed(seen.view.moves))]


async def test_a_finished_game_under_review_is_not_said_to_be_kept_for_next_time(monkeypatch):
    monkeypatch.setattr(Hearts, "costs", the_last_is_best)
    async with playing(*MOON, "--level", "easy") as game:
        await until_shown(game, "You win the game")
        await game.press("v")
        await game.wait(0)
        assert "Review: mistake 1 of 3" in game.text
        await game.press("q")
        assert "kept for next time" not in game.text


async def test_escape_ends_the_review_and_stays_at_the_table(monkeypatch):
    monkeypatch.setattr(Hearts, "costs", the_last_is_best)
    async with playing(*MOON, "--level", "easy") as game:
        await until_shown(game, "You win the game")
        await game.press("v")
        await game.wait(0)
        await game.press("v", "escape")
        assert (game.screen, "You win the game" in game.text) == ("SceneScreen", True)


def test_the_three_costliest_mistakes_are_shown_worst_first(monkeypatch):
    monkeypatch.setattr(
        coach, "_costs", lambda _, seen: (Cost("2C", 0, 0), Cost("3C", seen.view, 0))
    )
    choices = [(SimpleNamespace(moves=("2C", "3C"), view=cost), "3C") for cost in (2, 9, 4, 7)]
    assert [page.costs[1].points for page in coach.review(None, choices)] == [9, 7, 4]
