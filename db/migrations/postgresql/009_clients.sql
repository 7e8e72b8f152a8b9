-- The twin of sqlite/009_clients.sql, which explains it.
ALTER TABLE players ADD COLUMN suspended BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN plain_name TEXT COLLATE "C" NOT NULL DEFAULT '';
UPDATE players SET plain_name = folded_name;
INSERT INTO outlines SELECT '', pk FROM players WHERE name !~ '^[ -~]*$' ON CONFLICT DO NOTHING;
CREATE INDEX players_by_plain_name ON players (plain_name, pk) WHERE deleted = 0;
CREATE INDEX bots_by_plain_name ON players (plain_name, pk) WHERE deleted = 0 AND bot = 1;

CREATE TABLE blocks (
    player BIGINT NOT NULL REFERENCES players,
    blocked BIGINT NOT NULL REFERENCES players,
    PRIMARY KEY (player, blocked)
);

CREATE TABLE news (
    player BIGINT NOT NULL,
    number BIGINT NOT NULL,
    match_pk BIGINT NOT NULL,
    is_result BIGINT NOT NULL,
    PRIMARY KEY (player, number)
);
INSERT INTO news SELECT s.player, m.seq, m.pk, 1 FROM matches m CROSS JOIN seats s
WHERE m.seq > 0 AND s.match_pk = m.pk ORDER BY 1, 2;
CREATE INDEX matches_by_tournament_seq ON matches (tournament, seq) WHERE tournament > 0 AND seq > 0;
ALTER TABLE tournaments ADD COLUMN news_number BIGINT NOT NULL DEFAULT 0;
CREATE INDEX tournaments_by_news ON tournaments (news_number);
CREATE INDEX guests_by_player ON guests (player, tournament);

ALTER TABLE matches ADD COLUMN rating_rule BIGINT NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN x_rating_change DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN o_rating_change DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN rated_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN unsettles_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX ratings_by_unsettling ON ratings (unsettles_at, player) WHERE unsettles_at > 0;

CREATE TABLE rating_points (
    player BIGINT NOT NULL,
    game TEXT NOT NULL,
    seq BIGINT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player, game, seq)
);
INSERT INTO work SELECT 8, 0, 0, 0, 0 WHERE EXISTS (SELECT 1 FROM ratings);

CREATE TABLE webhooks (
    pk BIGINT PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    player BIGINT NOT NULL,
    url TEXT NOT NULL,
    secret TEXT NOT NULL,
    events BIGINT NOT NULL,
    state BIGINT NOT NULL,
    waiting BIGINT NOT NULL,
    failures BIGINT NOT NULL,
    failing_since_ms BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    delivered_at BIGINT NOT NULL,
    failed_at BIGINT NOT NULL,
    failure TEXT NOT NULL
);
CREATE INDEX webhooks_by_player ON webhooks (player, pk);

CREATE TABLE messages (
    pk BIGINT PRIMARY KEY,
    id TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE TABLE deliveries (
    webhook BIGINT NOT NULL REFERENCES webhooks,
    message BIGINT NOT NULL REFERENCES messages,
    PRIMARY KEY (webhook, message)
);
CREATE INDEX deliveries_by_message ON deliveries (message);

-- Some ratings will be found to have idled long enough already.
UPDATE site SET date_timer_due = 0;
