-- The earlier tournaments whose best were entered in this one.
CREATE TABLE sources (
    tournament {INTEGER} NOT NULL REFERENCES tournaments,
    place {INTEGER} NOT NULL,
    source {INTEGER} NOT NULL REFERENCES tournaments,
    top {INTEGER} NOT NULL,
    tied_rank {INTEGER} NOT NULL, -- the shared rank within which the cut fell, or 0
    PRIMARY KEY (tournament, place)
) {WITHOUT ROWID};

-- The next two tables are given many rows at once, while moves wait. They have no references,
-- since PostgreSQL would take longer to check those than to write the rows.

-- Those who were entered so. `origin` is the tournament in which they last took part by their own
-- will, or 0 if that need not be asked.
CREATE TABLE qualifiers (
    tournament {INTEGER} NOT NULL,
    player {INTEGER} NOT NULL,
    origin {INTEGER} NOT NULL,
    PRIMARY KEY (tournament, player)
) {WITHOUT ROWID};
CREATE INDEX qualifiers_by_origin ON qualifiers (player, origin) WHERE origin > 0;

-- A tournament's lists of names, such as its seeds. `list` is a NameList.
CREATE TABLE named_players (
    tournament {INTEGER} NOT NULL,
    list {INTEGER} NOT NULL,
    source_place {INTEGER} NOT NULL, -- for the lists that each source has; else 0
    player {INTEGER} NOT NULL,
    place {INTEGER} NOT NULL,
    PRIMARY KEY (tournament, list, source_place, player)
) {WITHOUT ROWID};
CREATE INDEX named_players_by_player ON named_players (player, tournament);

-- Half-point byes that were asked for. Once a round is paired, it keeps those that were given.
CREATE TABLE byes (
    tournament {INTEGER} NOT NULL REFERENCES tournaments,
    round {INTEGER} NOT NULL,
    player {INTEGER} NOT NULL REFERENCES players,
    is_own {INTEGER} NOT NULL, -- the entrant asked, and no organiser
    PRIMARY KEY (tournament, round, player)
) {WITHOUT ROWID};
CREATE INDEX byes_by_player ON byes (player, tournament, round);
ALTER TABLE pairings ADD COLUMN is_half_bye {INTEGER} NOT NULL DEFAULT 0;
