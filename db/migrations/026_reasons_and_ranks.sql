-- A CancelReason. It stays 0 for a tournament that was cancelled before this was kept.
ALTER TABLE tournaments ADD COLUMN cancel_reason {INTEGER} NOT NULL DEFAULT 0;

-- How many players each stretch of a leaderboard holds: see server/features/ratings/ranks.h.
-- A step fills it.
CREATE TABLE rating_bands (
    game {TEXT} NOT NULL,
    band {INTEGER} NOT NULL,
    players {INTEGER} NOT NULL,
    PRIMARY KEY (game, band)
) {WITHOUT ROWID};
