-- The twin of sqlite/006_reviews.sql, which explains it.

ALTER TABLE matches ADD COLUMN abort_reason BIGINT NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN abort_note TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN leavers TEXT NOT NULL DEFAULT '';

CREATE TABLE reviews (
    match_pk BIGINT PRIMARY KEY REFERENCES matches,
    verdicts TEXT NOT NULL
);

ALTER TABLE rivalries ADD COLUMN team_won BIGINT NOT NULL DEFAULT 0;
ALTER TABLE rivalries ADD COLUMN team_drawn BIGINT NOT NULL DEFAULT 0;
ALTER TABLE rivalries ADD COLUMN team_lost BIGINT NOT NULL DEFAULT 0;
UPDATE rivalries SET team_won = t.won, team_drawn = t.drawn, team_lost = t.played - t.won - t.drawn
FROM (SELECT s.player, o.player AS other, m.game, count(*) AS played,
             count(*) FILTER (WHERE m.winner = s.side) AS won,
             count(*) FILTER (WHERE m.winner = -1 AND m.reason <> 'forfeit') AS drawn
      FROM matches m CROSS JOIN seats s CROSS JOIN seats o
      WHERE m.status = 2 AND m.x_places + m.o_places > 2
          AND s.match_pk = m.pk AND o.match_pk = m.pk AND o.side <> s.side
      GROUP BY s.player, o.player, m.game) AS t
WHERE rivalries.player = t.player AND rivalries.other = t.other AND rivalries.game = t.game;
