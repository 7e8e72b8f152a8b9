ALTER TABLE matches ADD COLUMN annulled_at {INTEGER} NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN annulment_note TEXT NOT NULL DEFAULT '';

-- A rating after an annulled match's change was given back: see server/features/ratings/refunds.h.
CREATE TABLE refunds (
    pk {INTEGER} PRIMARY KEY,
    player {INTEGER} NOT NULL,
    game {TEXT} NOT NULL,
    after_seq {INTEGER} NOT NULL,
    match_pk {INTEGER} NOT NULL,
    rating {REAL} NOT NULL,
    deviation {REAL} NOT NULL,
    volatility {REAL} NOT NULL
) {STRICT};
CREATE INDEX refunds_by_player ON refunds (player, game, after_seq, pk);

-- A request to annul a player's rated wins: see server/features/annulments/sweeps.h.
CREATE TABLE sweeps (
    pk {INTEGER} PRIMARY KEY,
    player {INTEGER} NOT NULL,
    asked_by {INTEGER} NOT NULL,
    since_at {INTEGER} NOT NULL,
    note TEXT NOT NULL,
    newest_news {INTEGER} NOT NULL,
    next_news {INTEGER} NOT NULL,
    annulled {INTEGER} NOT NULL,
    skipped {INTEGER} NOT NULL
) {STRICT};
CREATE INDEX sweeps_under_way ON sweeps (player, pk) WHERE next_news > 0;

-- The opponents of whom a sweep has annulled a match.
CREATE TABLE swept_opponents (
    sweep {INTEGER} NOT NULL,
    player {INTEGER} NOT NULL,
    PRIMARY KEY (sweep, player)
) {WITHOUT ROWID};
