import asyncio
import re
from dataclasses import replace

import pytest
from textual import events

from cardgames.games.blackjack.coach.outlook import Outlook, Wishes, best_betting
from cardgames.games.blackjack.coach.plan_words import figures, step_rows, verdict, without_errors
from cardgames.games.blackjack.coach.progress import Marks, Skill
from cardgames.games.blackjack.coach.ramp import Betting, bets_within
from cardgames.games.blackjack.coach.screens import plan
from cardgames.games.blackjack.coach.simulator.results import AtCount, ByCount
from cardgames.games.blackjack.coach.simulator.survey import Survey
from cardgames.games.blackjack.entry import COACH, HOUSE, SYSTEM
from cardgames.games.blackjack.rules.house import PRESETS, HouseRules
from cardgames.games.blackjack.rules.systems import HI_LO, KO
from cardgames.storage.paths import data_folder
from tests.support.app import playing
from tests.support.home import new_user
from tests.support.plans import adopt_a_plan

SPELT = {"-": "minus", ".": "full_stop", ",": "comma", "+": "plus", " ": "space"}


def totals(rounds):
    """Ten counts, equally common, each worth 1% more than the last."""
    each = rounds // 10
    return ByCount({n: AtCount(each, each * (n - 1) // 10, each * 130) for n in range(-3, 7)})


class Simulator:
    """Stands in for the process: rounds come in only when the test says so."""

    def __init__(self):
        self.started, self.running = [], {}

    async def follow(self, survey, show):
        self.started.append(survey)
        self.running[survey] = show
        try:
            await asyncio.Event().wait()
        finally:
            del self.running[survey]

    async def reach(self, game, rounds):
        (show,) = self.running.values()
        show(totals(rounds))
        await game.settle()

    async def open(self, game, rounds=200_000):
        await game.press("t", "b")
        await self.reach(game, rounds)


@pytest.fixture
def simulator(monkeypatch):
    simulator = Simulator()
    monkeypatch.setattr(Survey, "follow", lambda survey, show: simulator.follow(survey, show))
    monkeypatch.setattr(plan, "_SETTLING_SECONDS", 0)
    return simulator


def best(found, spread):
    return best_betting(found, Survey(HouseRules()), Wishes(bets_within(spread)))


def shows(game, found, bankroll=10_000, spread=(10, 80), hours=20, written=without_errors):
    outlook = Outlook(found, best(found, spread), bankroll, hours, 100)
    rows = [(verdict(outlook),), *step_rows(outlook), *figures(outlook)]
    return all(written(" ".join(row)) in " ".join(game.text.split()) for row in rows)


async def type_in(game, text):
    await game.press(*(SPELT.get(mark, mark) for mark in text))


@pytest.mark.parametrize("size", [(80, 22), (80, 24), (140, 45)])
async def test_the_figures_sharpen_as_rounds_come_in(simulator, size):
    async with playing(size=size) as game:
        await simulator.open(game, 10_000)
        assert "10,000 of 200,000 rounds" in game.text
        assert shows(game, totals(10_000))
        await simulator.reach(game, 200_000)
        assert shows(game, totals(200_000))
        assert re.search(r"-3 +-2 +-1 +0 +\+1 +\+2", game.text)
        assert re.search(r"10,000 ━", game.text)


async def test_other_stakes_play_no_more_rounds(simulator):
    async with playing() as game:
        await simulator.open(game)
        await type_in(game, "25009")
        await game.press("backspace", "down")
        await type_in(game, "5-60")
        await game.press("down", "right")
        assert shows(game, totals(200_000), 2500, (5, 60), 50)
        await game.press("up", "right", "up", "left")
        assert shows(game, totals(200_000), 2000, (5, 80), 50)
        game.app.post_message(events.Paste(" 4,000\r\n"))
        await game.settle()
        assert shows(game, totals(200_000), 4000, (5, 80), 50)
        assert len(simulator.started) == 1


@pytest.mark.parametrize(
    ("row", "typed", "told"),
    [
        (0, "0", "The bankroll cannot be"),
        (0, "1.5", "The bankroll cannot be"),
        (1, "80-10", "the wrong way round: try 10-80."),
        (1, "10-", "is not a spread"),
        (1, "10-5000", "outside the table's limits, 1 to 1,000."),
        (3, "10,20", "is not a ramp"),
        (4, "4,3,2,1", "higher than the last"),
        (5, "--1", "one whole count"),
        (2, "-4", "The hours cannot be"),
    ],
)
async def test_bad_input_gets_one_line_and_no_figures(simulator, row, typed, told):
    async with playing() as game:
        await simulator.open(game)
        await game.press(*["down"] * row)
        await type_in(game, typed)
        await game.press("a")
        assert told in game.strips[-2].text
        assert "Risk" not in game.text
        assert game.app.user.plan is None
        await game.press(*(("enter", "5", "0") if row < 3 else ("left",)))
        assert "Risk" in game.text


async def test_another_table_or_leaving_stops_the_rounds(simulator):
    async with playing() as game:
        await simulator.open(game, 10_000)
        await game.press("up", "left")
        assert [survey.others for survey in simulator.running] == [5]
        assert "Risk" not in game.text
        await game.press("up", "left")  # One deck seats only two.
        single = PRESETS["Single deck 6:5"]
        assert [(s.rules, s.others) for s in simulator.running] == [(single, 1)]
        await game.press("r", "down", "right", "enter")
        assert [s.rules for s in simulator.running] == [replace(single, decks=2)]
        assert "Custom" in game.text
        assert game.app.user.settings[HOUSE] == HouseRules()
        await game.press("escape")
        assert not simulator.running


async def test_a_finished_ramp_is_adopted_played_and_dropped(simulator):
    async with playing() as game:
        await simulator.open(game, 10_000)
        await game.press("a", "p")
        assert "Adopt a plan first" in game.text
        await game.press("up", "right", "up", "right")
        await simulator.reach(game, 200_000)
        await game.press("a")
        assert "Your casino becomes 2 decks, H17" in game.text
        assert game.app.user.plan is None
        await game.press("y")
        assert "Adopted. Press p" in game.text
        kept = game.app.user.plan
        assert kept.ramp == best(totals(200_000), (10, 80)).ramp
        assert (kept.rules, kept.others) == (PRESETS["Downtown"], 1)
        await game.press("p")
        assert game.app.screen.view.rules == kept.rules
        assert game.app.screen.view.seats == 2
        assert "Count +0" in game.text
        assert "The coach is set for 2 decks" in game.text
    assert new_user().settings[COACH] == "off"
    async with playing() as game:
        await simulator.open(game)
        assert all(text in game.text for text in ("Downtown", "Adopted."))
        await game.press("down", "right")
        assert f"Your ramp is still {kept.ramp[0]}, {kept.ramp[1]}," in game.text
        await game.press("d", "y")
        assert game.app.user.plan is None
        assert "Drop" not in game.footer


async def test_errors_are_behind_a_key_and_the_score_is_compared(simulator):
    async with playing() as game:
        await simulator.open(game)
        assert "±" not in game.text and "last plan" not in game.text
        await game.press("e")
        assert shows(game, totals(200_000), written=str)
        await game.press("e", "down")
        await type_in(game, "10-20")  # On its way it is 1, 10 and 10-2, which are not plans.
        await game.press("enter")
        first, second = (
            Outlook(totals(200_000), best(totals(200_000), spread), 1, 1, 1).walk.score
            for spread in ((10, 80), (10, 20))
        )
        change = re.search(r"Score [\d,]+, (-\d+) on the last plan", game.text)[1]
        assert int(change) == pytest.approx(second - first, abs=5)


async def test_your_own_plan_in_another_system_is_adopted_and_practised(simulator):
    async with playing() as game:
        await simulator.open(game)
        await game.press("up", "up", "up", "right")
        assert [(s.system.name, s.strategy) for s in simulator.running] == [("ko", "own")]
        await simulator.reach(game, 200_000)
        for typed in ("-2", "-1, +1 3,5", "5,10,15,20,25"):
            await game.press("up")
            await type_in(game, typed)
        await game.press("a", "y")
        assert "You play 90% of the rounds" in game.text
    assert new_user().plan.betting == Betting((5, 10, 15, 20, 25), (-1, 1, 3, 5), -2)
    assert new_user().settings[SYSTEM] == "ko"
    async with playing() as game:
        await simulator.open(game)
        assert "Adopted." in game.text
        await game.press("p", "c")
        assert all(text in game.text for text in ("KO count -20", "Sit out."))
        await game.press("l")
    history = new_user().history
    assert [len(Marks(history, "", system).of(Skill.BET)) for system in (KO, HI_LO)] == [1, 0]


async def test_the_plan_plays_by_the_indices_that_the_trainer_teaches(simulator):
    new_user().change({"yardstick": "own"})
    async with playing() as game:
        await simulator.open(game)
        assert [(s.system.name, s.strategy) for s in simulator.started] == [("hi-lo", "own")]


async def test_a_player_who_has_changed_system_is_shown_a_plan_for_the_new_one(simulator):
    adopt_a_plan(Betting((10, 23, 47, 74, 80)))
    new_user().change({"system": "ko"})
    async with playing() as game:
        await simulator.open(game)
        assert all(text in game.text for text in ("KO count", "The best", "no longer fits"))


async def test_a_ramp_that_is_no_longer_the_best_opens_as_it_was_adopted(simulator):
    adopt_a_plan(Betting((10, 23, 47, 74, 80)))
    async with playing() as game:
        await simulator.open(game)
        assert "Adopted." in game.text
        await game.press("s")
        await game.sees("Saved plan.txt and plan.csv")
        assert "At +4,74" in (data_folder() / "plan.csv").read_text(encoding="utf-8")


async def test_practice_has_the_plans_bankroll_and_leaves_the_players_own(simulator):
    async with playing() as game:
        await simulator.open(game)
        await game.press("a", "y", "5", "p")
        assert "must cover your ramp's top bet" in game.text
        await game.press("0", "0", "0", "down", "2", "0", "minus", "9", "0", "a", "y")
        await game.press("up", "up", "right", "p")
        assert game.app.screen.view.seats == 2
        assert all(text in game.text for text in ("Bankroll 5,000", "Your bet: 20"))
        assert "break this bankroll" not in game.text
        await game.press("escape", "b", "c", "enter")
        assert all(text in game.text for text in ("Bankroll 1,000", "Your bet"))


async def test_no_size_of_window_breaks_the_charts(simulator):
    async with playing() as game:
        await simulator.open(game)
        for size in [(20, 5), (20, 40), *((80, height) for height in range(15, 22)), (300, 80)]:
            await game.resize(*size)
            await simulator.reach(game, 200_000)
        assert "Likely bankrolls" in game.text


async def test_the_plan_in_letters_only(simulator):
    new_user().change({"card_style": "letters"})
    async with playing() as game:
        await simulator.open(game)
        assert [character for character in game.text if not character.isascii()] == []


async def test_real_rounds_come_from_a_process_and_then_from_the_cache():
    async with playing() as game:
        await game.press("t", "b")
        await game.thinks()
        found = Survey(HouseRules(), rounds=200_000).remembered()
        assert shows(game, found)
        await game.press("escape", "b")
        assert shows(game, found)


async def test_a_process_that_fails_is_reported(monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "Python will not start with this")
    async with playing() as game:
        await game.press("t", "b")
        await game.thinks()
        assert "The simulator stopped" in game.text


async def test_only_the_chosen_rows_label_stands_out(simulator):
    async with playing() as game:
        await simulator.open(game)
        await game.press("down", "down")
        assert [label for label in ("Spread", "Hours") if game.style_of(label).bold] == ["Hours"]


async def test_an_adopted_plan_opens_with_its_bankroll(simulator):
    async with playing() as game:
        await simulator.open(game)
        await game.press(*"5000", "a", "y", "escape", "b")
        await simulator.reach(game, 200_000)
        assert ("Adopted." in game.text, shows(game, totals(200_000), 5000)) == (True, True)
        await game.press("right")
        assert "Press a to adopt" in game.text


async def test_a_page_asked_for_in_mid_simulation_is_saved_at_the_end(simulator):
    async with playing() as game:
        await simulator.open(game, 10_000)
        await game.press("s", "escape")
        assert "Leave? The page has not been saved" in game.text
        await game.press("n")
        assert not (data_folder() / "plan.txt").exists()
        await simulator.reach(game, 200_000)
        await game.sees("Saved plan.txt and plan.csv")


async def test_a_page_never_replaces_another_plans(simulator):
    async with playing() as game:
        await simulator.open(game)
        for keys, name in (("s", "plan"), ("5000s", "plan-2"), ("s", "plan-2")):
            await game.press(*keys)
            await game.sees(f"Saved {name}.txt")
    pages = [page.read_text("utf-8") for page in sorted(data_folder().glob("plan*.txt"))]
    assert [re.search(r"of\s([\d,]+)\.", page)[1] for page in pages] == ["5,000", "10,000"]


async def test_a_higher_minimum_moves_the_spread(simulator):
    async with playing() as game:
        await simulator.open(game)
        await game.press("r", "up", "up", "right", "right", "right", "enter")
        await simulator.reach(game, 200_000)
        assert shows(game, totals(200_000), spread=(25, 200))
