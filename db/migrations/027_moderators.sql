ALTER TABLE players ADD COLUMN moderator {INTEGER} NOT NULL DEFAULT 0;
CREATE INDEX moderators ON players (pk) WHERE moderator = 1;
CREATE INDEX suspended_players ON players (pk) WHERE suspended = 1;
CREATE INDEX enrollers ON players (pk) WHERE may_enrol = 1;
CREATE INDEX players_by_enroller ON players (enrolled_by) WHERE enrolled_by > 0;

-- What the moderators and the admin have done: see db/acts.h.
CREATE TABLE acts (
    pk {INTEGER} PRIMARY KEY,
    action {TEXT} NOT NULL,
    done_at {INTEGER} NOT NULL,
    done_by {INTEGER} NOT NULL,
    player {INTEGER} NOT NULL,
    match_id {TEXT} NOT NULL,
    tournament_id {TEXT} NOT NULL,
    report_id {TEXT} NOT NULL,
    reason {TEXT} NOT NULL,
    detail {TEXT} NOT NULL
) {STRICT};
CREATE INDEX acts_by_player ON acts (player, pk) WHERE player > 0;

-- Names that a moderator has taken away: see server/site/players/retired_names.h.
CREATE TABLE retired_names (
    digest {TEXT} PRIMARY KEY,
    player {INTEGER} NOT NULL REFERENCES players
) {WITHOUT ROWID};

CREATE TABLE site_texts (
    name {TEXT} PRIMARY KEY,
    content {TEXT} NOT NULL
) {WITHOUT ROWID};
