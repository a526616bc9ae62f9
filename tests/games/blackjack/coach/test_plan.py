"""A betting plan: the simulator's figures, the formulas, and the command."""

import csv
import math
import re
from itertools import combinations, groupby, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames.engine.errors import BadValue
from cardgames.games.blackjack.coach import plan_words
from cardgames.games.blackjack.coach.outlook import (
    Outlook,
    Walk,
    Wishes,
    best_betting,
    walk_of,
    yields,
)
from cardgames.games.blackjack.coach.ramp import (
    Betting,
    bets_within,
    parse_ramp,
    parse_spread,
    step_of,
    usual_spread,
)
from cardgames.games.blackjack.coach.simulator import survey
from cardgames.games.blackjack.coach.simulator.results import AtCount, ByCount
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import HI_LO, KO, ZEN
from cardgames.storage.paths import cache_folder, settings_file
from tests.support.cli import refusal, run, run_json
from tests.support.data import rows

TABLE = ("decks", "soft17", "surrender", "penetration", "others", "strategy")
REFERENCE = {
    key: list(group) for key, group in groupby(rows("by_count"), lambda r: tuple(map(r.get, TABLE)))
}
SOME_RESULTS = st.lists(st.sampled_from([-20, -10, 0, 15]), min_size=1)
QUICK = ("plan", "--rounds", 30_000, "--max-hands", 2, "--jobs", 1)


def as_found(reference):
    def at(row):
        rounds = int(row["rounds"])
        net, squared = float(row["mean"]) * 10, float(row["mean_square"]) * 100
        return AtCount(rounds, round(net * rounds), round(squared * rounds))

    return ByCount({int(row["true_count"]): at(row) for row in reference})


STRIP = as_found(next(iter(REFERENCE.values())))


def best(found, spread, unit=None, system=HI_LO, decks=6, **wishes):
    table = survey.Survey(HouseRules(decks=decks), system=system)
    return best_betting(found, table, Wishes(bets_within(spread, unit), **wishes))


def best_ramp(found, spread, unit=1):
    return best(found, spread, unit).ramp


def score_of(found, betting):
    return Outlook(found, betting, 1000, 1, 100).walk.score


def with_edges(percents):
    return ByCount(
        {n: AtCount(10**5, round(edge * 10**4), 13 * 10**6) for n, edge in percents.items()}
    )


@pytest.mark.slow
@pytest.mark.parametrize("table", REFERENCE, ids="-".join)
def test_the_results_by_count_match_a_separate_simulator(table):
    decks, soft17, surrender, penetration, others, strategy = table
    told = run_json(
        *("plan", "--rounds", 1_000_000, "--jobs", 1, "--decks", decks, "--soft17", soft17),
        *("--penetration", penetration, "--others", others, "--strategy", strategy),
        "--surrender" if surrender == "1" else "--no-surrender",
    )
    right, misses = as_found(REFERENCE[table]), []
    assert [row["true_count"] for row in told["by_count"]] == list(range(-10, 11))
    for row in told["by_count"]:
        at, share = right[row["true_count"]], right.share(row["true_count"])
        root = math.sqrt(share * told["rounds"])
        misses.append((row["mean"] - at.mean) * root / math.sqrt(at.mean_square))
        assert abs(row["mean_square"] - at.mean_square) * root < 10
        assert abs(row["share"] / share - 1) * root < 15  # Counts come in runs.
    assert max(map(abs, misses)) < 4 and sum(miss**2 for miss in misses) < 47  # χ², 99.9%


@pytest.mark.parametrize(("win", "bankroll"), [(0.02, 20), (0.0, 25), (-0.03, 40)])
def test_the_risks_match_simulated_bankrolls(win, bankroll):
    steps = np.random.default_rng(1).random((4000, 3000), np.float32) < (1 + win) / 2
    broke = np.cumsum(2 * steps.astype(np.int8) - 1, axis=1, dtype=np.int16) <= -bankroll
    walk = Walk(win, 1 - win**2)
    for rounds in (500, 3000):
        seen = broke[:, :rounds].any(axis=1).mean()
        assert walk.trip_risk(bankroll, rounds) == pytest.approx(seen, abs=0.025)
    assert walk.risk_of_ruin(bankroll) == pytest.approx(walk.trip_risk(bankroll, 1e14), abs=1e-4)


