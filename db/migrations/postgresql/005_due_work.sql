-- The twin of sqlite/005_due_work.sql, which explains it.

CREATE TABLE work (
    kind BIGINT NOT NULL,
    subject BIGINT NOT NULL,
    stage BIGINT NOT NULL,
    leases BIGINT NOT NULL,
    due_ms BIGINT NOT NULL,
    PRIMARY KEY (kind, subject)
);
CREATE INDEX work_by_time ON work (due_ms);
INSERT INTO work SELECT DISTINCT 0, match_pk, 0, 0, 0 FROM seats WHERE taken = 1 AND status = 1
    AND player IN (SELECT pk FROM players WHERE computer_level > 0);

ALTER TABLE pairings ADD COLUMN need BIGINT NOT NULL DEFAULT 0;
CREATE INDEX pairings_in_need ON pairings (tournament, need, board) WHERE need > 0;

ALTER TABLE tournaments ADD COLUMN version BIGINT NOT NULL DEFAULT 0;
ALTER TABLE site ADD COLUMN renames BIGINT NOT NULL DEFAULT 0;

ALTER TABLE tournaments ADD COLUMN new_guests TEXT NOT NULL DEFAULT '';

CREATE TABLE refusals (
    sender BIGINT NOT NULL REFERENCES players,
    refuser BIGINT NOT NULL REFERENCES players,
    offer BIGINT NOT NULL,
    number BIGINT NOT NULL,
    refused_at BIGINT NOT NULL,
    PRIMARY KEY (sender, refuser, offer, number)
);
CREATE INDEX refusals_by_age ON refusals (refused_at);

CREATE INDEX matches_by_board ON matches (tournament, round, board, pk) WHERE tournament > 0;
CREATE INDEX matches_by_end ON matches (finished_at, seq) WHERE seq > 0;
CREATE INDEX entrants_by_player ON entrants (player, tournament);
CREATE INDEX tournaments_by_organiser ON tournaments (organiser, pk);

ALTER TABLE site ADD COLUMN work_due_ms BIGINT NOT NULL DEFAULT 0;
-- How far each server has got with the requests that have come to it: see db/journal.h.
ALTER TABLE site ADD COLUMN progress TEXT NOT NULL DEFAULT '';
