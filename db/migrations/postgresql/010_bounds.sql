-- The twin of sqlite/010_bounds.sql, which explains it.
ALTER TABLE tournaments ADD COLUMN last_unbounded_seq BIGINT NOT NULL DEFAULT 0;
UPDATE tournaments SET last_unbounded_seq = (SELECT coalesce(max(seq), 0) FROM matches WHERE seq > 0)
WHERE format = 3;

ALTER TABLE site ADD COLUMN date_offset_ms BIGINT NOT NULL DEFAULT 0;
ALTER TABLE site ADD COLUMN sure_at BIGINT NOT NULL DEFAULT 0;
UPDATE site SET date_offset_ms = written_at - play_clock_ms;
ALTER TABLE tournaments ADD COLUMN overdue BIGINT NOT NULL DEFAULT 0;

ALTER TABLE players ADD COLUMN unplayed_paid_ms BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN unplayed_lead BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN games_wait BIGINT NOT NULL DEFAULT 0;

ALTER TABLE messages ADD COLUMN ruled_on BIGINT NOT NULL DEFAULT 0;
CREATE INDEX messages_by_ruling ON messages (ruled_on) WHERE ruled_on > 0;
