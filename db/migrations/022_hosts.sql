-- A hosted match, and the SHA-256 of the program that plays each side; or ''.
ALTER TABLE matches ADD COLUMN is_hosted {INTEGER} NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN x_program TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN o_program TEXT NOT NULL DEFAULT '';

-- The hosts that are there. Each one's lease is its row of `work`.
CREATE TABLE hosts (
    pk {INTEGER} PRIMARY KEY,
    id {TEXT} NOT NULL UNIQUE,
    owner {INTEGER} NOT NULL, -- 0 for the admin
    name TEXT NOT NULL,
    jobs {INTEGER} NOT NULL,
    languages TEXT NOT NULL,
    tournaments TEXT NOT NULL, -- the only ones that it serves; or ''
    last_kind {INTEGER} NOT NULL,
    has_left {INTEGER} NOT NULL
) {STRICT};
CREATE INDEX hosts_by_owner ON hosts (owner, pk);

-- What each is doing. The subject is a program for a trial, and a match for a game.
CREATE TABLE host_tasks (
    kind {INTEGER} NOT NULL,
    subject {INTEGER} NOT NULL,
    host {INTEGER} NOT NULL REFERENCES hosts,
    tournament {INTEGER} NOT NULL,
    x_program {INTEGER} NOT NULL, -- of a game; 0 for a computer
    o_program {INTEGER} NOT NULL,
    began_ms {INTEGER} NOT NULL,
    PRIMARY KEY (kind, subject)
) {WITHOUT ROWID};
CREATE INDEX host_tasks_by_host ON host_tasks (host, kind, subject);

-- Ready programs that did not build on a host.
CREATE TABLE failed_builds (
    host {INTEGER} NOT NULL REFERENCES hosts,
    program {INTEGER} NOT NULL,
    PRIMARY KEY (host, program)
) {WITHOUT ROWID};

-- Hosts look for work several times a second.
CREATE INDEX tournaments_hosted ON tournaments (organiser, pk) WHERE hosted = 1 AND status <= 1;
