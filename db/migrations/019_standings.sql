-- Losses in which the entrant's program crashed or played illegally: see final_is_failure in
-- db/outcome.h. They are totals like those beside them, so that standings read no matches.
ALTER TABLE pairings ADD COLUMN x_failed {INTEGER} NOT NULL DEFAULT 0;
ALTER TABLE pairings ADD COLUMN o_failed {INTEGER} NOT NULL DEFAULT 0;
ALTER TABLE climbers ADD COLUMN failures {INTEGER} NOT NULL DEFAULT 0;

-- The games so far that were lost in that way, each with how many came before it in its pairing.
CREATE TABLE failed_games AS
SELECT m.tournament, m.round, m.board, m.winner,
    (SELECT count(*) FROM matches e WHERE e.tournament > 0 AND e.tournament = m.tournament
        AND e.round = m.round AND e.board = m.board AND e.pk < m.pk) AS earlier
FROM matches m
WHERE m.tournament > 0 AND m.resign_cause IN ({CAUSE_CRASH}, {CAUSE_ILLEGAL_MOVE})
    AND (m.corrected_at = 0 OR m.corrected_winner = m.winner);

-- Sides alternate, so the pairing's x has lost if `earlier + winner` is odd. A play-off that a
-- correction has made needless is beyond the pairing's `games`.
CREATE TABLE failed_places AS
SELECT p.tournament, p.round, p.board, p.x, p.o,
    sum((f.earlier + f.winner) % 2) AS by_x, sum((f.earlier + f.winner + 1) % 2) AS by_o
FROM failed_games f JOIN pairings p
    ON p.tournament = f.tournament AND p.round = f.round AND p.board = f.board
WHERE f.earlier < p.games
GROUP BY p.tournament, p.round, p.board, p.x, p.o;

UPDATE pairings SET x_failed = f.by_x, o_failed = f.by_o FROM failed_places f
WHERE f.tournament = pairings.tournament AND f.round = pairings.round AND f.board = pairings.board;

UPDATE climbers SET failures = totals.failures FROM (
    SELECT f.tournament, f.seed, sum(f.failures) AS failures
    FROM (SELECT tournament, x AS seed, o AS opponent, by_x AS failures FROM failed_places
          UNION ALL SELECT tournament, o, x, by_o FROM failed_places) f
    JOIN climbers c ON c.tournament = f.tournament AND c.seed = f.opponent
    WHERE c.is_left_out = 0
    GROUP BY f.tournament, f.seed) totals
WHERE totals.tournament = climbers.tournament AND totals.seed = climbers.seed;

DROP TABLE failed_games;
DROP TABLE failed_places;
