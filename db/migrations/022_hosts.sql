-- A hosted match, and the SHA-256 of the program that plays each side; or ''.
ALTER TABLE matches ADD COLUMN is_hosted {INTEGER} NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN x_program TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN o_program TEXT NOT NULL DEFAULT '';