def test_the_bankroll_needed_has_that_risk():
    walk = Walk(0.15, 1100)
    assert walk.risk_of_ruin(walk.bankroll_needed()) == pytest.approx(0.05)
    assert walk.rounds_to_outweigh_luck() == pytest.approx(1100 / 0.15**2)
    assert Walk(0, 1).bankroll_needed() is Walk(-1, 1).rounds_to_outweigh_luck() is None


def test_a_long_losing_trip_does_not_overflow():
    assert Walk(-1, 1).trip_risk(10_000, 10_000) == pytest.approx(0.5 + 1 / (200 * math.tau**0.5))
    assert Walk(-1, 1).trip_risk(1e12, 1) == 0


def test_no_ramp_within_the_spread_beats_the_best():
    def score(ramp):
        return walk_of(ramp, steps).score

    steps = yields(STRIP.grouped(step_of)).values()
    every = [(1, *bets) for bets in product(range(1, 9), repeat=4)]
    assert best_ramp(STRIP, (1, 8)) == max(every, key=score)
    assert best_ramp(STRIP, (10, 10)) == best_ramp(STRIP, (10, 11)) == (10,) * 5
    assert best_ramp(STRIP, (1, 10**9))[0] == 1
    assert [step_of(count) for count in (-9, 1, 2, 4, 5, 30)] == [0, 0, 1, 3, 4, 4]


@pytest.mark.parametrize(
    ("spread", "unit", "chip"),
    [((10, 80), None, 5), ((25, 220), None, 25), ((100, 800), None, 100), ((10, 120), 25, 25)],
)
def test_the_best_ramp_is_in_real_chips_within_the_spread(spread, unit, chip):
    ramp = best_ramp(STRIP, spread, unit)
    assert all(bet % chip == 0 and spread[0] <= bet <= spread[1] for bet in ramp)
    assert ramp[0] < ramp[-1]


def test_among_equal_ramps_the_lowest_is_best():
    for edge in range(1, 30):
        assert best_ramp(with_edges({0: edge / 17}), (10, 80)) == (10,) * 5


def test_a_best_ramp_never_falls():
    ramp = best_ramp(with_edges({1: -0.5, 2: 1, 3: 2, 4: -1}), (10, 80))
    assert ramp == tuple(sorted(ramp)) and ramp[0] < ramp[2]


@pytest.mark.parametrize(
    ("system", "decks", "counts"), [(KO, 6, range(-5, 6)), (ZEN, 2, range(1, 11))]
)
def test_the_steps_that_are_found_are_about_the_best(system, decks, counts):
    found = as_found(row for row in rows("by_system") if row["system"] == system.name)
    every = (best(found, (10, 80), steps=steps) for steps in combinations(counts, 4))
    chosen = best(found, (10, 80), None, system, decks)
    assert score_of(found, chosen) > 0.99 * max(score_of(found, each) for each in every)


def test_the_headline_owns_up_to_a_high_risk():
    def verdict(bankroll):
        return plan_words.verdict(Outlook(STRIP, Betting((10, 20, 40, 60, 80)), bankroll, 1, 1))

    assert re.fullmatch(r"You have the edge, but .* risk of ruin is \d\d%\.", verdict(3000))
    assert re.fullmatch(r"This is a winning game, .* under 1%\.", verdict(100_000))


@pytest.mark.parametrize(
    ("value", "margin", "written"),
    [(15.312, 1.53, "15.3 ± 1.5"), (15.312, 0.7, "15.3 ± 0.7"), (12345, 432, "12,300 ± 400"),
     (-0.01, 0.5, "0.0 ± 0.5")],
)  # fmt: skip
def test_a_figure_has_no_more_digits_than_are_sure(value, margin, written):
    assert plan_words.give_or_take(value, margin) == written


@given(
    st.dictionaries(st.integers(-3, 7), SOME_RESULTS, min_size=1),
    st.sampled_from([1, 10**3, 10**9]),
    st.sampled_from([0.01, 500, 10**12]),
    st.sampled_from([0.01, 20, 10**6]),
)  # fmt: skip
def test_any_results_can_be_put_into_words(results, times, bankroll, hours):
    found = ByCount(
        {
            count: AtCount(times * len(nets), times * sum(nets), times * sum(n * n for n in nets))
            for count, nets in results.items()
        }
    )
    outlook = Outlook(found, best(found, (10, 80)), bankroll, hours, 100)
    told = str([plan_words.step_rows(outlook), plan_words.figures(outlook)])
    told += plan_words.score(outlook, 3.0)
    assert not re.search(r"nan|inf|e[-+]\d|-0\.0* ", told)


