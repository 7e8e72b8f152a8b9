ALTER TABLE tournaments ADD COLUMN games_at_once {INTEGER} NOT NULL DEFAULT 0; -- 0: no limit
ALTER TABLE tournaments ADD COLUMN hosted {INTEGER} NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN submissions_close_at {INTEGER} NOT NULL DEFAULT 0;
-- When its last round was paired. Only hosted events ask, and there were none.
ALTER TABLE tournaments ADD COLUMN round_began_at {INTEGER} NOT NULL DEFAULT 0;

-- It now also counts the games being played, and has those that wait in their order.
DROP INDEX pairings_under_way;
CREATE INDEX pairings_under_way ON pairings (tournament, need, round, games, board) WHERE ended = 0;

-- Those who have a program that a host can play for them.
CREATE TABLE ready_entrants (
    tournament {INTEGER} NOT NULL REFERENCES tournaments,
    player {INTEGER} NOT NULL REFERENCES players,
    PRIMARY KEY (tournament, player)
) {WITHOUT ROWID};
