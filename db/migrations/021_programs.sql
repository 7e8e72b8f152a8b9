-- The files that were handed in, each once however many programs have it.
CREATE TABLE program_files (
    pk {INTEGER} PRIMARY KEY,
    sha256 {TEXT} NOT NULL UNIQUE,
    size {INTEGER} NOT NULL,
    part_count {INTEGER} NOT NULL -- how many of its first parts are there
) {STRICT};

-- SQLite keeps its row ids here, or it would read a whole part to compare its key.
CREATE TABLE program_parts (
    file {INTEGER} NOT NULL REFERENCES program_files,
    number {INTEGER} NOT NULL,
    bytes {BYTES} NOT NULL,
    PRIMARY KEY (file, number)
) {STRICT};
-- To compress a part would keep the writer waiting.
{postgresql: ALTER TABLE program_parts ALTER COLUMN bytes SET STORAGE EXTERNAL;}

-- Each version that was handed in. The keys are in that order.
CREATE TABLE programs (
    pk {INTEGER} PRIMARY KEY,
    id {TEXT} NOT NULL UNIQUE,
    tournament {INTEGER} NOT NULL REFERENCES tournaments,
    player {INTEGER} NOT NULL REFERENCES players,
    payer {INTEGER} NOT NULL, -- whose room it takes; 0 if it has come from an earlier tournament
    file {INTEGER} NOT NULL, -- 0 once that is no longer kept
    sha256 {TEXT} NOT NULL,
    size {INTEGER} NOT NULL,
    filename {TEXT} NOT NULL, -- empty once its player is removed
    protocol {INTEGER} NOT NULL,
    language {TEXT} NOT NULL,
    status {INTEGER} NOT NULL,
    remark {INTEGER} NOT NULL,
    is_kept {INTEGER} NOT NULL, -- it has played, or gone on to a later tournament
    created_at {INTEGER} NOT NULL
) {STRICT};
CREATE INDEX programs_by_tournament ON programs (tournament, pk);
CREATE INDEX programs_by_entrant ON programs (tournament, player, pk);
CREATE INDEX programs_untried ON programs (tournament, pk) WHERE status <= 1;
CREATE INDEX programs_untried_by_entrant ON programs (tournament, player, pk) WHERE status <= 1;
CREATE INDEX programs_by_payer ON programs (payer, pk) WHERE file > 0;
CREATE INDEX programs_by_file ON programs (file) WHERE file > 0;
CREATE INDEX programs_to_erase ON programs (player, pk) WHERE filename <> '';

-- The keys of an entrant's newest version, and of the one that plays or else 0.
CREATE TABLE latest_programs (
    tournament {INTEGER} NOT NULL REFERENCES tournaments,
    player {INTEGER} NOT NULL REFERENCES players,
    newest {INTEGER} NOT NULL,
    playing {INTEGER} NOT NULL,
    PRIMARY KEY (tournament, player)
) {WITHOUT ROWID};

-- What programs wrote in their trials and games. One that is no longer kept has no cost or bytes.
CREATE TABLE program_logs (
    pk {INTEGER} PRIMARY KEY,
    is_of_trial {INTEGER} NOT NULL,
    subject {INTEGER} NOT NULL, -- the program if so, and else the match
    side {INTEGER} NOT NULL,
    tournament {INTEGER} NOT NULL REFERENCES tournaments,
    player {INTEGER} NOT NULL REFERENCES players,
    organiser {INTEGER} NOT NULL,
    cost {INTEGER} NOT NULL,
    packed {BYTES} NOT NULL
) {STRICT};
{postgresql: ALTER TABLE program_logs ALTER COLUMN packed SET STORAGE EXTERNAL;}
CREATE UNIQUE INDEX program_logs_by_subject ON program_logs (subject, is_of_trial, side);
CREATE INDEX program_logs_by_entrant ON program_logs (player, tournament, is_of_trial, pk)
    WHERE cost > 0;
CREATE INDEX program_logs_by_organiser ON program_logs (organiser, pk) WHERE cost > 0;

-- Running totals of files and logs. `kind` is a UsageKind, which says what the other two are.
CREATE TABLE program_usage (
    kind {INTEGER} NOT NULL,
    player {INTEGER} NOT NULL,
    tournament {INTEGER} NOT NULL,
    bytes {INTEGER} NOT NULL,
    PRIMARY KEY (kind, player, tournament)
) {WITHOUT ROWID};
CREATE INDEX program_usage_by_bytes ON program_usage (bytes) WHERE kind = 2;
