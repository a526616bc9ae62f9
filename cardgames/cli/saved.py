"""`cardgames paths` and `stats`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import click

from cardgames.cli.games import GAMES
from cardgames.cli.player import open_user_data, player_option
from cardgames.engine.errors import CardGamesError
from cardgames.engine.money import as_number, chips
from cardgames.flags.common import json_option
from cardgames.storage.history import History
from cardgames.storage.paths import cache_folder, history_file, seats_folder, settings_file
from cardgames.storage.stats import GameStats, Reactions, Stats, gather_stats
from cardgames.storage.user_data import UserData
from cardgames.text.past import footnote, reaction_summary, results_table


@click.command()
@json_option
def paths(as_json: bool) -> None:
    """Show where the files are."""
    files = {"settings": settings_file(), "history": history_file(), "seats": seats_folder()}
    files["cache"] = cache_folder()
    lines = "\n".join(f"{name:<10}{path}" for name, path in files.items())
    click.echo(json.dumps(files, default=str) if as_json else lines)


def _check(history: History) -> None:
    if history.refusal:
        raise history.refusal
    if history.unreadable:
        step = "Close that program" if history.is_locked else "Check the file and its folder"
        raise CardGamesError(
            f"Cannot read {history.path}: {history.unreadable}. {step}, then try again."
        )


def damage_report(history: History, damage: str) -> click.ClickException:
    rest = (
        "a game that meets the damage carries the rest over to a new file"
        if history.notice
        else "the rest is not affected"
    )
    return click.ClickException(
        f"{damage}\nNothing was changed. You can restore a backup of {history.path}, "
        f"or play on: {rest}."
    )


@contextmanager
def reading() -> Iterator[UserData]:
    """Whatever can be read is printed. If anything cannot, the command then fails."""
    user = open_user_data(add=False)
    history = user.history
    history.check_all()
    _check(history)
    yield user
    _check(history)
    if user.settings_problem:
        click.echo(f"cardgames: {user.settings_problem}", err=True)
    if damage := f"{history.notice} {history.skipped}".strip():
        raise damage_report(history, damage)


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
