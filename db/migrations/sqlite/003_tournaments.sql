CREATE TABLE tournaments (
    pk INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    organiser INTEGER NOT NULL REFERENCES players,
    game TEXT NOT NULL,
    options TEXT NOT NULL, -- without the shuffles that are drawn for each pairing
    format INTEGER NOT NULL, -- round robin, Swiss, knockout
    games_per_pairing INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    initial_ms INTEGER NOT NULL,
    increment_ms INTEGER NOT NULL,
    per_move_ms INTEGER NOT NULL,
    first_move_ms INTEGER NOT NULL,
    round_delay_ms INTEGER NOT NULL,
    status INTEGER NOT NULL, -- open, running, finished, cancelled
    rounds INTEGER NOT NULL,
    round INTEGER NOT NULL, -- the last that was paired
    next_round_at INTEGER NOT NULL, -- set only between rounds
    created_at INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    finished_at INTEGER NOT NULL
) STRICT;
CREATE INDEX tournaments_by_status ON tournaments (status, pk);
CREATE INDEX tournaments_by_timer ON tournaments (next_round_at) WHERE next_round_at > 0;

-- Anybody may join a tournament that has none.
CREATE TABLE guests (
    tournament INTEGER NOT NULL REFERENCES tournaments,
    player INTEGER NOT NULL REFERENCES players,
    place INTEGER NOT NULL,
    PRIMARY KEY (tournament, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE entrants (
    tournament INTEGER NOT NULL REFERENCES tournaments,
    player INTEGER NOT NULL REFERENCES players,
    seed INTEGER NOT NULL, -- from 0; until the start, the order of joining
    withdrawn INTEGER NOT NULL,
    forfeited_round INTEGER NOT NULL, -- the last in which they forfeited every game
    PRIMARY KEY (tournament, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_seed ON entrants (tournament, seed);

-- The key keeps a round from being made twice.
CREATE TABLE pairings (
    tournament INTEGER NOT NULL REFERENCES tournaments,
    round INTEGER NOT NULL,
    board INTEGER NOT NULL,
    x INTEGER NOT NULL, -- seeds, by their sides in the first game; o is -1 in a bye
    o INTEGER NOT NULL,
    games INTEGER NOT NULL, -- these totals follow from its finished matches
    x_won INTEGER NOT NULL,
    o_won INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    x_forfeited INTEGER NOT NULL,
    o_forfeited INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    PRIMARY KEY (tournament, round, board)
) STRICT, WITHOUT ROWID;
CREATE INDEX pairings_under_way ON pairings (tournament) WHERE ended = 0;

ALTER TABLE matches ADD COLUMN board INTEGER NOT NULL DEFAULT 0;
-- Whether o has shown up, while x has yet to move. It decides between one forfeit and two.
ALTER TABLE matches ADD COLUMN o_showed_up INTEGER NOT NULL DEFAULT 0;

-- A copy of the match's, so that an entrant's matches are found without reading all the others.
ALTER TABLE seats ADD COLUMN tournament INTEGER NOT NULL DEFAULT 0;
CREATE INDEX seats_by_tournament
    ON seats (tournament, player, taken, status, game, rated, created_at, match_pk)
    WHERE tournament > 0;

CREATE TABLE ratings (
    player INTEGER NOT NULL REFERENCES players,
    game TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    standing INTEGER NOT NULL, -- on the leaderboard: 0 left the site, 1 provisional, 2 settled
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_ranked ON ratings (game, standing, rating, player);
