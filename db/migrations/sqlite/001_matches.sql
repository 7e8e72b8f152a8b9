-- Rows refer to each other by `pk`; only `id` is public. Columns ending in `_at` hold
-- milliseconds since 1970. Sides are 0 for x, 1 for o and -1 for neither. 0 or '' means "none".

CREATE TABLE site (
    pk INTEGER PRIMARY KEY CHECK (pk = 1),
    play_clock_ms INTEGER NOT NULL, -- it stands still while no server can take moves
    written_at INTEGER NOT NULL
) STRICT;
INSERT INTO site VALUES (1, 0, 0);

CREATE TABLE players (
    pk INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    bot INTEGER NOT NULL,
    computer_level INTEGER NOT NULL,
    deleted INTEGER NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players,
    events_only INTEGER NOT NULL,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (player, events_only, created_at);

-- A move rewrites one row of this table and touches no index.
CREATE TABLE matches (
    pk INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    asked_options TEXT NOT NULL, -- without the shuffles that the server drew
    creator INTEGER NOT NULL REFERENCES players,
    x_places INTEGER NOT NULL,
    o_places INTEGER NOT NULL,
    rotate INTEGER NOT NULL,
    initial_ms INTEGER NOT NULL,
    increment_ms INTEGER NOT NULL,
    per_move_ms INTEGER NOT NULL,
    first_move_ms INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    pool TEXT NOT NULL, -- its settings, if matchmaking made it
    tournament INTEGER NOT NULL,
    round INTEGER NOT NULL,
    created_at INTEGER NOT NULL,

    version INTEGER NOT NULL,
    status INTEGER NOT NULL, -- waiting, active, finished, aborted
    open_places INTEGER NOT NULL,
    x_left_ms INTEGER NOT NULL,
    o_left_ms INTEGER NOT NULL,
    turn_started_ms INTEGER NOT NULL, -- on the play clock
    draw_offer INTEGER NOT NULL,
    winner INTEGER NOT NULL,
    reason TEXT NOT NULL,
    ended_by INTEGER NOT NULL, -- the player who resigned, aborted or accepted a draw
    rematch TEXT NOT NULL,
    seq INTEGER NOT NULL, -- the order of finishing
    finished_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    timer INTEGER NOT NULL, -- none, by the date, by the play clock
    timer_due INTEGER NOT NULL, -- never later than the real deadline
    moves TEXT NOT NULL, -- separated by spaces
    timings TEXT NOT NULL -- "player,ms after created_at,ms left " for each move
) STRICT;
CREATE INDEX matches_listed ON matches (status, game, rated, created_at, pk);
CREATE INDEX matches_by_tournament ON matches (tournament, status, game, rated, created_at, pk)
    WHERE tournament > 0;
CREATE UNIQUE INDEX matches_by_seq ON matches (seq) WHERE seq > 0;
CREATE INDEX matches_by_timer ON matches (timer, timer_due) WHERE timer > 0;
CREATE INDEX matches_by_pool ON matches (pool, pk) WHERE status = 0 AND pool <> '';

CREATE TABLE seats (
    match_pk INTEGER NOT NULL REFERENCES matches,
    player INTEGER NOT NULL REFERENCES players,
    place INTEGER NOT NULL, -- the order of joining
    side INTEGER NOT NULL,
    taken INTEGER NOT NULL,
    -- Copies of the match's, so that a player's matches are filtered within one index.
    status INTEGER NOT NULL,
    game TEXT NOT NULL,
    rated INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (match_pk, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_listed ON seats (player, taken, status, game, rated, created_at, match_pk);

CREATE TABLE scores (
    player INTEGER NOT NULL REFERENCES players,
    game TEXT NOT NULL,
    won INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;

CREATE TABLE rivalries (
    player INTEGER NOT NULL REFERENCES players,
    other INTEGER NOT NULL REFERENCES players,
    game TEXT NOT NULL,
    won INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    PRIMARY KEY (player, other, game)
) STRICT, WITHOUT ROWID;

-- What each Idempotency-Key first gave.
CREATE TABLE receipts (
    player INTEGER NOT NULL REFERENCES players,
    request_key TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    status INTEGER NOT NULL,
    resource TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (player, request_key)
) STRICT, WITHOUT ROWID;
CREATE INDEX receipts_by_age ON receipts (created_at);
