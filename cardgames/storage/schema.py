"""Every version of each database. A released step is never edited: add another."""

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
    -- The statistics read this index alone, and never the bulky bodies.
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
]

PLAYERS_OWN = ("records", "reactions", "unfinished")
"""The tables that a reset clears."""

SERVER = [
    "CREATE TABLE rooms (code TEXT PRIMARY KEY, body TEXT NOT NULL);",
]
