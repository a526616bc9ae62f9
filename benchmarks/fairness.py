"""Are races fair over a slow link, against a liar, and against the adaptive computer?

Scripted players, each reacting in 450 ms give or take 90, play on the real server. A proxy delays
them by 10, 80 or 150 ms each way. The liar is the far player, who claims zero but sends its claim
when it really reacts; a bot that snaps at once gains more. The adaptive computer plays 2,000
races at each pace on a controlled clock.
"""

import asyncio
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from random import Random
from statistics import median
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.report import Row, Target, command_line, report
from cardgames.engine.cards import Card
from cardgames.games import GAMES
from cardgames.games.slap.matches import GAMES as SLAP_GAMES
from cardgames.games.slap.race import JITTER_MS, LONGEST_ALLOWANCE_MS, AdaptiveComputer
from cardgames.games.slap.rules import Kind
from cardgames.games.slap.table import SlapTable
from cardgames.games.slap.view import SlapSetup, SlapUpdate
from cardgames.net.connection import Limits
from cardgames.net.server.listening import ListeningSocket
from cardgames.net.server.server import Server
from cardgames.table.clock import Clock
from cardgames.table.deals import Deal, Deals
from tests.support.clock import ManualClock
from tests.support.proxy import Proxy
from tests.support.slap import Seated, rules_of


class Lag(NamedTuple):
    """Each way."""

    ms: int
    jitter_ms: int


NEAR, FAR = 1, 2
TWO, THREE = (Lag(10, 0), Lag(150, 20)), (Lag(10, 0), Lag(80, 10), Lag(150, 20))
REACTION_MS, SPREAD = 450, 0.2
TABLES, RACES_A_TABLE = 80, 26
# The server, the proxies and the players share one event loop. More would add lag of their own.
AT_ONCE = 40
LIARS, RACES_A_LIAR = 40, 8
PACES_MS, SETTLING_RACES, SETTLED_RACES = (350, 600, 1200), 20, 2000
PATIENCE_SECONDS = 120


class Pairs(Deals):
    """Every second card is a match, so that a deal is 26 races."""

    def next(self, decks: int = 1) -> Deal:
        deal = super().next(decks)
        ranked = sorted(deal.cards, key=lambda card: card.rank.name)
        # Neighbouring pairs differ, or the card placed over a dead heat would be a match too.
        starts = (*range(0, len(ranked), 4), *range(2, len(ranked), 4))
        return Deal([card for at in starts for card in ranked[at : at + 2]], deal.chance, None)


class Jacks(Deals):
    """At Slapjack, every card is a match. No order of pairs survives three seats and any leader."""

    def next(self, decks: int = 1) -> Deal:
        return Deal([Card.parse("JC")] * 52, super().next(decks).chance, None)


@dataclass
class Race:
    """Times are ms, by seat: what each player really took, and what the server credited."""

    took: dict[int, int] = field(default_factory=dict)
    credited: dict[int, int] = field(default_factory=dict)
    winner: int | None = None
    far_ping: int = 0


def _reaction_ms(chance: Random, mean_ms: int) -> int:
    return max(1, round(chance.gauss(mean_ms, mean_ms * SPREAD)))


