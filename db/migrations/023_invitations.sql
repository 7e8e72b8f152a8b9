-- While it waits, it is in nobody's lists but its players'.
ALTER TABLE matches ADD COLUMN is_unlisted {INTEGER} NOT NULL DEFAULT 0;
-- Once it is full, it waits for its creator to start it.
ALTER TABLE matches ADD COLUMN host_confirms {INTEGER} NOT NULL DEFAULT 0;
-- The player who made the offer in `draw_offer`. It is 0 for an offer from before this was kept.
ALTER TABLE matches ADD COLUMN draw_offered_by {INTEGER} NOT NULL DEFAULT 0;
