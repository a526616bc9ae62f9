"""The settings, for a command that only reads them."""

import click

from cardgames.table.options import Choices


def saved_choices() -> Choices:
    """Any fault in the file is reported. Most commands never ask, so the imports wait."""
    from cardgames.storage.paths import settings_file
    from cardgames.storage.settings import every_setting
    from cardgames.storage.settings_file import SettingsFile

    file = SettingsFile(settings_file(), every_setting(click.get_current_context().obj))
    if file.problem:
        click.echo(f"cardgames: {file.problem}", err=True)
    return Choices(settings=file.values)