class Player:
    """Places at once, and snaps at every match, even if the result has come by then."""

    def __init__(
        self, socket: ClientConnection, races: list[Race], seats: int, seed: int, lies: bool
    ) -> None:
        self._socket, self._races, self._seats, self._lies = socket, races, seats, lies
        self._chance = Random(seed)
        self._cards_a_race = 2 if seats == len(TWO) else 1

    async def join(self, **fields: object) -> str:
        await self._socket.send(json.dumps({"type": "hello", "protocol": 2, **fields}))
        welcome = json.loads(await self._socket.recv())
        self._seat = welcome["seat"]
        return welcome["code"]

    async def play(self) -> None:
        """Until it has heard every time of the last race."""
        answered = None
        async with asyncio.TaskGroup() as snaps:
            while len(self._races[-1].credited) < self._seats:
                message = json.loads(await self._socket.recv())
                if message["type"] != "updates":
                    continue
                for update in message["updates"]:
                    self._note(update)
                view = message["updates"][-1]["view"]
                if not (game := view["game"]) or view["state"] == answered:
                    continue
                answered, card = view["state"], game["placed"]
                if (
                    card % self._cards_a_race == 0
                    and game["pile"]
                    and not self._race(card).credited
                ):
                    snaps.create_task(self._snap(card, asyncio.get_running_loop().time()))
                elif game["turn"] == self._seat and card < self._cards_a_race * len(self._races):
                    await self._move("place", state=view["state"])

    def _race(self, card: int) -> Race:
        return self._races[card // self._cards_a_race - 1]

    def _note(self, update: dict) -> None:
        event = update["event"]
        if not (event and event["claims"]):
            return
        if event["kind"] == Kind.FALSE_SNAP:
            raise RuntimeError("A scripted player snapped at no match.")
        race = self._race(event["claims"][0]["card"])
        race.credited |= {claim["seat"]: claim["ms"] for claim in event["claims"]}
        race.far_ping = update["view"]["pings"][FAR - 1] or 0
        if event["kind"] == Kind.SNAPPED:
            race.winner = event["seat"]

    async def _snap(self, card: int, shown_at: float) -> None:
        await asyncio.sleep(_reaction_ms(self._chance, REACTION_MS) / 1000)
        ms = round((asyncio.get_running_loop().time() - shown_at) * 1000)
        self._race(card).took[self._seat] = ms
        await self._move("snap", state=0, card=card, ms=0 if self._lies else ms)

    async def _move(self, move: str, **fields: int) -> None:
        await self._socket.send(json.dumps({"type": "move", "move": move, **fields}))


async def _one_table(number: int, ports: list[int], count: int, lies: bool) -> list[Race]:
    """The last seat is the farthest, and the one that `lies`."""
    races, players, code = [Race() for _ in range(count)], [], ""
    async with AsyncExitStack() as links:
        for seat, port in enumerate(ports, 1):
            socket = await links.enter_async_context(connect(f"ws://127.0.0.1:{port}/", proxy=None))
            seed = len(ports) * number + seat - 1
            players.append(Player(socket, races, len(ports), seed, lies and port == ports[-1]))
            code = await players[-1].join(name=f"Seat {seat}", code=code, new=not code)
        playing = [asyncio.create_task(player.play()) for player in players]
        try:
            done, _ = await asyncio.wait(playing, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in playing:
                task.cancel()
    return races


async def _play(lags: Sequence[Lag], tables: int, count: int, lies: bool = False) -> list[Race]:
    # No score is high enough to end a game before its races are run.
    game, deals = ("snap", Pairs) if lags == TWO else ("slapjack", Jacks)
    setup, jitter = SlapSetup(rules_of(game, len(lags), first_to=99), online=True), Random(0)
    server = Server(
        ListeningSocket("127.0.0.1", 0),
        GAMES,
        lambda _, clock: SlapTable(setup, deals(), clock),
        Clock(),
        is_open=True,
        limits=Limits(tables=tables),
    )

    def delay(lag: Lag) -> float:
        return (lag.ms + jitter.uniform(-lag.jitter_ms, lag.jitter_ms)) / 1000

    async def in_turn(number: int) -> list[Race]:
        await asyncio.sleep(number * 0.03)  # Tables in step would queue behind each other.
        async with room:
            return await _one_table(number, [proxy.port for proxy in proxies], count, lies)

    room = asyncio.Semaphore(AT_ONCE)
    await server.start()
    port = server.listening.own_address.port
    async with AsyncExitStack() as stack:
        proxies = [await stack.enter_async_context(Proxy(port, partial(delay, g))) for g in lags]
        stack.push_async_callback(server.stop)
        async with asyncio.timeout(PATIENCE_SECONDS):
            played = await asyncio.gather(*map(in_turn, range(tables)))
    return [race for races in played for race in races]


def _percent(outcomes: list[bool]) -> float:
    return 100 * sum(outcomes) / len(outcomes)


def _between(measure: str, figure: float, least: float, most: float) -> Iterator[Row]:
    yield Row(measure, figure, "%", target=Target(least, at_least=True))
    yield Row(measure, figure, "%", target=Target(most))


def distance() -> Iterator[Row]:
    races = asyncio.run(_play(TWO, TABLES, RACES_A_TABLE))
    yield Row("Races", len(races), "", target=Target(2000, at_least=True))
    yield Row("Far player's ping, median", median(race.far_ping for race in races), "ms")
    yield from _between("Far player wins", _percent([r.winner == FAR for r in races]), 46, 54)
    unequal = [race for race in races if race.took[NEAR] != race.took[FAR]]
    deserved = _percent([race.winner == min(race.took, key=race.took.get) for race in unequal])
    yield Row("Truly faster player wins", deserved, "%", target=Target(97, at_least=True))


def three() -> Iterator[Row]:
    races = asyncio.run(_play(THREE, TABLES, RACES_A_TABLE))
    yield Row("Races of three", len(races), "", target=Target(2000, at_least=True))
    for seat, lag in enumerate(THREE, 1):
        share = _percent([race.winner == seat for race in races])
        yield from _between(f"Of three, the player at {lag.ms} ms wins", share, 29, 38)


def liar() -> Iterator[Row]:
    """The far player reacts as before, but always claims 0 ms."""
    races = asyncio.run(_play(TWO, LIARS, RACES_A_LIAR, lies=True))
    heard = [race for race in races if FAR in race.credited]
    gains = [race.took[FAR] - race.credited[FAR] for race in heard]
    allowance = min(median(race.far_ping for race in heard) + JITTER_MS, LONGEST_ALLOWANCE_MS)
    yield Row("Claims of zero", len(heard), "claims")
    yield Row("Time gained by the lie, median", median(gains), "ms")
    within = Target(1, of_ratio=True)
    yield Row("Most gained, against the allowance", max(gains), "ms", allowance, within)
    yield Row("Liar wins", _percent([race.winner == FAR for race in races]), "%")


def _against_the_computer(game: str, pace_ms: int) -> list[bool]:
    """Whether the player won each race, in whole games with shuffled decks."""
    chance, won, rules = Random(pace_ms), [], rules_of(game)
    table = Seated(ManualClock(), "", AdaptiveComputer(), rules=rules, seed=pace_ms)

    def count(updates: list[SlapUpdate]) -> None:
        events = [update.event for update in updates if update.event]
        won.extend(e.seat == 1 for e in events if e.kind in (Kind.SNAPPED, Kind.TIED))
        table.updates.clear()

    table.table.listen(count)
    races = SETTLING_RACES + SETTLED_RACES
    table.play(lambda: _reaction_ms(chance, pace_ms), lambda _: len(won) >= races)
    return won[SETTLING_RACES:]


def adaptive() -> Iterator[Row]:
    for game, pace in product(SLAP_GAMES, PACES_MS):
        share = _percent(_against_the_computer(game, pace))
        yield from _between(f"Wins against adaptive: {game}, {pace:,} ms", share, 40, 60)


MEASURES = {measure.__name__: measure for measure in (distance, three, liar, adaptive)}


def main() -> int:
    chosen = command_line(__doc__, MEASURES).parse_args().only or MEASURES
    return report((row for name in chosen for row in MEASURES[name]()), "websockets")


if __name__ == "__main__":
    sys.exit(main())
