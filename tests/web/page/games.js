// Whole games, which x wins.

export const ULTIMATE = {
  settings: { game: "ultimate" },
  moves: `f7 h2 d4 b3 f8 i5 i4 g3 a8 c5 g5 b6 d9 c8 g4 b1 e1 d2 b5 d5 a4 a3 b7 f3 i7 i2 g6 b8 f4 i1
    e5 f5 g7 b2 e4 f2 c6`.split(/\s+/),
};

export const TILES =
  "translation elevator gravity mirror veil fate satellite conversion ellipsis".split(" ");

/** Every tile takes effect, and each that has a choice offers more than one. */
export const TEMPEST = {
  settings: { game: "tempest", options: { tiles: TILES } },
  moves: `c1 a3 a2 b3 c3 b1:b3 a2-c2:b3 b3-a1:left b1-a2:a1 c1-b3:b1 a1-b2 b3-a1:b3 a2-b3
    b1-c1:right b3-a2:a1 c3-b3 a2-c3 b3-c1:c2 c1-b3 b1-c1:b2 b2-a2:c1 a3-b1:b2 a2-a3:a2 c1-a1:left
    c3-b1:c2 c2-c3 b1-c2:c3 c2-b2 b3-c2 b2-b1:c2 c2-b2`.split(/\s+/),
};
