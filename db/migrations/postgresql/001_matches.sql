-- The twin of sqlite/001_matches.sql, which explains it.

CREATE TABLE site (
    pk BIGINT PRIMARY KEY CHECK (pk = 1),
    play_clock_ms BIGINT NOT NULL,
    written_at BIGINT NOT NULL, -- by this database's clock, which all servers share
    journal_number BIGINT NOT NULL,
    date_timer_due BIGINT NOT NULL, -- no stored timer of the kind is due earlier
    play_timer_due BIGINT NOT NULL
) WITH (fillfactor = 10);
INSERT INTO site VALUES (1, 0, 0, 0, 0, 0);

-- What each recent commit changed, for the other servers' caches and watchers.
CREATE TABLE journal (
    number BIGINT PRIMARY KEY,
    entry TEXT NOT NULL
);

CREATE TABLE players (
    pk BIGINT PRIMARY KEY,
    id TEXT COLLATE "C" NOT NULL UNIQUE,
    name TEXT COLLATE "C" NOT NULL,
    folded_name TEXT COLLATE "C" NOT NULL UNIQUE,
    password_hash TEXT COLLATE "C" NOT NULL,
    bot BIGINT NOT NULL,
    computer_level BIGINT NOT NULL,
    deleted BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE TABLE tokens (
    hash TEXT COLLATE "C" PRIMARY KEY,
    player BIGINT NOT NULL REFERENCES players,
    events_only BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX tokens_by_player ON tokens (player, events_only, created_at);

CREATE TABLE matches (
    pk BIGINT PRIMARY KEY,
    id TEXT COLLATE "C" NOT NULL UNIQUE,
    game TEXT COLLATE "C" NOT NULL,
    options TEXT COLLATE "C" NOT NULL,
    asked_options TEXT COLLATE "C" NOT NULL,
    creator BIGINT NOT NULL REFERENCES players,
    x_places BIGINT NOT NULL,
    o_places BIGINT NOT NULL,
    rotate BIGINT NOT NULL,
    initial_ms BIGINT NOT NULL,
    increment_ms BIGINT NOT NULL,
    per_move_ms BIGINT NOT NULL,
    first_move_ms BIGINT NOT NULL,
    rated BIGINT NOT NULL,
    pool TEXT COLLATE "C" NOT NULL,
    tournament BIGINT NOT NULL,
    round BIGINT NOT NULL,
    created_at BIGINT NOT NULL,

    version BIGINT NOT NULL,
    status BIGINT NOT NULL,
    open_places BIGINT NOT NULL,
    x_left_ms BIGINT NOT NULL,
    o_left_ms BIGINT NOT NULL,
    turn_started_ms BIGINT NOT NULL,
    draw_offer BIGINT NOT NULL,
    winner BIGINT NOT NULL,
    reason TEXT COLLATE "C" NOT NULL,
    ended_by BIGINT NOT NULL,
    rematch TEXT COLLATE "C" NOT NULL,
    seq BIGINT NOT NULL,
    finished_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    timer BIGINT NOT NULL,
    timer_due BIGINT NOT NULL,
    moves TEXT COLLATE "C" NOT NULL,
    timings TEXT COLLATE "C" NOT NULL
) WITH (fillfactor = 70); -- room for a move to rewrite its row in place
CREATE INDEX matches_listed ON matches (status, game, rated, created_at, pk);
CREATE INDEX matches_by_tournament ON matches (tournament, status, game, rated, created_at, pk)
    WHERE tournament > 0;
CREATE UNIQUE INDEX matches_by_seq ON matches (seq) WHERE seq > 0;
CREATE INDEX matches_by_timer ON matches (timer, timer_due) WHERE timer > 0;
CREATE INDEX matches_by_pool ON matches (pool, pk) WHERE status = 0 AND pool <> '';

CREATE TABLE seats (
    match_pk BIGINT NOT NULL REFERENCES matches,
    player BIGINT NOT NULL REFERENCES players,
    place BIGINT NOT NULL,
    side BIGINT NOT NULL,
    taken BIGINT NOT NULL,

    status BIGINT NOT NULL,
    game TEXT COLLATE "C" NOT NULL,
    rated BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (match_pk, player)
);
CREATE INDEX seats_listed ON seats (player, taken, status, game, rated, created_at, match_pk);

CREATE TABLE scores (
    player BIGINT NOT NULL REFERENCES players,
    game TEXT COLLATE "C" NOT NULL,
    won BIGINT NOT NULL,
    drawn BIGINT NOT NULL,
    lost BIGINT NOT NULL,
    PRIMARY KEY (player, game)
);

CREATE TABLE rivalries (
    player BIGINT NOT NULL REFERENCES players,
    other BIGINT NOT NULL REFERENCES players,
    game TEXT COLLATE "C" NOT NULL,
    won BIGINT NOT NULL,
    drawn BIGINT NOT NULL,
    lost BIGINT NOT NULL,
    PRIMARY KEY (player, other, game)
);

CREATE TABLE receipts (
    player BIGINT NOT NULL REFERENCES players,
    request_key TEXT COLLATE "C" NOT NULL,
    fingerprint TEXT COLLATE "C" NOT NULL,
    status BIGINT NOT NULL,
    resource TEXT COLLATE "C" NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (player, request_key)
);
CREATE INDEX receipts_by_age ON receipts (created_at);
