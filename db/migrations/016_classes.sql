-- Those whom a tournament's creator has named to run it with them.
CREATE TABLE co_organisers (
    tournament {INTEGER} NOT NULL REFERENCES tournaments,
    player {INTEGER} NOT NULL REFERENCES players,
    place {INTEGER} NOT NULL,
    has_sent_list {INTEGER} NOT NULL,
    PRIMARY KEY (tournament, player)
) {WITHOUT ROWID};
CREATE INDEX co_organisers_by_player ON co_organisers (player, tournament);

-- The games that show the name of such a one, who corrected or aborted them.
CREATE INDEX matches_by_corrector ON matches (corrected_by, pk) WHERE corrected_by > 0;
CREATE INDEX matches_by_canceller ON matches (ended_by, pk)
WHERE tournament > 0 AND abort_reason > 0;

-- It rises with each change to the roster, and is 0 until there is one.
ALTER TABLE tournaments ADD COLUMN roster_version {INTEGER} NOT NULL DEFAULT 0;
UPDATE tournaments SET roster_version = 1 WHERE pk IN (SELECT tournament FROM rosters);
CREATE INDEX tournaments_with_rosters ON tournaments (organiser, pk) WHERE roster_version > 0;

-- Whether the account is in the care of this roster's organisers.
ALTER TABLE rosters ADD COLUMN is_held {INTEGER} NOT NULL DEFAULT 0;
UPDATE rosters SET is_held = 1
WHERE (SELECT enrolled_by FROM players WHERE pk = rosters.player)
    = (SELECT organiser FROM tournaments WHERE pk = rosters.tournament);
DROP INDEX rosters_by_maker;
