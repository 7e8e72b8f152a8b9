-- What moderators have done to a tournament: see server/features/tournaments/titles.h.
ALTER TABLE tournaments ADD COLUMN hidden {INTEGER} NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN name_locked {INTEGER} NOT NULL DEFAULT 0;
CREATE INDEX tournaments_hidden ON tournaments (pk) WHERE hidden = 1;

-- See server/features/reports/store.h.
CREATE TABLE reports (
    pk {INTEGER} PRIMARY KEY,
    id {TEXT} NOT NULL UNIQUE,
    reporter {INTEGER} NOT NULL REFERENCES players,
    player {INTEGER} NOT NULL,
    match_pk {INTEGER} NOT NULL,
    tournament {INTEGER} NOT NULL,
    reported_name TEXT NOT NULL,
    title_author {INTEGER} NOT NULL,
    title_written_at {INTEGER} NOT NULL,
    reason {INTEGER} NOT NULL,
    words TEXT NOT NULL,
    created_at {INTEGER} NOT NULL,
    reporter_news {INTEGER} NOT NULL,
    player_news {INTEGER} NOT NULL,
    closed {INTEGER} NOT NULL,
    closed_at {INTEGER} NOT NULL,
    closed_by {INTEGER} NOT NULL,
    closing_reason TEXT NOT NULL
) {STRICT};
CREATE INDEX reports_by_status ON reports (closed, pk);
CREATE INDEX reports_by_match ON reports (match_pk, pk) WHERE match_pk > 0;
CREATE INDEX reports_by_tournament ON reports (tournament, pk) WHERE tournament > 0;
CREATE INDEX reports_by_reporter ON reports (reporter, closed, pk);

CREATE TABLE report_parties (
    report {INTEGER} NOT NULL REFERENCES reports,
    player {INTEGER} NOT NULL REFERENCES players,
    is_accused {INTEGER} NOT NULL,
    PRIMARY KEY (report, player)
) {WITHOUT ROWID};
CREATE INDEX report_parties_by_player ON report_parties (player, report);
