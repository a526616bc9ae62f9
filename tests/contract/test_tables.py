"""What every game's table must do, tried by seeded random play."""

from collections import Counter, defaultdict
from random import Random

import pytest

from cardgames.engine.errors import IllegalMove
from cardgames.games import GAMES
from cardgames.table.deals import Deals
from cardgames.table.messages import Command, Request, StoredGame, encode
from cardgames.ui.scene.screen import SceneScreen
from tests.support.clock import ManualClock
from tests.support.random_play import RandomTable, every_table, legal_actions, request_for

HOSTED = every_table("serve")
TABLES = HOSTED | {name: at for name, at in every_table("play").items() if at[0].serve is None}
SHARED = {name: at for name, at in TABLES.items() if GAMES.tables[at[0]].game.most_seats > 1}
"""Nothing of a game for one is ever sent."""
SEEDS = range(4)
EVERY_STEP_UNTIL = 40


@pytest.fixture(params=TABLES)
def at(request):
    return TABLES[request.param]


def restored(play):
    saved = play.game.read_saved(play.saved())
    table = play.game.new_table(saved.setup, Deals(0), ManualClock())
    table.restore(saved)
    for seat in play.seats:
        table.come_back(seat)
    for seat in play.seats:  # A slap game comes back paused, and only people lift that.
        scene = play.game.scene([table.update(seat)], (seat,))
        if any(action.move == Command.RESUME and action.enabled for action in scene.actions):
            table.request(seat, Request(Command.RESUME, scene.state))
    return table


def situations(play, repeats=3):
    """Each kind of moment in two games, a few times over. Restoring at every one is quadratic.

    A kind is what has just happened, and what each seat may now do.
    """
    seen = Counter()
    for _ in play.steps(games=2):
        news = [
            (u.event and u.event.kind, u.notice and u.notice.kind) for u in play.heard[None][-1]
        ]
        moves = [
            tuple(sorted({action.label for action in legal_actions(play.scene(seat))}))
            for seat in play.seats
        ]
        seen[kind := (len(play.results.records), *news, *sorted(moves))] += 1
        if seen[kind] <= repeats or len(play.requests) < EVERY_STEP_UNTIL:
            yield


def test_every_legal_move_is_accepted(at):
    """Later, seats that are offered one move take turns, since each try replays the game."""
    play, tried, turns = RandomTable(*at, seed=0), 0, Counter()
    for _ in situations(play):
        offers = defaultdict(list)
        for seat in play.seats:
            for action in legal_actions(play.scene(seat)):
                offers[action.move].append((seat, action))
        for move, offered in offers.items():
            turns[move] += 1
            is_early = len(play.requests) < EVERY_STEP_UNTIL
            for seat, action in offered if is_early else [offered[turns[move] % len(offered)]]:
                copy = restored(play)
                scene = play.game.scene([copy.update(seat)], (seat,))
                # The copy's pause has been lifted, and a race that was open has been tied.
                is_tied = action.timed and play.scene(seat).race.winnable
                if action in scene.actions and not is_tied:
                    copy.request(seat, request_for(action, scene, Random(tried)))
                    tried += 1
    assert tried >= 2


def test_every_key_of_a_scene_is_one_that_its_screen_hears(at):
    play = RandomTable(*at, seed=0)
    entry = GAMES.tables[at[0]]
    if not issubclass(entry.load(entry.screen), SceneScreen):
        return
    heard = {binding.key for binding in SceneScreen.BINDINGS if "press" in binding.action}
    for _ in play.steps():
        for scene in map(play.scene, play.seats):
            choices = [choice for action in scene.actions for choice in action.choices]
            assert {each.key for each in (*scene.actions, *choices, *scene.sheets)} <= {"", *heard}
            assert all(action.key or action.card for action in scene.actions)


def test_any_other_move_is_refused_and_changes_nothing(at):
    play = RandomTable(*at, seed=1)
    for _ in situations(play):
        before = (play.saved(), play.table.state, len(play.heard[None]))
        for seat in play.seats:
            scene = play.scene(seat)
            barred = [request_for(a, scene, Random(0)) for a in scene.actions if not a.enabled]
            for request in (*barred, Request("cheat", scene.state), Request("", scene.state)):
                with pytest.raises(IllegalMove):
                    play.table.request(seat, request)
        assert (play.saved(), play.table.state, len(play.heard[None])) == before


@pytest.mark.parametrize("at", SHARED.values(), ids=SHARED)
def test_what_a_server_sends_is_read_back_as_it_was(at):
    play = RandomTable(*at, seed=3)
    list(play.steps())
    format_, updates = play.game.formats.update, [u for batch in play.heard[1] for u in batch]
    assert [format_.read(encode(update)) for update in updates] == updates


def finished_game(at, seed):
    """The table, and its first game as each seat reads it back from storage."""
    play = RandomTable(*at, seed)
    list(play.steps())
    stored, names = play.game.formats.finished, [f"P{seat}" for seat in play.seats]
    record = play.results.records[0]
    return play, {
        seat: play.game.updates_of(stored.read(stored.write(StoredGame(seat, names, record))))
        for seat in play.seats
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_a_record_rebuilds_the_game(at, seed):
    play, retold = finished_game(at, seed)
    for seat, updates in retold.items():
        live = [update for batch in play.heard[seat] for update in batch if update.event]
        if play.table.in_play:  # The game was given up for a new deal.
            live.pop()
        assert [update.event for update in updates] == [update.event for update in live]
        cards = [
            [place.cards for place in play.scene(seat, [told[-1]]).places]
            for told in (updates, live)
        ]
        assert cards[0] == cards[1] != []


@pytest.mark.parametrize("seed", SEEDS)
def test_cards_are_conserved(at, seed):
    play, retold = finished_game(at, seed)
    totals = set()
    for moment in zip(*retold.values(), strict=True):
        scenes = [play.scene(seat, [update]) for seat, update in zip(retold, moment, strict=True)]
        totals |= {sum(place.count for place in scene.places) for scene in scenes}
        face_up = {
            (place.name, position): card
            for scene in scenes
            for place in scene.places
            for position, card in enumerate(place.cards)
            if card
        }
        assert max(Counter(face_up.values()).values(), default=0) <= max(totals) // 52
    assert len(totals) == 1
    assert totals.pop() % 52 == 0


def test_saving_and_restoring_at_any_point_changes_nothing(at):
    play = RandomTable(*at, seed=2)
    for _ in situations(play):
        copy = restored(play)
        if (race := play.scene(None).race) and race.winnable:  # Everyone went away, so it is a tie.
            assert copy.update().view.game.settled
            assert copy.update().view.game.scores == play.table.update().view.game.scores
            continue
        assert play.game.formats.saved.write(copy.save()) == play.saved()
        for seat in play.seats:
            now = play.scene(seat)
            again = play.game.scene([copy.update(seat)], (seat,))
            assert [place.count for place in again.places] == [place.count for place in now.places]
            if not any(action.move == "resume" for action in now.actions):
                assert (again.places, again.seats) == (now.places, now.seats)
                assert again.actions == now.actions
