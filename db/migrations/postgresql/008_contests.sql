-- The twin of sqlite/008_contests.sql, which explains it.

ALTER TABLE players ADD COLUMN may_enrol BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN enrolled_by BIGINT NOT NULL DEFAULT 0;

CREATE TABLE rosters (
    tournament BIGINT NOT NULL REFERENCES tournaments,
    player BIGINT NOT NULL REFERENCES players,
    label TEXT NOT NULL,
    external_id TEXT NOT NULL,
    made BIGINT NOT NULL,
    PRIMARY KEY (tournament, player)
);
CREATE INDEX rosters_by_maker ON rosters (player) WHERE made = 1;

CREATE TABLE disqualifications (
    tournament BIGINT NOT NULL REFERENCES tournaments,
    player BIGINT NOT NULL REFERENCES players,
    PRIMARY KEY (tournament, player)
);

ALTER TABLE tournaments ADD COLUMN edition BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN paused BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN starts_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN ends_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN date_due BIGINT NOT NULL DEFAULT 0;
CREATE INDEX tournaments_by_date ON tournaments (date_due) WHERE date_due > 0;

ALTER TABLE pairings ADD COLUMN x_withdrawn BIGINT NOT NULL DEFAULT 0;
ALTER TABLE pairings ADD COLUMN o_withdrawn BIGINT NOT NULL DEFAULT 0;

ALTER TABLE matches ADD COLUMN corrected_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN corrected_by BIGINT NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN corrected_winner BIGINT NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN correction_note TEXT NOT NULL DEFAULT '';

CREATE TABLE climbers (
    tournament BIGINT NOT NULL REFERENCES tournaments,
    seed BIGINT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    won BIGINT NOT NULL,
    drawn BIGINT NOT NULL,
    lost BIGINT NOT NULL,
    lean BIGINT NOT NULL,
    recent BIGINT NOT NULL,
    ready_ms BIGINT NOT NULL,
    PRIMARY KEY (tournament, seed)
);

CREATE TABLE computer_meetings (
    tournament BIGINT NOT NULL REFERENCES tournaments,
    lower_level BIGINT NOT NULL,
    higher_level BIGINT NOT NULL,
    games BIGINT NOT NULL,
    PRIMARY KEY (tournament, lower_level, higher_level)
);
