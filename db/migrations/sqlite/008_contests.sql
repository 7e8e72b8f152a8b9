ALTER TABLE players ADD COLUMN may_enrol INTEGER NOT NULL DEFAULT 0;
-- The organiser whose roster made the account.
ALTER TABLE players ADD COLUMN enrolled_by INTEGER NOT NULL DEFAULT 0;

-- What an organiser knows an entrant as.
CREATE TABLE rosters (
    tournament INTEGER NOT NULL REFERENCES tournaments,
    player INTEGER NOT NULL REFERENCES players,
    label TEXT NOT NULL,
    external_id TEXT NOT NULL,
    made INTEGER NOT NULL, -- whether this roster made the account
    PRIMARY KEY (tournament, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX rosters_by_maker ON rosters (player) WHERE made = 1;

-- Apart from the entrants, since it outlasts a withdrawal before the start.
CREATE TABLE disqualifications (
    tournament INTEGER NOT NULL REFERENCES tournaments,
    player INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (tournament, player)
) STRICT, WITHOUT ROWID;

-- A TournamentEdition of rules/tournament.h, which is set at the start.
ALTER TABLE tournaments ADD COLUMN edition INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN starts_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN ends_at INTEGER NOT NULL DEFAULT 0;
-- Whichever of those two is still to come.
ALTER TABLE tournaments ADD COLUMN date_due INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tournaments_by_date ON tournaments (date_due) WHERE date_due > 0;

-- Whether each had withdrawn when it ended. In a knockout, x is -1 too where nobody came through.
ALTER TABLE pairings ADD COLUMN x_withdrawn INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairings ADD COLUMN o_withdrawn INTEGER NOT NULL DEFAULT 0;

ALTER TABLE matches ADD COLUMN corrected_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN corrected_by INTEGER NOT NULL DEFAULT 0; -- 0 for the admin
ALTER TABLE matches ADD COLUMN corrected_winner INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN correction_note TEXT NOT NULL DEFAULT '';

-- A ladder's entrants, from their first pairing on.
CREATE TABLE climbers (
    tournament INTEGER NOT NULL REFERENCES tournaments,
    seed INTEGER NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    won INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    lean INTEGER NOT NULL,
    recent INTEGER NOT NULL, -- the last opponents' seeds plus 1, in 12 bits each
    ready_ms INTEGER NOT NULL, -- on the play clock; -1 while in a pairing
    PRIMARY KEY (tournament, seed)
) STRICT, WITHOUT ROWID;

-- The games that a ladder has given each two levels of the computer.
CREATE TABLE computer_meetings (
    tournament INTEGER NOT NULL REFERENCES tournaments,
    lower_level INTEGER NOT NULL,
    higher_level INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (tournament, lower_level, higher_level)
) STRICT, WITHOUT ROWID;
