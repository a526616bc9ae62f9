"""When things happen at a Snap table, and who is credited with the game."""

import pytest

from cardgames.engine.cards import parse_cards
from cardgames.games.slap.drill import DrillTable
from cardgames.games.slap.matches import SlapRules
from cardgames.games.slap.race import Computer, is_fair
from cardgames.games.slap.table import SlapTable
from cardgames.games.slap.view import SlapSetup
from cardgames.table.client import LocalClient
from cardgames.table.deals import Deals
from cardgames.table.messages import Request
from tests.support.net import Listener


class Players(Listener):
    def __init__(self, table, *names):
        super().__init__()
        self.table, self.client = table, LocalClient(table, *names)
        self.client.open(self)

    @classmethod
    def at_snap(cls, clock, cards, computer=None, **rules):
        setup = SlapSetup(SlapRules(**rules), delay_ms=0)
        table = SlapTable(
            setup, Deals(1, parse_cards(cards)), clock, [computer] if computer else []
        )
        return cls(table, *(["Ana"] if computer else ["Ana", "Bo"]))

    @classmethod
    def at_drill(cls, clock, finished, **rules):
        table = DrillTable(SlapSetup(SlapRules(**rules)), Deals(1), clock)
        table.saver.finished = lambda record, gain, seen: finished(seen)
        return cls(table, "Ana")

    def ask(self, seat, move, ms=0):
        self.client.send(seat, Request(move, self.view.state, card=self.view.game.placed, ms=ms))


def test_a_card_stays_uncovered_for_a_fifth_of_a_second(clock):
    game = Players.at_snap(clock, "2C 3C")
    game.ask(1, "place")
    clock.advance(0.05)
    game.ask(2, "place")
    clock.advance(0.149)
    assert game.view.game.pile == 1
    clock.advance(0.002)
    assert game.view.game.pile == 2


def test_the_record_has_the_time_of_each_move(clock):
    clock.advance(5)
    game = Players.at_snap(clock, "2C 3C")
    for seat in (1, 2):
        clock.advance(2)
        game.ask(seat, "place")
    assert [action.at for action in game.table.save().record.actions] == [0, 2000, 4000]


@pytest.mark.parametrize(("winner", "wins"), [(1, [1, 0]), (2, [0, 1])])
def test_the_winner_is_credited_and_a_rematch_needs_both(clock, winner, wins):
    game = Players.at_snap(clock, "7C 7D", first_to=1)
    for seat, move in ((1, "place"), (2, "place"), (winner, "snap")):
        game.ask(seat, move, ms=300)
        clock.advance(1)
    assert [player.wins for player in game.view.players] == wins
    game.ask(1, "ready")
    assert game.view.game.winner == winner
    game.ask(2, "ready")
    game.ask(1, "place")
    assert (game.view.game.winner, game.view.game.stocks) == (None, (25, 26))


def test_a_pause_and_its_end_are_each_announced(clock):
    game = Players.at_snap(clock, "")
    for move in ("pause", "resume"):
        game.ask(1, move)
    notices = [update.notice.kind for update in game.updates if update.notice]
    assert notices == ["joined", "joined", "paused", "resumed"]


def test_a_race_is_fair_up_to_a_ping_of_370_ms():
    assert [is_fair(ping) for ping in (0, 370, 371)] == [True, True, False]


def test_the_computers_card_is_timed_from_the_first_frame_that_shows_the_last_one(clock):
    game = Players.at_snap(clock, "2C 3C", Computer(900, exact=True))
    game.ask(1, "place")
    for _ in range(2):
        clock.advance(0.1)
        game.ask(1, "shown")
    clock.advance(0.099)
    assert game.view.game.pile == 1
    clock.advance(0.002)
    assert game.view.game.pile == 2


class Fooled(Computer):
    def snaps_falsely(self, chance):
        return True


def test_a_fooled_computer_takes_its_usual_time_to_snap(clock):
    game = Players.at_snap(clock, "2C 3C 4C", Fooled(1200, exact=True))
    for _ in range(2):
        clock.advance(1)
        game.ask(1, "place")
        game.ask(1, "shown")
    clock.advance(1.199)
    assert game.view.game.pile == 3
    clock.advance(0.002)
    assert (game.updates[-1].event.kind, game.view.game.stocks) == ("false_snap", (27, 25))


def to_the_match(clock):
    while clock.ring_next():
        pass


@pytest.mark.parametrize(("sandwiches", "gaps"), [(False, {1}), (True, {1, 2})])
def test_a_drill_is_twenty_matches_each_after_two_to_five_decoys(clock, sandwiches, gaps):
    stories, piles, seen_gaps = [], set(), set()
    game = Players.at_drill(clock, stories.append, sandwiches=sandwiches)
    for match in range(20):
        assert not stories
        to_the_match(clock)
        game.ask(1, "shown")
        top = [card.rank for card in reversed(game.view.game.top)]
        piles.add(game.view.game.pile)
        seen_gaps.add(top.index(top[0], 1))
        game.ask(1, "snap", ms=300 + match)
    assert (piles, seen_gaps) == ({3, 4, 5, 6}, gaps)
    assert [story[-1].view.drill.times for story in stories] == [tuple(range(300, 320))]
    game.ask(1, "snap")
    game.ask(1, "ready")
    assert (game.refusals, game.view.drill.times) == (["The drill is over."], ())


def test_a_drill_counts_a_false_snap_and_a_pause_starts_the_cards_again(clock):
    game = Players.at_drill(clock, None)
    while game.view.game.pile < 2:
        clock.ring_next()
    game.ask(1, "snap", ms=300)
    assert (game.view.drill.false_snaps, game.view.drill.times) == (1, ())
    to_the_match(clock)
    game.ask(1, "pause")
    to_the_match(clock)
    assert (game.view.paused, game.view.game.pile) == (True, 0)
    game.ask(1, "resume")
    to_the_match(clock)
    assert game.view.game.pile > 2
