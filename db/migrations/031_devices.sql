ALTER TABLE tokens ADD COLUMN origin {INTEGER} NOT NULL DEFAULT 0;
ALTER TABLE tokens ADD COLUMN last_used_at {INTEGER} NOT NULL DEFAULT 0;
UPDATE tokens SET origin = 4 WHERE slip_of <> ''; -- ORIGIN_SLIP

-- See server/site/players/recovery.h.
CREATE TABLE recovery_codes (
    player {INTEGER} PRIMARY KEY REFERENCES players,
    hash {TEXT} NOT NULL,
    maker {TEXT} NOT NULL,
    created_at {INTEGER} NOT NULL
) {STRICT};

-- For a player's own export.
CREATE INDEX rosters_by_outsider ON rosters (player, tournament) WHERE is_held = 0;
CREATE INDEX withdrawals_by_player ON withdrawals (player, tournament);
CREATE INDEX disqualifications_by_player ON disqualifications (player, tournament);
