-- See server/features/erasure/former_names.h and titles.h.
CREATE TABLE former_names (
    player {INTEGER} NOT NULL,
    number {INTEGER} NOT NULL,
    name {TEXT} NOT NULL,
    since_at {INTEGER} NOT NULL,
    until_at {INTEGER} NOT NULL,
    PRIMARY KEY (player, number)
) {WITHOUT ROWID};
CREATE TABLE title_authors (
    tournament {INTEGER} PRIMARY KEY,
    player {INTEGER} NOT NULL,
    written_at {INTEGER} NOT NULL
) {STRICT};
CREATE INDEX matches_by_note_author ON matches (ended_by, pk) WHERE note <> '' AND ended_by > 0;

-- See server/features/webhooks/erasing.h.
ALTER TABLE messages ADD COLUMN subject {TEXT} NOT NULL DEFAULT '';
ALTER TABLE messages ADD COLUMN posted_at {INTEGER} NOT NULL DEFAULT 0;
CREATE INDEX messages_by_subject ON messages (subject, pk) WHERE subject <> '';

-- See db/log.h. A new site has only the computer's players.
ALTER TABLE site ADD COLUMN has_leftovers {INTEGER} NOT NULL DEFAULT 0;
UPDATE site SET has_leftovers = 1 WHERE EXISTS (SELECT 1 FROM players WHERE computer_level = 0);
