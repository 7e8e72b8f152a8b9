-- While it waits, it is in nobody's lists but its players'.
ALTER TABLE matches ADD COLUMN is_unlisted {INTEGER} NOT NULL DEFAULT 0;
-- The player who must start it once it is full, or 0.
ALTER TABLE matches ADD COLUMN starter {INTEGER} NOT NULL DEFAULT 0;
-- Who made the offer in `draw_offer`. Of an earlier offer, that is known only where the side is one
-- player.
ALTER TABLE matches ADD COLUMN draw_offered_by {INTEGER} NOT NULL DEFAULT 0;
UPDATE matches SET draw_offered_by =
    (SELECT CASE WHEN count(*) = 1 THEN max(player) ELSE 0 END FROM seats
     WHERE match_pk = matches.pk AND side = matches.draw_offer)
    WHERE status = {MATCH_ACTIVE} AND draw_offer IN ({SIDE_X}, {SIDE_O});

-- It is active, and the computer has no seat in it. Idle games against the computer far outnumber
-- these, so they have an index of their own.
ALTER TABLE matches ADD COLUMN is_live {INTEGER} NOT NULL DEFAULT 0;
UPDATE matches SET is_live = 1 WHERE status = {MATCH_ACTIVE}
    AND (SELECT max((SELECT computer_level FROM players WHERE pk = seats.player)) FROM seats
         WHERE match_pk = matches.pk) = 0;
CREATE INDEX matches_live ON matches (game, rated, created_at, pk) WHERE is_live = 1;
