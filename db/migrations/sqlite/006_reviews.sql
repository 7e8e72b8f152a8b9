-- Why a match was aborted, as an AbortReason of db/records.h: 0 is "unknown". `ended_by` says by whom.
ALTER TABLE matches ADD COLUMN abort_reason INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN abort_note TEXT NOT NULL DEFAULT '';
-- ",KEY,KEY,": the latest who gave up a seat, so that a repeat of that is no error.
ALTER TABLE matches ADD COLUMN leavers TEXT NOT NULL DEFAULT '';

CREATE TABLE reviews (
    match_pk INTEGER PRIMARY KEY REFERENCES matches,
    verdicts TEXT NOT NULL -- "value,best value,best move " for each move, with values in 10,000ths
) STRICT;

-- The part of each total that comes from matches between teams.
ALTER TABLE rivalries ADD COLUMN team_won INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rivalries ADD COLUMN team_drawn INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rivalries ADD COLUMN team_lost INTEGER NOT NULL DEFAULT 0;
UPDATE rivalries SET team_won = t.won, team_drawn = t.drawn, team_lost = t.played - t.won - t.drawn
FROM (SELECT s.player, o.player AS other, m.game, count(*) AS played,
             count(*) FILTER (WHERE m.winner = s.side) AS won,
             count(*) FILTER (WHERE m.winner = -1 AND m.reason <> 'forfeit') AS drawn
      FROM matches m CROSS JOIN seats s CROSS JOIN seats o
      WHERE m.status = 2 AND m.x_places + m.o_places > 2
          AND s.match_pk = m.pk AND o.match_pk = m.pk AND o.side <> s.side
      GROUP BY s.player, o.player, m.game) AS t
WHERE rivalries.player = t.player AND rivalries.other = t.other AND rivalries.game = t.game;
