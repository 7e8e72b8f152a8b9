-- The twin of sqlite/004_vocabulary.sql, which explains it.

CREATE TABLE vocabulary (
    term TEXT COLLATE "C" PRIMARY KEY,
    lowest BIGINT NOT NULL,
    highest BIGINT NOT NULL
);

CREATE TABLE outlines (
    outline TEXT COLLATE "C" NOT NULL,
    player BIGINT NOT NULL REFERENCES players,
    PRIMARY KEY (outline, player)
);
CREATE INDEX outlines_by_player ON outlines (player);
INSERT INTO outlines SELECT '', pk FROM players WHERE name ~ '[^ -~]';

ALTER TABLE tokens ADD COLUMN maker TEXT COLLATE "C" NOT NULL DEFAULT '';
UPDATE tokens SET maker = '?' WHERE events_only = 1;
