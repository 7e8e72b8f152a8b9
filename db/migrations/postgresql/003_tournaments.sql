-- The twin of sqlite/003_tournaments.sql, which explains it.

CREATE TABLE tournaments (
    pk BIGINT PRIMARY KEY,
    id TEXT COLLATE "C" NOT NULL UNIQUE,
    name TEXT COLLATE "C" NOT NULL,
    organiser BIGINT NOT NULL REFERENCES players,
    game TEXT COLLATE "C" NOT NULL,
    options TEXT COLLATE "C" NOT NULL,
    format BIGINT NOT NULL,
    games_per_pairing BIGINT NOT NULL,
    rated BIGINT NOT NULL,
    initial_ms BIGINT NOT NULL,
    increment_ms BIGINT NOT NULL,
    per_move_ms BIGINT NOT NULL,
    first_move_ms BIGINT NOT NULL,
    round_delay_ms BIGINT NOT NULL,
    status BIGINT NOT NULL,
    rounds BIGINT NOT NULL,
    round BIGINT NOT NULL,
    next_round_at BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    started_at BIGINT NOT NULL,
    finished_at BIGINT NOT NULL
);
CREATE INDEX tournaments_by_status ON tournaments (status, pk);
CREATE INDEX tournaments_by_timer ON tournaments (next_round_at) WHERE next_round_at > 0;

CREATE TABLE guests (
    tournament BIGINT NOT NULL REFERENCES tournaments,
    player BIGINT NOT NULL REFERENCES players,
    place BIGINT NOT NULL,
    PRIMARY KEY (tournament, player)
);

CREATE TABLE entrants (
    tournament BIGINT NOT NULL REFERENCES tournaments,
    player BIGINT NOT NULL REFERENCES players,
    seed BIGINT NOT NULL,
    withdrawn BIGINT NOT NULL,
    forfeited_round BIGINT NOT NULL,
    PRIMARY KEY (tournament, player)
);
CREATE INDEX entrants_by_seed ON entrants (tournament, seed);

CREATE TABLE pairings (
    tournament BIGINT NOT NULL REFERENCES tournaments,
    round BIGINT NOT NULL,
    board BIGINT NOT NULL,
    x BIGINT NOT NULL,
    o BIGINT NOT NULL,
    games BIGINT NOT NULL,
    x_won BIGINT NOT NULL,
    o_won BIGINT NOT NULL,
    drawn BIGINT NOT NULL,
    x_forfeited BIGINT NOT NULL,
    o_forfeited BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    PRIMARY KEY (tournament, round, board)
);
CREATE INDEX pairings_under_way ON pairings (tournament) WHERE ended = 0;

ALTER TABLE matches ADD COLUMN board BIGINT NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN o_showed_up BIGINT NOT NULL DEFAULT 0;

ALTER TABLE seats ADD COLUMN tournament BIGINT NOT NULL DEFAULT 0;
CREATE INDEX seats_by_tournament
    ON seats (tournament, player, taken, status, game, rated, created_at, match_pk)
    WHERE tournament > 0;

CREATE TABLE ratings (
    player BIGINT NOT NULL REFERENCES players,
    game TEXT COLLATE "C" NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    standing BIGINT NOT NULL,
    PRIMARY KEY (player, game)
);
CREATE INDEX ratings_ranked ON ratings (game, standing, rating, player);
