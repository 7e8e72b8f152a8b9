-- A shelf is a number of plies, and its places count from 0. Shelf 0 has the puzzles of the day,
-- whose place is the day, counted from 1970.
CREATE TABLE puzzles (
    game {TEXT} NOT NULL,
    shelf {INTEGER} NOT NULL,
    place {INTEGER} NOT NULL,
    id {TEXT} NOT NULL UNIQUE,
    options TEXT NOT NULL,
    moves TEXT NOT NULL,
    plies {INTEGER} NOT NULL,
    lines TEXT NOT NULL, -- every way to solve it, one after another, each of `plies` moves
    PRIMARY KEY (game, shelf, place)
) {WITHOUT ROWID};
