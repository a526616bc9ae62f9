"""Every version of each database, and what a sound row holds. A released step is never edited."""

_PARTS = """
    -- The earlier moves of a long game that is still in play: see `journal.py`.
    CREATE TABLE parts (
        owner TEXT NOT NULL,
        number INTEGER NOT NULL,
        journal TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (owner, number)
    );
    CREATE INDEX journals ON parts (journal, number);
"""
SETTINGS_IN_WORDS = """
    SELECT player, kinds.key AS key, words.value AS value
    FROM players, json_each('{
        "snap_speed": ["relaxed", "easy", "normal", "fast", "lightning", "adaptive"],
        "system": ["hi-lo", "ko", "zen"]
    }') AS kinds, json_each(kinds.value) AS words
    WHERE typeof(player) = 'text' AND instr(' ' || speed || ' ', ' ' || words.value || ' ')
"""
"""Up to version 3, a player's own settings were words, as in "fast ko", in the column `speed`."""

HISTORY = [
    """
    -- `player` is a name in lower case, and '' for the first player, whose name is a setting.
    CREATE TABLE players (
        player TEXT PRIMARY KEY, name TEXT NOT NULL, bankroll INTEGER NOT NULL, speed TEXT
    );
    CREATE TABLE records (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        finished REAL NOT NULL,
        practice INTEGER NOT NULL,
        gain INTEGER NOT NULL,
        bankroll INTEGER,
        body TEXT NOT NULL
    );
    -- After one scan of the table for unsound rows, the statistics read this index alone.
    CREATE INDEX results ON records (player, practice, game, id, gain, bankroll);
    CREATE TABLE reactions (
        record INTEGER NOT NULL,
        player TEXT NOT NULL,
        practice INTEGER NOT NULL,
        ms INTEGER NOT NULL
    );
    CREATE TABLE unfinished (
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        slot INTEGER NOT NULL,
        in_play INTEGER NOT NULL,
        staked INTEGER NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (player, game, slot)
    );
    """,
    """
    -- `hand` is a row of the chart. `loss` is null until the coach has graded the move.
    CREATE TABLE decisions (
        id INTEGER PRIMARY KEY,
        player TEXT NOT NULL,
        at REAL NOT NULL,
        hand TEXT NOT NULL,
        upcard INTEGER NOT NULL,
        yardstick TEXT NOT NULL,
        body TEXT NOT NULL,
        loss REAL
    );
    CREATE INDEX mistakes ON decisions (player, hand, upcard, loss, at) WHERE loss > 0;
    CREATE TABLE drills (
        player TEXT NOT NULL,
        hand TEXT NOT NULL,
        upcard INTEGER NOT NULL,
        streak INTEGER NOT NULL,
        at REAL NOT NULL,
        due REAL NOT NULL,
        PRIMARY KEY (player, hand, upcard)
    );
    """,
    """
    CREATE TABLE plans (at REAL NOT NULL, player TEXT PRIMARY KEY, body TEXT NOT NULL);
    -- One answer or bet, and whether it was right. `ms` is a count-down's time for a whole deck.
    CREATE TABLE marks (
        player TEXT NOT NULL,
        at REAL NOT NULL,
        skill TEXT NOT NULL,
        correct INTEGER NOT NULL,
        ms INTEGER
    );
    """,
    f"""
    CREATE TABLE settings (
        player TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (player, key)
    );
    INSERT OR IGNORE INTO settings {SETTINGS_IN_WORDS};
    UPDATE players SET speed = NULL;
    {_PARTS}
    CREATE TRIGGER game_gone AFTER DELETE ON unfinished BEGIN
        DELETE FROM parts WHERE owner = old.player || '/' || old.game || '/' || old.slot;
    END;
    CREATE TRIGGER game_put_aside AFTER UPDATE OF player ON unfinished BEGIN
        UPDATE parts SET owner = new.player || '/' || new.game || '/' || new.slot
        WHERE owner = old.player || '/' || old.game || '/' || old.slot;
    END;
    """,
]

PLAYERS_OWN = ("records", "reactions", "unfinished", "decisions", "drills", "marks")
"""The tables that a reset clears."""

SERVER = [
    "CREATE TABLE rooms (code TEXT PRIMARY KEY, body TEXT NOT NULL);",
    f"""
    {_PARTS}
    CREATE TRIGGER room_gone AFTER DELETE ON rooms BEGIN
        DELETE FROM parts WHERE owner = old.code;
    END;
    CREATE TRIGGER room_put_aside AFTER UPDATE OF code ON rooms BEGIN
        UPDATE parts SET owner = new.code WHERE owner = old.code;
    END;
    """,
]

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
    "settings": _all(_text("player", "key", "value")),
    "plans": _all(_text("player", "body")),
    "marks": _all(
        _text("player", "skill"),
        _date("at"),
        whole("correct", 0, 1),
        f"(ms IS NULL OR {whole('ms', 0)})",
    ),
}
