"""`cardgames stats`."""

import json
from dataclasses import asdict
from typing import Any

import click

from cardgames.cli.games import GAMES
from cardgames.cli.saved import reading
from cardgames.engine.money import as_number, chips
from cardgames.flags.common import json_option
from cardgames.flags.player import player_option
from cardgames.storage.stats import GameStats, Reactions, Stats, gather_stats
from cardgames.text.past import footnote, reaction_summary, results_table


@click.command()
@player_option
@json_option
def stats(as_json: bool) -> None:
    """Show a player's results, streaks and reaction times."""
    with reading() as user:
        _print_stats(gather_stats(user.history, user.player.key, GAMES), user.player.name, as_json)


def _print_stats(found: Stats, name: str, as_json: bool) -> None:
    if not as_json:
        lines = [
            f"{name}: bankroll {chips(found.bankroll)}",
            *results_table(found, GAMES),
            footnote(found),
            *(f"{r.game.title} reactions in ms: {reaction_summary(r)}" for r in found.reactions),
        ]
        click.echo("\n".join(filter(None, lines)))
        return
    summary = {
        "player": name,
        "bankroll": as_number(found.bankroll),
        "games": {game: _game_json(game, row) for game, row in found.games.items()},
        "practice_games": found.practice_games,
        "reactions": _reactions_json(found.reactions[0]),
        "reactions_by_game": {r.game.name: _reactions_json(r) for r in found.reactions if r.times},
    }
    click.echo(json.dumps(summary))


def _reactions_json(own: Reactions) -> dict[str, Any]:
    return {"count": len(own.times), "best_ms": own.best_ms, "median_ms": own.median_ms}


def _game_json(game: str, row: GameStats) -> dict[str, Any]:
    figures = asdict(row)
    gain = figures.pop("gain")
    return figures | {"net": as_number(gain) if GAMES.record_kind(game).for_chips else None}
