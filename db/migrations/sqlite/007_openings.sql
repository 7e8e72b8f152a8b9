ALTER TABLE matches ADD COLUMN first_move_extra_ms INTEGER NOT NULL DEFAULT 0;
-- These first moves have no timings. Each side's next one has a fourth number there: the time that
-- it took, which its clock no longer shows. After an odd number, o_showed_up speaks of x.
ALTER TABLE matches ADD COLUMN opening_plies INTEGER NOT NULL DEFAULT 0;
-- A ResignCause of db/records.h. The note is then its detail.
ALTER TABLE matches ADD COLUMN resign_cause INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches RENAME COLUMN abort_note TO note;

ALTER TABLE tournaments ADD COLUMN first_move_extra_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN opening_plies INTEGER NOT NULL DEFAULT 0; -- of drawn openings

-- Those that an organiser has chosen.
CREATE TABLE openings (
    tournament INTEGER NOT NULL REFERENCES tournaments,
    place INTEGER NOT NULL,
    moves TEXT NOT NULL,
    PRIMARY KEY (tournament, place)
) STRICT, WITHOUT ROWID;
