"""What a row of the history must hold to be read, as SQL. SQLite lets any column hold anything."""

_HUGE = 10**17
_YEAR_3000 = 32_503_680_000  # Windows can show no later date.


def _text(*columns: str) -> str:
    return " AND ".join(f"typeof({column}) = 'text'" for column in columns)


def whole(column: str, least: int = -_HUGE, most: int = _HUGE) -> str:
    return f"typeof({column}) = 'integer' AND {column} BETWEEN {least} AND {most}"


def _date(column: str) -> str:
    return f"typeof({column}) = 'real' AND {column} BETWEEN 0 AND {_YEAR_3000}"


def _all(*conditions: str) -> str:
    return f"({' AND '.join(conditions)})"


SOUND = {
    "players": _all(
        _text("player", "name"), whole("bankroll"), "typeof(speed) IN ('text', 'null')"
    ),
    "records": _all(
        _text("player", "game", "body"),
        _date("finished"),
        whole("practice", 0, 1),
        whole("gain"),
        f"(bankroll IS NULL OR {whole('bankroll')})",
    ),
    "reactions": _all(_text("player"), whole("record"), whole("practice", 0, 1), whole("ms", 0)),
    "unfinished": _all(
        _text("player", "game", "body"),
        "game NOT GLOB '*[^a-z0-9 -]*'",  # It names a lock file.
        whole("slot"),
        whole("in_play", 0, 1),
        whole("staked", 0),
    ),
    "decisions": _all(
        _text("player", "hand", "yardstick", "body"),
        _date("at"),
        whole("upcard"),
        f"(loss IS NULL OR typeof(loss) = 'real' AND abs(loss) < {_HUGE})",
    ),
    "drills": _all(
        _text("player", "hand"), whole("upcard"), whole("streak", 0), _date("at"), _date("due")
    ),
    "plans": _all(_text("player", "body")),
    "marks": _all(
        _text("player", "skill"),
        _date("at"),
        whole("correct", 0, 1),
        f"(ms IS NULL OR {whole('ms', 0)})",
    ),
}
