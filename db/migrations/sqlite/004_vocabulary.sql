-- What the releases that served this database may have stored in it: see db/vocabulary.h. Each of
-- them reads this table, so its shape must never change.
CREATE TABLE vocabulary (
    term TEXT PRIMARY KEY,
    lowest INTEGER NOT NULL,
    highest INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- How a name reads if its letters are taken for those that they resemble, where that is not its
-- folded name. '' asks the next server that starts to work it out.
CREATE TABLE outlines (
    outline TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (outline, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX outlines_by_player ON outlines (player);
INSERT INTO outlines SELECT '', pk FROM players WHERE name GLOB '*[^ -~]*';

-- The hash of the token that an events token ends with. '?' is for those whose maker was not noted.
ALTER TABLE tokens ADD COLUMN maker TEXT NOT NULL DEFAULT '';
UPDATE tokens SET maker = '?' WHERE events_only = 1;
