-- The twin of sqlite/002_computer.sql, which explains it.

WITH RECURSIVE levels (level) AS (SELECT 1 UNION ALL SELECT level + 1 FROM levels WHERE level < 8)
INSERT INTO players (pk, id, name, folded_name, password_hash, bot, computer_level, deleted,
                     created_at)
SELECT (SELECT coalesce(max(pk), 0) FROM players) + level, 'computer' || level,
       'computer-' || level, 'computer-' || level, '', 1, level, 0,
       CAST(extract(epoch FROM now()) AS BIGINT) * 1000
FROM levels;
