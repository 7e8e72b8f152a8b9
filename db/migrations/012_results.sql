-- The order in which finished matches last came to read as they do: see db/changes.h.
CREATE TABLE changes (
    match_pk {INTEGER} PRIMARY KEY,
    number {INTEGER} NOT NULL
) {STRICT};
INSERT INTO changes SELECT pk, seq FROM matches WHERE seq > 0 ORDER BY 1;
CREATE UNIQUE INDEX changes_by_number ON changes (number);
CREATE TABLE change_offsets (
    after_number {INTEGER} PRIMARY KEY,
    amount {INTEGER} NOT NULL
) {STRICT};

-- News of matches that have changed since they ended: see db/news.h.
CREATE TABLE later_news (
    player {INTEGER} NOT NULL,
    match_pk {INTEGER} NOT NULL,
    number {INTEGER} NOT NULL,
    PRIMARY KEY (match_pk, player)
) {WITHOUT ROWID};
CREATE INDEX later_news_by_number ON later_news (player, number);
-- A tournament's games show its organiser's name, as their creator.
CREATE INDEX matches_by_organiser ON matches (creator, pk) WHERE tournament > 0;

-- See db/restores.h.
ALTER TABLE site ADD COLUMN id TEXT NOT NULL DEFAULT '';
UPDATE site SET id = {sqlite: lower(hex(randomblob(6)))}
    {postgresql: right(CAST(gen_random_uuid() AS TEXT), 12)};
ALTER TABLE site ADD COLUMN home TEXT NOT NULL DEFAULT '';
ALTER TABLE site ADD COLUMN restore_is_untold {INTEGER} NOT NULL DEFAULT 0;
CREATE TABLE restores (
    first_seq {INTEGER} PRIMARY KEY,
    kept_seq {INTEGER} NOT NULL,
    kept_ms {INTEGER} NOT NULL,
    kept_at {INTEGER} NOT NULL,
    restored_at {INTEGER} NOT NULL
) {STRICT};

-- A step in C (db/scores.c) makes the scores follow the corrections so far.
