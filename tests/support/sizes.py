"""Jobs that can be made any size. Each sets itself up, and then does its work inside `meter`."""

import asyncio
import io
import time
from contextlib import closing, redirect_stdout
from random import Random

from cardgames.cli.saved import export
from cardgames.games import GAMES
from cardgames.games.blackjack.coach.advice import VALUES
from cardgames.games.blackjack.coach.decisions import Decisions
from cardgames.games.blackjack.coach.progress import Marks, Skill, by_week
from cardgames.games.blackjack.coach.sitting import Sitting
from cardgames.games.blackjack.coach.strategy import ROWS
from cardgames.games.slap.entry import NO_SLAPS, SLAPS
from cardgames.net.server.store import Store
from cardgames.storage.past import gather_stats, newest_first
from cardgames.storage.paths import history_file
from tests.support.clock import ManualClock
from tests.support.data import rows
from tests.support.home import Window, for_real, new_user
from tests.support.net import serving
from tests.support.rooms import Friend, gather, room_of

BEGGAR = {SLAPS.name: NO_SLAPS}
_LONG_HEARTS = {"first_to": 1000, "level": "easy", "passing": "none"}


def _casino():
    window, sitting = Window.casino(), Sitting()

    def show(updates):
        window.updates = updates
        for update in updates:
            sitting.see(update, 1)

    window.client._table.stop_telling(window.show)
    window.client._table.listen(show, 1)
    return window, sitting


def _play_round(window):
    window.ask(1)
    while moves := window.view.moves(1):
        window.ask("stand" if "stand" in moves else "decline")


def rounds_in_a_sitting(size, meter):
    window, sitting = _casino()
    with closing(window.user.history), meter:
        for _ in range(size):
            _play_round(window)
    assert len(sitting.rounds) == size


def long_deal():
    """A deal of Beggar-My-Neighbour that lasts for thousands of cards."""
    return next(row["cards"] for row in rows("beggar_records") if "Nessler" in row["found_by"])


def long_slap_game(**given):
    return Window.at("ratscrew", for_real(long_deal()), **BEGGAR, **given)


def place_until(window, cards):
    while window.view.game.placed < cards:
        del window.updates[:-1]
        assert window.view.in_play
        if not window.clock.ring_next():
            window.ask("place")
    return window


def cards_in_a_slap_game(size, meter):
    window = long_slap_game()
    with closing(window.user.history), meter:
        place_until(window, size)


def plays_in_a_game_of_hearts(size, meter):
    """One person's cards, each with three of the computers'."""
    window = Window.at("hearts", for_real(), delay_ms=0, **_LONG_HEARTS)
    with closing(window.user.history), meter:
        for _ in range(size):
            while not window.view.game.moves:
                if not window.clock.ring_next():
                    window.ask("ready")
            assert not window.ask(window.view.game.moves[0]).refusals
            del window.updates[:-1]


def _user_with_records(size):
    window, _ = _casino()
    _play_round(window)
    history = window.user.history
    copy = """INSERT INTO records
        SELECT NULL, player, game, finished, practice, gain, bankroll, body
        FROM records WHERE id = 1"""
    history.write(lambda db: db.executemany(copy, [()] * (size - 1)))
    history.close()
    return new_user()


def records_in_the_statistics(size, meter):
    with closing(_user_with_records(size).history) as history, meter:
        assert gather_stats(history, "", GAMES).games["casino"].played == size
        assert len(newest_first(history, "")) == size


class _Lines(io.TextIOBase):
    count = 0

    def write(self, text):
        self.count += text.count("\n")
        return len(text)


def records_in_an_export(size, meter):
    _user_with_records(size).history.close()
    with redirect_stdout(_Lines()) as lines, meter:
        export.main([], obj=GAMES, standalone_mode=False)
    assert lines.count == size + 1


def _history_with_decisions(size):
    """Two hundred a week, of which a tenth were mistakes."""
    history, chance, now = new_user().history, Random(1), time.time()
    for number in range(size):
        at, loss = now - (size - number) * 3000, 0.1 * (number % 10 == 0)
        row = (at, chance.choice(list(ROWS)), chance.choice(VALUES), loss)
        history.add_row("INSERT INTO decisions VALUES (NULL, '', ?, ?, ?, 'basic', '{}', ?)", row)
    history.commit()
    return closing(history)


