"""Where the files are. `CARDGAMES_HOME` puts them all in one folder."""

import os
from pathlib import Path


def _home() -> Path | None:
    home = os.environ.get("CARDGAMES_HOME", "").strip()
    return Path(home).expanduser().absolute() if home else None


def data_folder() -> Path:
    if home := _home():
        return home
    from platformdirs import user_data_path

    return user_data_path("cardgames", appauthor=False)


def seats_folder() -> Path:
    return data_folder() / "seats"


def history_file() -> Path:
    return data_folder() / "history.sqlite3"


def cache_folder() -> Path:
    if home := _home():
        return home / "cache"
    from platformdirs import user_cache_path

    return user_cache_path("cardgames", appauthor=False)


def settings_file() -> Path:
    if home := _home():
        return home / "settings.toml"
    from platformdirs import user_config_path

    return user_config_path("cardgames", appauthor=False) / "settings.toml"
