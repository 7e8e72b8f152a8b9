CREATE TABLE follows (
    player {INTEGER} NOT NULL REFERENCES players,
    followed {INTEGER} NOT NULL REFERENCES players,
    PRIMARY KEY (player, followed)
) {WITHOUT ROWID};
CREATE INDEX follows_by_followed ON follows (followed, player);

-- An InvitationsFrom of db/records.h. Accounts that a roster made get INVITATIONS_FROM_CLASS.
ALTER TABLE players ADD COLUMN invitations_from {INTEGER} NOT NULL DEFAULT 0;
UPDATE players SET invitations_from = 3 WHERE enrolled_by > 0;
CREATE INDEX rosters_by_pupil ON rosters (player, tournament) WHERE is_held = 1;

-- A copy of the tournament's `organiser`, so that one look-up tells whether two are colleagues.
ALTER TABLE co_organisers ADD COLUMN named_by {INTEGER} NOT NULL DEFAULT 0;
UPDATE co_organisers SET named_by =
    (SELECT organiser FROM tournaments WHERE pk = co_organisers.tournament);
CREATE INDEX co_organisers_by_pair ON co_organisers (named_by, player, has_sent_list);

ALTER TABLE matches ADD COLUMN is_prompt_rematch {INTEGER} NOT NULL DEFAULT 0;
