-- Whether these two settings were given. One that was not follows the format and the clock.
ALTER TABLE tournaments ADD COLUMN first_move_is_given {INTEGER} NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN round_delay_is_given {INTEGER} NOT NULL DEFAULT 0;
UPDATE tournaments SET first_move_ms = per_move_ms
WHERE status = {TOURNAMENT_OPEN} AND first_move_ms = 60000 AND per_move_ms > 60000;
UPDATE tournaments SET first_move_is_given = 1
WHERE first_move_ms <> CASE WHEN per_move_ms > 60000 THEN per_move_ms ELSE 60000 END;
UPDATE tournaments SET round_delay_is_given = 1
WHERE round_delay_ms <> CASE WHEN format = {FORMAT_LADDER} THEN 10000 ELSE 0 END;

-- When the round that a pause holds back is due, or was.
ALTER TABLE tournaments ADD COLUMN held_round_at {INTEGER} NOT NULL DEFAULT 0;
UPDATE tournaments SET held_round_at = round_delay_ms +
    (SELECT coalesce(max(m.finished_at), 0) FROM matches m
     WHERE m.tournament > 0 AND m.tournament = tournaments.pk)
WHERE paused = 1 AND format <> {FORMAT_LADDER};
-- An organiser who has gone cannot resume it.
INSERT INTO work SELECT DISTINCT {WORK_LEAVING_TOURNAMENTS}, p.pk, 0, 0, 0
FROM tournaments t JOIN players p ON p.pk = t.organiser
WHERE t.paused = 1 AND (p.deleted = 1 OR p.suspended = 1)
ON CONFLICT (kind, subject) DO NOTHING;

-- Those who have withdrawn. A row outlasts the start, which drops them from `entrants`. Nothing
-- says who withdrew the earlier ones, so they count as having left by their own will.
CREATE TABLE withdrawals (
    tournament {INTEGER} NOT NULL REFERENCES tournaments,
    player {INTEGER} NOT NULL REFERENCES players,
    by_own_will {INTEGER} NOT NULL,
    PRIMARY KEY (tournament, player)
) {WITHOUT ROWID};
INSERT INTO withdrawals SELECT tournament, player, 1
FROM entrants JOIN players p ON p.pk = player WHERE withdrawn = 1 AND p.computer_level = 0;

-- Guests who have been told of their invitation, whether or not they are still on the list.
CREATE TABLE told_guests (
    tournament {INTEGER} NOT NULL REFERENCES tournaments,
    player {INTEGER} NOT NULL REFERENCES players,
    PRIMARY KEY (tournament, player)
) {WITHOUT ROWID};
INSERT INTO told_guests SELECT tournament, player FROM guests;

-- Whether the other entrants' records leave out their games against this one.
ALTER TABLE climbers ADD COLUMN is_left_out {INTEGER} NOT NULL DEFAULT 0;
-- How many games they have missed since they last played one.
ALTER TABLE climbers ADD COLUMN no_shows {INTEGER} NOT NULL DEFAULT 0;

-- A ladder's entrants who have missed a game, and have not acted since.
CREATE TABLE absentees (
    tournament {INTEGER} NOT NULL REFERENCES tournaments,
    player {INTEGER} NOT NULL REFERENCES players,
    since_ms {INTEGER} NOT NULL, -- on the play clock
    PRIMARY KEY (tournament, player)
) {WITHOUT ROWID};

-- For each two who have met in a ladder, by their seeds: which was x in their last game.
CREATE TABLE last_sides (
    tournament {INTEGER} NOT NULL REFERENCES tournaments,
    lower_seed {INTEGER} NOT NULL,
    higher_seed {INTEGER} NOT NULL,
    x {INTEGER} NOT NULL,
    PRIMARY KEY (tournament, lower_seed, higher_seed)
) {WITHOUT ROWID};
