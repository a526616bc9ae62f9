"""Whatever a learner asks, and wherever they ask it, the answer is for one casino."""

import re

import pytest

from cardgames.games.blackjack.coach.casino import casino_of
from cardgames.games.blackjack.coach.progress import Marks, Skill
from cardgames.games.blackjack.coach.ramp import Betting
from cardgames.games.blackjack.coach.simulator.survey import Survey
from cardgames.games.blackjack.entry import HOUSE, SYSTEM, YARDSTICK
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import KO
from cardgames.storage.paths import settings_file
from tests.support.app import playing
from tests.support.cli import run, run_json
from tests.support.home import new_user
from tests.support.plans import adopt_a_plan

RULES = {"decks": 8, "soft17": "hit", "surrender": False}
FLAGS = ("--decks", 8, "--soft17", "hit", "--no-surrender")
NAMED = "8 decks, H17, no surrender · KO"
STANDARD = "6 decks, S17, surrender"
KO_BETS = Betting((25, 50, 75, 100, 150), (-6, -3, 0, 3), -20)
# A round that leaves the count at +1, and then 9 and 7 against a 10.
SIXTEEN = ("blackjack", "--table", "casino", "--cards", "9C 9D 9H 2S 8C 9S 8D 7H TS")


def adopt_ko(**more):
    adopt_a_plan(KO_BETS, KO, bankroll=7000, **RULES, **more)


def said(game):
    return " ".join(game.text.split())


@pytest.fixture(autouse=True)
def short_plans(monkeypatch):
    monkeypatch.setattr(Survey.__init__, "__defaults__", (0, "hi-lo", 2000, 0, KO))


def test_a_plan_brings_its_rules_to_its_player_alone():
    new_user().change({"casino.decks": 2, "system": "zen"})
    written = settings_file().read_bytes()
    adopt_ko()
    user = new_user()
    assert (user.settings[HOUSE], user.settings[SYSTEM]) == (HouseRules(**RULES), "ko")
    user.change({"casino.decks": 4, "yardstick": "basic"})
    assert (new_user().settings[HOUSE].decks, new_user().settings[YARDSTICK]) == (4, "basic")
    assert settings_file().read_bytes() == written
    user.pick_by_name("Kim", add=True)
    assert user.settings[HOUSE] == HouseRules(decks=2)


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("", "Step 1 of 6"),
        ("c", "Dealer hits soft 17"),
        ("sa", "against"),
        ("d1", "Ready?"),
        ("t", "With 8 decks, start from -28"),
        ("x", "Worked out for your rules"),
        ("i", "Running count"),
        ("p", "Goal"),
    ],
)
async def test_each_lesson_follows_the_plan_and_names_it(keys, shown):
    adopt_ko()
    async with playing(size=(80, 22)) as game:
        await game.press("t", *keys)
        await game.sees(shown)
        assert game.strips[1].text.strip() == NAMED


@pytest.mark.parametrize(
    ("flags", "verdict"),
    [((), "right to stand"), (("--yardstick", "basic"), "for hard 16 against a 10, hit")],
)
async def test_plays_are_graded_by_the_plan_unless_another_yardstick_is_chosen(flags, verdict):
    new_user().change({"coach": "correct", "delay_ms": 0})
    adopt_a_plan(surrender=False)
    async with playing(*SIXTEEN, *flags) as game:
        for key in ("enter", "s", "enter", "s"):
            await game.press(key)
            await game.thinks()
            await game.wait(1)
        assert f"Coach: {verdict}" in said(game)


def test_a_yardstick_in_the_settings_file_is_kept():
    new_user().change({"yardstick": "exact"})
    adopt_ko()
    assert new_user().settings[YARDSTICK] == "exact"


@pytest.mark.parametrize("keys", ["t y z", "b c down right enter", "o up up up right enter"])
async def test_a_change_of_rules_or_system_offers_a_new_plan(keys):
    adopt_ko()
    async with playing() as game:
        await game.press(*keys.split())
        assert "Work out your plan again? Your plan no longer" in said(game)
        await game.press("y")
        assert (game.screen, "The best" in game.text) == ("PlanScreen", True)
        await game.press("escape", "t")
        assert "Your plan no longer fits" in game.strips[1].text


async def test_a_running_count_for_other_decks_grades_no_bet():
    adopt_ko()
    async with playing("blackjack", "--decks", 2, "--coach", "correct") as game:
        assert "your bets are not graded here" in said(game)
        await game.press("enter")
    assert Marks(new_user().history, "", KO).of(Skill.BET) == []


