"""Playing against one computer or several."""

from collections import deque
from random import Random

import pytest

from cardgames.engine.cards import parse_cards
from cardgames.engine.errors import IllegalMove
from cardgames.games import GAMES
from cardgames.games.slap.matches import GAMES as NAMES
from cardgames.games.slap.race import AdaptiveComputer, Computer
from cardgames.games.slap.rules import Kind, rebuild
from cardgames.games.slap.table import SlapTable
from cardgames.table.deals import Deals
from cardgames.table.messages import Request
from tests.support.clock import ManualClock
from tests.support.slap import Seated, rules_of


def first_race(clock, *computers, ms):
    game = Seated(clock, "JC", *computers, rules=rules_of("slapjack", len(computers) + 1)).place(1)
    game.ask(1, "shown", card=1)
    game.claim(1, ms, arrives=ms)
    return game


def test_each_computer_has_its_own_reaction_and_the_result_lists_everyone(clock):
    game = first_race(clock, Computer(800), Computer(800), Computer(800), ms=200)
    (race,) = game.events(Kind.SNAPPED)
    assert (race.seat, len({claim.ms for claim in race.claims})) == (1, 4)
    assert sorted(sentence.split(" slapped in ")[0] for sentence in game.told[-4:]) == [
        "Ana",
        "Kite",
        "Lark",
        "Wren",
    ]


def test_exact_computers_do_not_tie_with_each_other(clock):
    computers = [Computer(300, exact=True) for _ in range(3)]
    game = Seated(clock, "", *computers, rules=rules_of("slapjack", 4))
    game.play(lambda: 500, lambda view: len(game.events(Kind.SNAPPED, Kind.TIED)) == 12)
    races = game.events(Kind.SNAPPED)
    assert (len(races), {race.claims[0].ms for race in races}) == (12, {300})
    assert len({race.seat for race in races}) > 1


def test_a_computer_wins_no_sooner_than_its_time_when_the_person_has_burnt(clock):
    computer = Computer(500, exact=True)
    game = Seated(clock, "2C 3C 4C 5C JC", computer, rules=rules_of("slapjack")).place(1)
    game.claim(1, 100, arrives=900)
    game.place(1).ask(1, "shown", card=3)
    game.claim(1, 100, arrives=100)
    assert game.told[-1] == "Ana has burnt a card, so that slap does not count."
    clock.advance(0.399)
    assert game.view.game.pile == 3
    clock.advance(0.002)
    assert game.told[-1] == "Computer slapped in 500 ms and took 4 cards."


def test_the_last_card_of_a_debt_is_shown_for_the_placement_delay(clock):
    game = Seated(clock, "JC 2C", rules=rules_of("ratscrew"), delay_ms=800).place(2)
    clock.advance(0.799)
    assert game.view.game.pile == 2
    clock.advance(0.002)
    assert game.told[-1] == "The debt is over. Ana takes 2 cards."


@pytest.mark.parametrize("seats", [2, 6])
@pytest.mark.parametrize("name", NAMES)
def test_snapping_blindly_at_every_card_loses(name, seats):
    wins = 0
    for seed in range(10):
        computers = [AdaptiveComputer() for _ in range(seats - 1)]
        game = Seated(ManualClock(), "", *computers, rules=rules_of(name, seats), seed=seed)
        game.play(lambda: 1, lambda view: view.game.winner or 1 in view.game.out, blindly=True)
        wins += game.view.game.winner == 1
    assert wins == 0


def knocked_out(name, seed, **rules):
    game = Seated(
        ManualClock(), "", Computer(400), Computer(400), rules=rules_of(name, 3, **rules), seed=seed
    )
    game.play(lambda: 2000, lambda view: view.people_are_out or view.game.winner)
    return game


@pytest.mark.parametrize("name", NAMES)
def test_one_key_skips_to_the_result_once_every_person_is_out(name):
    games = (knocked_out(name, seed) for seed in range(20))
    game = next(game for game in games if game.view.people_are_out)
    game.ask(1, "hurry")
    assert game.view.game.winner == rebuild(game.table.save().record)[0].winner in (2, 3)
    assert game.clock.pending == []


def test_skipping_goes_through_a_new_deal_to_the_computers(clock):
    game = Seated(clock, "", Computer(400), Computer(400), rules=rules_of("snap", 3))
    last_cards = enumerate(("AC", "2C 4C 6C", "3C 5C"), 1)
    game.table._game.stocks = {seat: deque(parse_cards(cards)) for seat, cards in last_cards}
    game.place(1).clock.advance(2)
    game.ask(1, "hurry")
    assert game.view.game.winner in (2, 3)


def test_in_first_to_n_skipping_stops_at_the_deal_that_brings_the_person_back():
    game = knocked_out("slapjack", 1, first_to=99)
    game.ask(1, "hurry")
    game.clock.advance(2)
    assert (game.view.game.stocks, game.view.game.winner) == ((18, 17, 17), None)


def test_nobody_may_skip_while_a_person_is_in(clock):
    with pytest.raises(IllegalMove, match="every person is out"):
        Seated(clock, "", Computer(400)).ask(1, "hurry")


def test_a_game_is_carried_on_with_its_debt_its_burn_and_its_race(clock):
    rules, slap = rules_of("ratscrew", 3), GAMES["ratscrew"].game
    game = Seated(clock, "2C AC 5C 9D 9H 5D", Computer(500, exact=True), rules=rules).place(2)
    game.claim(1, 100, arrives=100)
    clock.advance(2)
    before = game.view.game
    assert (before.debt.owed, before.barred, before.top[-1].code) == (2, (1,), "5D")
    saved = slap.read_saved(slap.formats.saved.write(game.table.unfinished().saved))
    table = SlapTable(saved.setup, Deals(2), later := ManualClock(), [Computer(500, exact=True)])
    table.restore(saved)
    for seat in (1, 2):
        table.come_back(seat)
    assert (table.update().view.game, table.update().view.paused) == (before, False)
    table.request(1, Request("shown", table.state, card=4))
    later.advance(0.502)
    assert table.update().view.game.stocks == (16, 16, 20)


@pytest.mark.parametrize("snaps_late", [True, False])
def test_three_adaptive_computers_leave_the_player_a_fair_share(clock, snaps_late):
    chance, computers = Random(1), [AdaptiveComputer() for _ in range(3)]
    game = Seated(clock, "", *computers, rules=rules_of("slapjack", 4), delay_ms=10_000)
    shares = []

    def reaction():
        if not game.view.game.out:
            shares.append(len(game.updates))
        return round(chance.gauss(600, 120))

    game.play(reaction, lambda view: len(shares) > 150, snaps_late=snaps_late)
    results = [game.updates[at].event for at in shares[:-1]]
    won = sum(bool(event) and event.seat == 1 for event in results)
    assert 0.2 <= won / len(results) <= 0.45
