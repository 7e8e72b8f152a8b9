-- The twin of sqlite/007_openings.sql, which explains it.

ALTER TABLE matches ADD COLUMN first_move_extra_ms BIGINT NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN opening_plies BIGINT NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN resign_cause BIGINT NOT NULL DEFAULT 0;
ALTER TABLE matches RENAME COLUMN abort_note TO note;

ALTER TABLE tournaments ADD COLUMN first_move_extra_ms BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN opening_plies BIGINT NOT NULL DEFAULT 0;

CREATE TABLE openings (
    tournament BIGINT NOT NULL REFERENCES tournaments,
    place BIGINT NOT NULL,
    moves TEXT NOT NULL,
    PRIMARY KEY (tournament, place)
);