def test_the_json_adds_up():
    told = run_json(*QUICK, "--ramp", " 5, 10 20;30,40 ", "--bankroll", "2,500", "--hours", 3)
    bets = [(told["ramp"][step_of(row["true_count"])], row) for row in told["by_count"]]
    win = sum(bet * row["share"] * row["mean"] for bet, row in bets)
    variance = sum(bet**2 * row["share"] * row["mean_square"] for bet, row in bets) - win**2
    assert (told["ramp"], told["rounds"]) == ([5, 10, 20, 30, 40], 30_000)
    assert [
        told[name] for name in ("win_per_round", "sd_per_round", "win_per_hour", "trip_risk")
    ] == (pytest.approx([win, variance**0.5, 100 * win, Walk(win, variance).trip_risk(2500, 300)]))


def test_steps_and_sitting_out_add_up_in_another_system():
    flags = (*QUICK, "--system", "ko", "--strategy", "basic", "--sit-out-below", " \N{MINUS SIGN}9")
    told = run_json(*flags, "--steps", "\N{MINUS SIGN}4, - 1 +2;+5", "--ramp", "+5,10,20,30,40")
    played = [row for row in told["by_count"] if row["true_count"] >= -9]
    bets = [(told["ramp"][step_of(row["true_count"], (-4, -1, 2, 5))], row) for row in played]
    assert (told["steps"], told["by_count"][0]["true_count"] < -25) == ([-4, -1, 2, 5], True)
    assert [told["win_per_round"], told["share_played"], told["score"]] == pytest.approx(
        [
            sum(bet * row["share"] * row["mean"] for bet, row in bets),
            sum(row["share"] for row in played),
            1e6 * (told["win_per_round"] / told["sd_per_round"]) ** 2,
        ]
    )
    said = run(*flags).out
    assert f"You play {told['share_played']:.0%} of the rounds." in said
    assert re.search(r"-10 or less +none", said) and "on the last plan" in said
    assert run(*flags).out == said


def test_sitting_out_every_round_is_no_ruin():
    said = run(*QUICK, "--penetration", 0, "--sit-out-below", 1).out
    assert "sit out every round" in said and "Risk" not in said


def test_the_page_is_one_page_and_its_cells_are_no_formulas():
    flags = (*QUICK, "--ramp", "10,20,40,60,1000", "--sit-out-below", -1, "--print")
    lines = run(*flags).out.splitlines()
    assert len(lines) <= 60 and max(map(len, lines)) < 80
    for part in (r"\+5 or more +1,000", r"S18 +S +Ds", "Hard 12 +5 +-2 +stand +hit", "Insurance"):
        assert any(re.search(part, line) for line in lines)
    cells = list(csv.reader(run(*flags, "csv").out.splitlines()))
    assert ["Hard 12", "5", "at -2", "stand", "hit"] in cells
    assert ["At +5 or more", "1000"] in cells
    assert all(cell[0].isalnum() for row in cells for cell in row)
    assert "Insurance" not in run(*flags, "--strategy", "basic").out


def test_the_page_lists_no_move_that_the_house_bars():
    page = run(*QUICK, "--no-surrender", "--double", "10-11", "--print").out
    assert not re.search(r"\d +surrender|9 .*double +hit", page)
    assert "Insurance" in page


def test_the_page_says_which_of_a_hands_two_indices_comes_first():
    page = run(*QUICK, "--system", "zen", "--sit-out-below", 1, "--print").out
    assert re.findall(r"Hard 15 +T +\S+ +(\w+)", page) == ["surrender", "stand"]
    assert "Consider surrender first" in " ".join(page.split())
    assert "+0" not in page and len(page.splitlines()) <= 60


def test_a_losing_game_is_called_one():
    said = run(*QUICK, "--pays", "6:5", "--penetration", 0, "--decks", 1, "--rounds", 200_000).out
    assert "This is a losing game: no ramp within the spread wins, so bet the minimum." in said
    assert re.search(r"Risk of ruin +certain", said) and "play chips" in said


