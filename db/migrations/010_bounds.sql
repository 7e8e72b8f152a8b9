-- A ladder's games up to this `seq` moved its ratings without bounds: see rules/rating.h.
ALTER TABLE tournaments ADD COLUMN last_unbounded_seq {INTEGER} NOT NULL DEFAULT 0;
UPDATE tournaments SET last_unbounded_seq = (SELECT coalesce(max(seq), 0) FROM matches WHERE seq > 0)
WHERE format = {FORMAT_LADDER};

-- A SiteDate of db/store.h.
ALTER TABLE site ADD COLUMN date_offset_ms {INTEGER} NOT NULL DEFAULT 0;
ALTER TABLE site ADD COLUMN sure_at {INTEGER} NOT NULL DEFAULT 0;
UPDATE site SET date_offset_ms = written_at - play_clock_ms;
-- Its start or its next round fell due in a long outage, and now waits for its entrants.
ALTER TABLE tournaments ADD COLUMN overdue {INTEGER} NOT NULL DEFAULT 0;

-- For games that end unplayed, which are limited for each organiser.
ALTER TABLE players ADD COLUMN unplayed_paid_ms {INTEGER} NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN unplayed_lead {INTEGER} NOT NULL DEFAULT 0;
-- A GamesWait.
ALTER TABLE tournaments ADD COLUMN games_wait {INTEGER} NOT NULL DEFAULT 0;

-- The tournament, in a message that tells of its rulings. The next such message replaces it.
ALTER TABLE messages ADD COLUMN ruled_on {INTEGER} NOT NULL DEFAULT 0;
CREATE INDEX messages_by_ruling ON messages (ruled_on) WHERE ruled_on > 0;