def decisions_behind_a_drill(size, meter):
    """What a drill of twenty questions asks of the history."""
    with _history_with_decisions(size) as history, meter:
        decisions = Decisions(history, "")
        assert decisions.ungraded() == []
        for _ in range(20):
            decisions.drilled(decisions.due(time.time())[0], False, time.time())


def decisions_in_progress(size, meter):
    with _history_with_decisions(size) as history, meter:
        weeks = by_week({skill: Marks(history, "").of(skill) for skill in Skill})
    assert sum(len(week.marks[Skill.PLAY]) for week in weeks) == size


def _store():
    return Store(history_file().parent / "data")


async def _showdown(friends):
    """One round, which everyone hears out."""
    for friend in friends:
        await friend.move("ready")
    for friend in friends * 2:
        await friend.move("stand")
    for friend in friends:
        del friend.frames[:], friend.updates[:]


async def rounds_in_a_room(size, meter):
    async with room_of(clock := ManualClock(), store=_store()) as server:
        friends = await gather(server, "Ana", "Bo")
        with meter:
            while sum(_score(server.first.table.players[1])) < size:
                await _showdown(friends)
                clock.advance(1)


def _score(player):
    return player.wins, player.losses, player.ties


async def place_in_a_room_until(friends, clock, cards):
    while (game := friends[0].view["game"])["placed"] < cards:
        assert not game["winner"]
        clock.advance(1)
        await friends[(game["turn"] or 1) - 1].move("place")
        for friend in friends:
            await friend.sync()
            del friend.frames[:], friend.updates[:]


async def cards_in_a_served_slap_game(size, meter):
    async with room_of(
        clock := ManualClock(), "ratscrew", long_deal(), _store(), **BEGGAR
    ) as server:
        friends = await gather(server, "Ana", "Bo")
        await friends[0].sync()
        with meter:
            await place_in_a_room_until(friends, clock, size)


async def plays_in_a_served_game_of_hearts(size, meter):
    async with room_of(clock := ManualClock(), "hearts", "", _store(), **_LONG_HEARTS) as server:
        ana = await Friend.join(server, "Ana", scenes=False)
        await ana.move("ready")
        with meter:
            for _ in range(size):
                while not (moves := ana.view["game"]["moves"]):
                    clock.advance(1)
                    await (ana.move("ready") if ana.view["waiting"] else ana.sync())
                assert await ana.move(moves[0]) is None
                del ana.frames[:], ana.updates[:]


async def rooms_on_a_server(size, meter):
    """Each is opened and plays a round, and then the server starts again with them all."""
    options = {"is_open": True, "limits": {"tables": size + 1}}
    with meter:
        async with serving(ManualClock(), store=_store(), **options) as server:
            for _ in range(size):
                ana = await Friend.join(server, "Ana", new=True)
                await _showdown([ana, await Friend.join(server, "Bo", code=ana.welcome["code"])])
        async with serving(ManualClock(), store=_store(), **options) as server:
            assert len(server.rooms) == size + 1


async def lines_of_chat(size, meter):
    async with room_of(clock := ManualClock(), store=_store()) as server:
        friends = await gather(server, "Ana", "Bo")
        with meter:
            for number in range(size):
                await friends[number % 2].send(type="say", text=f"Line {number}")
                for friend in friends:
                    assert (await friend.next("chat"))["text"] == f"Line {number}"
                    del friend.frames[:], friend.chat[:]
                clock.advance(1)


USUAL_SIZES = {
    records_in_the_statistics: 5000,
    records_in_an_export: 2000,
    decisions_behind_a_drill: 2000,
    decisions_in_progress: 2000,
    rounds_in_a_sitting: 100,
    cards_in_a_slap_game: 300,
    cards_in_a_served_slap_game: 100,
    plays_in_a_game_of_hearts: 65,
    plays_in_a_served_game_of_hearts: 65,
    rounds_in_a_room: 30,
    rooms_on_a_server: 20,
    lines_of_chat: 200,
}


def run(job, size, meter):
    """`CARDGAMES_HOME` must be an empty folder."""
    if work := job(size, meter):
        asyncio.run(work)
