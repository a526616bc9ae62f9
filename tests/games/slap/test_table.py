from random import Random

import pytest

from cardgames.engine.errors import IllegalMove
from cardgames.games.slap.entry import SPEEDS
from cardgames.games.slap.matches import SlapRules
from cardgames.games.slap.race import AdaptiveComputer, Computer
from cardgames.games.slap.rules import Kind
from tests.support.slap import Seated
from tests.support.sweeps import first_unless_slow


def test_the_faster_reaction_wins_though_its_claim_comes_second(clock):
    game = Seated(clock, pings=(20, 300)).place(2)
    game.claim(1, 450, arrives=470)
    game.claim(2, 440, arrives=270)
    assert game.told[-2:] == [
        "Bo snapped in 440 ms and took 2 cards.",
        "Ana snapped in 450 ms: 10 ms too late.",
    ]


def test_the_server_waits_only_while_the_rival_could_still_win(clock):
    game = Seated(clock, pings=(20, 300)).place(2)
    game.claim(1, 450, arrives=470)
    clock.advance(0.309)
    assert game.view.game.pile == 2
    clock.advance(0.002)
    assert game.view.game.pile == 0
    game.claim(2, 600, arrives=120)
    assert game.told[-1] == "Bo snapped in 600 ms: 150 ms too late."


@pytest.mark.parametrize(("ping", "credited"), [(20, 850), (300, 570), (2000, 500)])
def test_a_claim_of_zero_is_held_to_the_lag_allowance(clock, ping, credited):
    game = Seated(clock, pings=(0, ping)).place(2)
    game.ask(2, "shown", card=2)
    game.claim(2, 0, arrives=900)
    clock.advance(0)
    assert game.told[-1] == f"Bo snapped in {credited} ms and took 2 cards."


def test_a_head_start_comes_off_the_left_players_time(clock):
    game = Seated(clock, head_start_ms=300).place(2)
    game.claim(2, 400, arrives=400)
    game.claim(1, 690, arrives=290)
    assert game.told[-2:] == [
        "Ana snapped in 690 ms (less 300) and took 2 cards.",
        "Bo snapped in 400 ms: 10 ms too late.",
    ]


def test_two_snaps_in_the_same_millisecond_leave_the_pile(clock):
    game = Seated(clock).place(2)
    game.claim(1, 400, arrives=400)
    game.claim(2, 400, arrives=0)
    assert (game.place(1).view.game.pile, "dead heat" in game.told[-2]) == (3, True)


@pytest.mark.parametrize(("sandwiches", "told"), [(True, "Ana snapped in"), (False, "False snap")])
def test_a_sandwich_is_a_match_only_in_its_variant(clock, sandwiches, told):
    game = Seated(clock, "8C QD 8H", rules=SlapRules(sandwiches)).place(3)
    game.claim(1, 400, arrives=400)
    clock.advance(0.01)
    assert game.told[-1].startswith(told)


def play_races(game, races, reaction, snaps_late=True):
    """Return how many of them the player won."""
    winners = []
    game.table.listen(
        lambda told: winners.extend(
            u.event.seat for u in told if u.event and u.event.kind is Kind.SNAPPED
        )
    )
    while len(winners) < races:
        now = game.view.game
        game.ask(1, "shown", card=now.placed)
        if now.winner:
            game.ask(1, "ready")
        elif game.table._game.racing:
            ms = reaction()
            game.clock.advance(ms / 1000)
            if snaps_late or game.table._game.racing:
                game.ask(1, "snap", card=now.placed, ms=ms)
        elif not game.clock.ring_next():
            game.ask(1, "place")
    return winners.count(1)


@pytest.mark.parametrize("snaps_late", [True, False])
@pytest.mark.parametrize("ms", first_unless_slow([600, 350, 1200]))
def test_the_adaptive_computer_settles_at_about_half(clock, ms, snaps_late):
    chance = Random(ms)
    game = Seated(clock, "", AdaptiveComputer(), rules=SlapRules(sandwiches=True), delay_ms=10_000)
    assert 80 <= play_races(game, 200, lambda: round(chance.gauss(ms, ms / 5)), snaps_late) <= 120


@pytest.mark.parametrize(
    ("computer", "fooled"),
    [(Computer(SPEEDS["easy"]), True), (Computer(800), False), (Computer(2000, exact=True), False)],
)
def test_only_a_slow_computer_calls_false_snaps(clock, computer, fooled):
    game = Seated(clock, "", computer)
    play_races(game, 40, lambda: 300)
    assert any("False snap! Computer" in sentence for sentence in game.told) == fooled


def test_in_first_to_n_running_out_brings_a_new_deal_with_the_score_kept(clock):
    game = Seated(clock, "", Computer(5000, exact=True), rules=SlapRules(first_to=12))
    play_races(game, 12, lambda: 300)
    assert (game.view.game.scores, game.view.game.winner) == ((12, 0), 1)
    assert "Computer has no cards left." in game.told


def test_only_whoever_paused_can_play_on(clock):
    game = Seated(clock, pings=(9, 9)).place(1)
    game.ask(1, "pause")
    with pytest.raises(IllegalMove, match="Whoever paused"):
        game.ask(2, "resume")
    game.ask(1, "resume")
    assert not game.view.paused


def test_a_drop_in_a_race_gives_nobody_a_free_pile(clock):
    game = Seated(clock, pings=(9, 9)).place(2)
    game.table.drop(2)
    with pytest.raises(IllegalMove, match="paused"):
        game.claim(1, 400, arrives=400)
    game.table.come_back(2)
    game.ask(2, "resume")
    assert (game.view.game.stocks, game.place(1).view.game.pile) == ((25, 25), 3)
