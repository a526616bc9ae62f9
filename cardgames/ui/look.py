"""Stylesheets and themes, read from the installed `styles` folder."""

import tomllib
from importlib import import_module
from pathlib import Path

from textual.theme import Theme

# Textual wants real paths, and importlib.resources would add its imports to every start.
_STYLES = Path(import_module("cardgames.styles").__path__[0])


def stylesheet(name: str) -> Path:
    return _STYLES / f"{name}.tcss"


def themes() -> list[Theme]:
    tables = tomllib.loads((_STYLES / "themes.toml").read_text(encoding="utf-8"))
    return [Theme(name, **table) for name, table in tables.items()]
