-- A slip's token has the hash of its short code, and the id of the tournament that it was made for.
ALTER TABLE tokens ADD COLUMN code_hash TEXT NOT NULL DEFAULT '';
ALTER TABLE tokens ADD COLUMN slip_of TEXT NOT NULL DEFAULT '';
CREATE INDEX tokens_by_code ON tokens (code_hash) WHERE code_hash <> '';

-- It stays 1 when a recovery clears the password.
ALTER TABLE players ADD COLUMN ever_had_password {INTEGER} NOT NULL DEFAULT 0;
UPDATE players SET ever_had_password = 1 WHERE password_hash <> '';
