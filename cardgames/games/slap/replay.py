"""A slap game told again: from its record, or by `replay`, whose moves are the races' winners."""

from collections import deque

from cardgames.engine.errors import BadValue, quoted
from cardgames.games.slap.rules.events import Claim, Step
from cardgames.games.slap.rules.game import SlapGame, rebuild
from cardgames.games.slap.rules.matches import SlapRules
from cardgames.games.slap.rules.record import SlapRecord
from cardgames.games.slap.table.view import SlapUpdate, TableView
from cardgames.games.slap.words.story import new_debt, tell_untimed
from cardgames.table.contract import Replay
from cardgames.table.deals import Deals
from cardgames.table.messages import Player, Update
from cardgames.text.grammar import listed

MOST_CARDS = 100_000


def retell_game(record: SlapRecord, players: tuple[Player, ...]) -> list[SlapUpdate]:
    return [
        Update(TableView(state, record.rules, players, view), event)
        for state, (event, view) in enumerate(rebuild(record)[1])
    ]


def replay_game(rules: SlapRules, deals: Deals, moves: list[str]) -> Replay:
    game, to_come, story = SlapGame(rules), deque(enumerate(moves, 1)), []
    while game.winner is None and game.placed < MOST_CARDS:
        if game.racing:
            steps = _race(game, *(to_come.popleft() if to_come else (len(moves) + 1, None)))
        elif game.needs_collect:
            steps = game.collect()
        else:
            steps = game.place(game.turn) if game.turn else game.deal(deals.next().cards)
        for event, cards in steps:
            view = TableView(0, rules, (), cards)
            story.append(" ".join([tell_untimed(event, view), *new_debt(event, view)]))
    if to_come:
        number, move = to_come[0]
        ended = "over" if game.winner else f"stopped at {MOST_CARDS:,} cards,"
        raise BadValue(
            f"Too many moves: the game was {ended} before move {number}, {quoted(move)}."
        )
    if game.winner is None:
        story.append(f"Nobody has won after {MOST_CARDS:,} cards, so the game is stopped.")
    return Replay(story, {"winner": game.winner, "cards_placed": game.placed})


def _race(game: SlapGame, number: int, move: str | None) -> list[Step]:
    seats = [str(seat) for seat in game.contenders]
    wanted = f"the seat that wins the race at card {game.placed:,}: {listed(seats, 'or')}"
    if move is None:
        raise BadValue(f"Too few moves: move {number} must be {wanted}.")
    if move not in seats:
        raise BadValue(f"Move {number}, {quoted(move)}, is refused. It must be {wanted}.")
    return game.snap([Claim(int(move), game.placed, 0)])
