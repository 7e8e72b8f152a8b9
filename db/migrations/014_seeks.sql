-- Whoever waits in this match from matchmaking does not want a declared bot. Nobody could ask for
-- one before, so a person who is seeking a rated match has not.
ALTER TABLE matches ADD COLUMN refuses_bots {INTEGER} NOT NULL DEFAULT 0;
UPDATE matches SET refuses_bots = 1 WHERE status = {MATCH_WAITING} AND pool <> '' AND rated = 1
    AND (SELECT bot FROM players WHERE pk = matches.creator) = 0;
