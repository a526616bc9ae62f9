"""Stylesheets and themes, read from the `styles` folder."""

import tomllib
from importlib.util import find_spec
from pathlib import Path

from textual.theme import Theme

# Textual wants real paths, and importlib.resources would add its imports to every start.
_INSTALLED = find_spec("cardgames.styles")
_IN_A_CLONE = Path(__file__).parents[2] / "styles"
_STYLES = Path(_INSTALLED.origin).parent if _INSTALLED and _INSTALLED.origin else _IN_A_CLONE


def stylesheet(name: str) -> Path:
    return _STYLES / f"{name}.tcss"


def themes() -> list[Theme]:
    tables = tomllib.loads((_STYLES / "themes.toml").read_text(encoding="utf-8"))
    return [Theme(name, **table) for name, table in tables.items()]
