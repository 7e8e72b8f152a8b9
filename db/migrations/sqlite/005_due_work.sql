-- What remains to be done, in slices or in the background: see db/work.h.
CREATE TABLE work (
    kind INTEGER NOT NULL,
    subject INTEGER NOT NULL,
    stage INTEGER NOT NULL,
    leases INTEGER NOT NULL,
    due_ms INTEGER NOT NULL, -- on the play clock
    PRIMARY KEY (kind, subject)
) STRICT, WITHOUT ROWID;
CREATE INDEX work_by_time ON work (due_ms);
-- A turn for the computer in each of its matches. Those that are not its own are dropped unplayed.
INSERT INTO work SELECT DISTINCT 0, match_pk, 0, 0, 0 FROM seats WHERE taken = 1 AND status = 1
    AND player IN (SELECT pk FROM players WHERE computer_level > 0);

-- What a pairing waits for: nothing, its first game, the effect of a request, or its next game.
ALTER TABLE pairings ADD COLUMN need INTEGER NOT NULL DEFAULT 0;
CREATE INDEX pairings_in_need ON pairings (tournament, need, board) WHERE need > 0;

-- What a tournament shows can only change when one of these two rises.
ALTER TABLE tournaments ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE site ADD COLUMN renames INTEGER NOT NULL DEFAULT 0;

-- A list of guests that is not yet all in their table, and stands for it meanwhile: ",KEY,KEY,".
ALTER TABLE tournaments ADD COLUMN new_guests TEXT NOT NULL DEFAULT '';

-- Offers that were declined in the last hour or so. `offer` is an Offer of db/refusals.h.
CREATE TABLE refusals (
    sender INTEGER NOT NULL REFERENCES players,
    refuser INTEGER NOT NULL REFERENCES players,
    offer INTEGER NOT NULL,
    number INTEGER NOT NULL, -- their order
    refused_at INTEGER NOT NULL,
    PRIMARY KEY (sender, refuser, offer, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX refusals_by_age ON refusals (refused_at);

CREATE INDEX matches_by_board ON matches (tournament, round, board, pk) WHERE tournament > 0;
CREATE INDEX matches_by_end ON matches (finished_at, seq) WHERE seq > 0;
CREATE INDEX entrants_by_player ON entrants (player, tournament);
CREATE INDEX tournaments_by_organiser ON tournaments (organiser, pk);
