ALTER TABLE players ADD COLUMN suspended INTEGER NOT NULL DEFAULT 0;
-- Without case or accents. The next server that starts works out those that are not ASCII.
ALTER TABLE players ADD COLUMN plain_name TEXT NOT NULL DEFAULT '';
UPDATE players SET plain_name = folded_name;
INSERT INTO outlines SELECT '', pk FROM players WHERE name GLOB '*[^ -~]*' ON CONFLICT DO NOTHING;
CREATE INDEX players_by_plain_name ON players (plain_name, pk) WHERE deleted = 0;
CREATE INDEX bots_by_plain_name ON players (plain_name, pk) WHERE deleted = 0 AND bot = 1;

CREATE TABLE blocks (
    player INTEGER NOT NULL REFERENCES players,
    blocked INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (player, blocked)
) STRICT, WITHOUT ROWID;

-- What each player's matches have come to, in order: see db/news.h.
CREATE TABLE news (
    player INTEGER NOT NULL,
    number INTEGER NOT NULL,
    match_pk INTEGER NOT NULL,
    is_result INTEGER NOT NULL,
    PRIMARY KEY (player, number)
) STRICT, WITHOUT ROWID;
INSERT INTO news SELECT s.player, m.seq, m.pk, 1 FROM matches m CROSS JOIN seats s
WHERE m.seq > 0 AND s.match_pk = m.pk ORDER BY 1, 2;
CREATE INDEX matches_by_tournament_seq ON matches (tournament, seq) WHERE tournament > 0 AND seq > 0;
-- The order in which they ended, or were last ruled on afterwards.
ALTER TABLE tournaments ADD COLUMN news_number INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tournaments_by_news ON tournaments (news_number);
CREATE INDEX guests_by_player ON guests (player, tournament);

-- A RatingRule of db/records.h.
ALTER TABLE matches ADD COLUMN rating_rule INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN x_rating_change REAL NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN o_rating_change REAL NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN rated_at INTEGER NOT NULL DEFAULT 0;
-- When idling makes a settled one provisional.
ALTER TABLE ratings ADD COLUMN unsettles_at INTEGER NOT NULL DEFAULT 0;
CREATE INDEX ratings_by_unsettling ON ratings (unsettles_at, player) WHERE unsettles_at > 0;

-- A rating after each match that moved it.
CREATE TABLE rating_points (
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    seq INTEGER NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    PRIMARY KEY (player, game, seq)
) STRICT, WITHOUT ROWID;
-- The next server that starts works out those of the matches so far.
INSERT INTO work SELECT 8, 0, 0, 0, 0 WHERE EXISTS (SELECT 1 FROM ratings);

CREATE TABLE webhooks (
    pk INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    player INTEGER NOT NULL, -- -1 for the admin
    url TEXT NOT NULL,
    secret TEXT NOT NULL,
    events INTEGER NOT NULL, -- a bit for each WebhookEvent of db/webhooks.h
    state INTEGER NOT NULL, -- on, off, removed
    waiting INTEGER NOT NULL, -- its deliveries
    failures INTEGER NOT NULL, -- in a row
    failing_since_ms INTEGER NOT NULL, -- on the play clock
    created_at INTEGER NOT NULL,
    delivered_at INTEGER NOT NULL,
    failed_at INTEGER NOT NULL,
    failure TEXT NOT NULL
) STRICT;
CREATE INDEX webhooks_by_player ON webhooks (player, pk);

-- A body is stored once, however many receive it.
CREATE TABLE messages (
    pk INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE TABLE deliveries (
    webhook INTEGER NOT NULL REFERENCES webhooks,
    message INTEGER NOT NULL REFERENCES messages,
    PRIMARY KEY (webhook, message)
) STRICT, WITHOUT ROWID;
CREATE INDEX deliveries_by_message ON deliveries (message);