def test_another_bankroll_plays_nothing_and_a_damaged_cache_is_made_again(monkeypatch):
    first, played, real = run_json(*QUICK), [], survey.Survey._play_batch
    monkeypatch.setattr(
        survey.Survey, "_play_batch", lambda *given: played.append(1) or real(*given)
    )
    again = run_json(*QUICK, "--bankroll", 99, "--spread", "5 to 500", "--max-bet", 500)
    assert (again["by_count"], played) == (first["by_count"], [])
    (file,) = cache_folder().glob("by-count-*")
    file.write_bytes(file.read_bytes().replace(b"1", b"2"))
    assert (run_json(*QUICK), played) == (first, [1])
    for other in (("--seed", 1), ("--others", 1), ("--strategy", "basic"), ("--penetration", 70)):
        assert run_json(*QUICK, *other)["by_count"] != first["by_count"]


def test_ctrl_c_reports_what_it_has_and_remembers_none_of_it(monkeypatch):
    def play(asked, start):
        if start:
            raise KeyboardInterrupt
        return real(asked, start)

    real = survey.Survey._play_batch
    monkeypatch.setattr(survey.Survey, "_play_batch", play)
    monkeypatch.setattr(survey, "BATCH", 1000)
    assert "Stopped after 1,000 rounds" in run(*QUICK).out
    assert not list(cache_folder().glob("by-count-*"))


def test_a_handful_of_rounds_claims_nothing():
    for rounds in (1, 999):
        said = refusal("plan", "--rounds", rounds)
        assert said == "cardgames: A plan needs at least 1,000 rounds, and is best on millions.\n"


def test_saved_rules_are_the_settings_and_flags_change_them():
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text('[casino]\ndecks = 2\nsoft17 = "hit"\n', encoding="utf-8")
    for command in (QUICK, ("edge", "--max-hands", 2), ("odds", "--player", "T6", "--dealer", "A")):
        saved = run_json(*command, "--saved-rules", "--soft17", "stand")
        assert saved == run_json(*command, "--decks", 2) != run_json(*command, "--decks", 6)


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("--ramp 10,20,40,60", "five whole bets"),
        ("--ramp 10,20,40,60,8.5", "five whole bets"),
        ("--ramp 0,20,40,60,80", "five whole bets"),
        ("--ramp 10,20,40,60,8000", "8,000 is outside the table's limits"),
        ("--spread 80-10", "wrong way round"),
        ("--spread 10-80 --min-bet 25", "10 is outside the table's limits, 25 to 1,000"),
        ("--spread lots", "not a spread"),
        ("--spread 1-8 --ramp 1,2,3,4,5", "not both"),
        ("--others 6", "at most 5 other players"),
        ("--others 2 --decks 1", "2 seats"),
        ("--bankroll 0", "more than zero"),
        ("--steps 1,2,3", "four whole counts"),
        ("--steps 1,3,3,4", "higher than the last"),
        ("--steps 1,2,3,11", "cannot include +11"),
        ("--sit-out-below 1.5", "one whole count"),
        ("--sit-out-below 11", "from -10 to +10"),
        ("--unit 100", "No bet in the spread 10-80"),
        ("--unit 25 --ramp 25,50,60,75,100", "60 is not a multiple"),
        ("--system zen --strategy hi-lo", "use own or basic"),
        ("--print --json", "not both"),
        ("--hours nan", "--hours"),
    ],
)
def test_bad_flags(flags, named):
    assert named in refusal("plan", *flags.split())


@given(
    st.text("0123456789,-–. to[]²٣\n", max_size=30) | st.text(),
    st.sampled_from([parse_ramp, parse_spread]),
)
def test_any_text_is_bets_or_a_clear_error(typed, parse):
    try:
        bets = parse(typed)
    except BadValue:
        return
    assert len(bets) == (5 if parse is parse_ramp else 2) and min(bets) >= 0


@pytest.mark.parametrize(
    ("least", "most", "spread"), [(1, 1000, (10, 80)), (25, 100, (25, 100)), (1, 20, (2, 16))]
)
def test_the_usual_spread_fits_the_table(least, most, spread):
    assert usual_spread(HouseRules(min_bet=least, max_bet=most)) == spread