async def test_a_practice_round_is_carried_on_with_its_coach_and_count():
    flags = ("--count", "shown", "--coach", "request", "--system", "ko", "--delay-ms", 0)
    cards = "TC TD TH TS 5C 9D 6H 7S"
    async with playing("blackjack", "--table", "casino", "--cards", cards, *flags) as game:
        for key in ("enter", "s", "enter"):
            await game.press(key)
            await game.wait(1)
        assert "KO count -21" in game.text
    async with playing() as game:
        await game.press("c")
        assert ("KO count -21" in game.text, "c Coach" in game.footer) == (True, True)
        await game.press("k")
    async with playing() as game:
        await game.press("c")
        assert "KO count" not in game.text
        assert "The running count so far is -21." in game.text


COMMANDS = [
    ("odds", "--player", "65", "--dealer", "A"),
    ("edge",),
    ("chart",),
    ("indices",),
    ("simulate", "--rounds", 100),
    ("plan", "--rounds", 2000),
]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_a_command_answers_for_the_players_casino_unless_it_names_rules(command):
    def first_line(*flags):
        return run(*command, *flags).out.splitlines()[0].rpartition(": ")[2]

    adopt_ko(player="Ana")
    has_system = command[0] in ("indices", "simulate", "plan")
    assert first_line().startswith(STANDARD)
    assert "8 decks" in run("--player", "ana", *command).out
    adopt_ko()
    assert first_line() == (NAMED if has_system else NAMED.removesuffix(" · KO"))
    assert first_line("--decks", 6).removesuffix(" · Hi-Lo") == STANDARD
    assert first_line("--preset", "las-vegas-strip").removesuffix(" · Hi-Lo") == STANDARD
    assert first_line("--saved-rules", "--decks", 6).startswith("6 decks, H17, no surrender")
    if has_system:
        assert first_line("--system", "zen") == NAMED.replace("KO", "Zen")
    if command[0] not in ("indices", "plan"):
        assert first_line("--table", "casino") == STANDARD


def test_a_bare_plan_is_the_adopted_one_and_any_option_makes_a_new_one():
    adopt_ko()
    kept = run_json("plan")
    assert (kept["ramp"], kept["steps"]) == (list(KO_BETS.ramp), list(KO_BETS.steps))
    assert (kept["sit_out_below"], kept["bankroll"], kept["system"]) == (-20, 7000, "ko")
    assert re.search(r"-3 to -1 +75", run("plan", "--print").out)
    new = run_json("plan", "--rounds", 2000)
    assert (new["ramp"][0], new["bankroll"], new["sit_out_below"]) == (25, 7000, None)
    named = run_json("plan", "--rounds", 2000, *FLAGS)
    assert (named["ramp"][0], named["bankroll"], named["system"]) == (10, 10_000, "hi-lo")
    new_user().change({"casino.decks": 6})
    assert "no longer fits" in run("plan").err


def test_indices_that_are_worth_nothing_are_left_out_of_the_words():
    worths = re.findall(r"\d\.\d{4}$", run("indices").out, re.MULTILINE)
    assert "0.0000" not in worths
    assert 22 < len(worths) < len(run_json("indices")["indices"])


def test_indices_begins_by_saying_where_those_that_are_taught_differ():
    opening = " ".join(run("indices").out.partition("Upcard")[0].split())
    assert "Hard 16 against 9, stand from +5; Hard 15 against A, surrender from +1." in opening
    assert "published" not in run("indices", "--system", "ko").out


async def test_the_trainer_shows_the_step_and_a_passed_step_stays_passed():
    history = new_user().history
    for right in [True] * 27 + [False] * 30:
        Marks(history, "").add(Skill.PLAY, right)
    Marks(history, "").add(Skill.COUNT_DOWN, True, 50_000)
    history.commit()
    async with playing() as game:
        await game.press("t")
        assert "Step 2 of 6: Count down a deck. Next: True count" in game.text
        assert "✓ Strategy drill" in game.text
        assert "▸ d 2 Count down a deck Get 3 of 4 right. You have 1." in said(game)
        await game.press("g")
        assert all(text in game.text for text in ("Bankroll 10,000", "Count +0"))


def test_a_name_that_is_nobodys_is_reported_and_has_no_plan():
    adopt_ko()
    result = run("edge", "--player", "Anna")
    assert result.out.startswith(STANDARD)
    assert "no player called 'Anna'" in result.err


def test_another_players_yardstick_leaves_a_plans_indices_alone():
    adopt_a_plan()
    bob = new_user()
    bob.pick_by_name("Bob", add=True)
    bob.change({"yardstick": "own"})
    assert (casino_of(new_user()).strategy, casino_of(bob).strategy) == ("hi-lo", "own")
