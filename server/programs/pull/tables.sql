-- The tables of a SQLite copy. SQLite keeps the comments inside each, so `.schema` shows them.

CREATE TABLE matches (
    seq INTEGER PRIMARY KEY,  -- in the order of finishing; the other tables join on it
    id TEXT NOT NULL UNIQUE,
    change INTEGER NOT NULL,
    game TEXT NOT NULL,
    x TEXT,  -- present names; teammates are joined with +
    o TEXT,
    x_ids TEXT,
    o_ids TEXT,
    final_winner TEXT,  -- 'x', 'o' or NULL; it follows a correction, and is NULL if annulled
    winner TEXT,  -- as it was played
    reason TEXT,
    cause TEXT,
    detail TEXT,
    plies INTEGER,
    opening_plies INTEGER,
    rated INTEGER,
    tournament TEXT,
    round INTEGER,
    created_at TEXT,  -- in UTC, as date() and julianday() take it
    finished_at TEXT,
    options TEXT,  -- JSON
    clock TEXT,  -- JSON, or NULL if untimed
    corrected_at TEXT,
    corrected_by TEXT,
    correction_note TEXT,
    x_program TEXT,  -- the SHA-256 of a hosted program
    o_program TEXT,
    annulled_at TEXT,
    annulment_note TEXT
);

CREATE TABLE seats (
    -- A row for each player of each match.
    seq INTEGER NOT NULL REFERENCES matches,
    side TEXT NOT NULL,
    place INTEGER NOT NULL,  -- in the team, from 0
    player_id TEXT NOT NULL,
    player TEXT NOT NULL,  -- the present name
    outcome TEXT NOT NULL,  -- 'won', 'drawn', 'lost' or 'annulled'; it follows a correction
    PRIMARY KEY (seq, side, place)
) WITHOUT ROWID;

CREATE TABLE moves (
    seq INTEGER NOT NULL REFERENCES matches,
    ply INTEGER NOT NULL,  -- from 0
    match_id TEXT NOT NULL,  -- for showing; only seq has an index
    side TEXT NOT NULL,
    move TEXT NOT NULL,
    think_ms INTEGER,
    PRIMARY KEY (seq, ply)
) WITHOUT ROWID;

CREATE TABLE records (
    -- Each match as the export gives it.
    seq INTEGER PRIMARY KEY REFERENCES matches,
    record TEXT NOT NULL
);

CREATE TABLE undone (
    -- Records that the site lost when it was restored from a backup.
    id TEXT NOT NULL,
    set_aside_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    record TEXT NOT NULL
);

CREATE TABLE pull_doubts (
    -- Matches that have yet to come again since a restore.
    seq INTEGER PRIMARY KEY
);

CREATE TABLE pull_origin (
    -- One row: what this is a copy of, and how far it has got.
    site TEXT NOT NULL,
    filters TEXT NOT NULL,
    player_id TEXT NOT NULL,
    player_name TEXT NOT NULL,
    restored_after INTEGER NOT NULL,
    change INTEGER NOT NULL
);
