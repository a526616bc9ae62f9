"""`cardgames paths`."""

import json

import click

from cardgames.flags.common import json_option
from cardgames.storage.paths import cache_folder, history_file, seats_folder, settings_file


@click.command()
@json_option
def paths(as_json: bool) -> None:
    """Show where the files are."""
    files = {"settings": settings_file(), "history": history_file(), "seats": seats_folder()}
    files["cache"] = cache_folder()
    lines = "\n".join(f"{name:<10}{path}" for name, path in files.items())
    click.echo(json.dumps(files, default=str) if as_json else lines)
