-- A ladder's games up to this `seq` moved its ratings without bounds: see rules/rating.h.
ALTER TABLE tournaments ADD COLUMN last_unbounded_seq INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET last_unbounded_seq = (SELECT coalesce(max(seq), 0) FROM matches WHERE seq > 0)
WHERE format = 3;
