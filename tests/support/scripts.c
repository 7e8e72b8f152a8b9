/* Generated random games, picked for being short. */
#include "tests/support/play.h"

const Script ultimate_won_by_x = {
    "ultimate",
    "{'tiebreak': 'draw'}",
    "f7 h2 d4 b3 f8 i5 i4 g3 a8 c5 g5 b6 d9 c8 g4 b1 e1 d2 b5 d5 a4 a3 b7 f3 i7 i2 g6 b8 f4 i1 "
    "e5 f5 g7 b2 e4 f2 c6",
    "{'winner': 'x', 'reason': 'line'}",
};

const Script ultimate_drawn = {
    "ultimate",
    "{'tiebreak': 'draw'}",
    "b2 f6 g9 b8 d6 c7 i2 g6 b7 d1 b1 e3 f8 i4 h2 d4 c2 g4 c1 g1 a1 f3 h7 f2 h5 d5 c5 i5 h6 d8 "
    "a6 c9 g7 a8 b4 f1 g2 a4 d9 b9 e9 f7 h4 i9 h8 e5 c4 b6 d7 i7 f9 h9 b5 g8 c8 i8 a7 a9",
    "{'winner': null, 'reason': 'no_moves'}",
};

const Script ultimate_won_on_boards = {
    "ultimate",
    "{'tiebreak': 'most_boards'}",
    "a5 c6 h7 f2 i6 g9 c8 h6 e7 d1 a3 c7 h3 e9 f9 i7 h1 e2 d6 b8 e5 d4 b1 d3 b9 f7 g3 a9 d7 c1 "
    "i3 h8 f4 a4 a1 b3 d9 f1 d8 a6 h5 c2 i5 g6 h4 b5 a2 g5 g4",
    "{'winner': 'x', 'reason': 'most_boards'}",
};

const Script tempest_won_on_points = {
    "tempest",
    "{'tiles': ['fate', 'conversion', 'translation', 'ellipsis', 'satellite', 'veil', 'elevator', "
    "'mirror', 'gravity'], 'max_plies': 1000}",
    "b1 b3 c3 a3 c2 a2 c3-c1:right a2-b1:a1 a1-c3 a3-a2 c2-a1:left b3-a3:a1 c3-c2:b3 a1-b3 "
    "b1-a1:a2 a3-c3 c2-b1 a2-a1:a3 a3-c2:a2 a1-a3 b1-a1:c3 c3-a2 a1-b1 a2-a1:c2 c2-c3 a3-a1:b1 "
    "b1-a3 a1-b1 a3-a1:b1 b1-a3 c3-c1:left b3-a1",
    "{'winner': 'o', 'reason': 'points'}",
};

const Script tempest_won_by_o_at_limit = {
    "tempest",
    "{'tiles': ['mirror', 'gravity', 'ellipsis', 'translation', 'fate', 'satellite', 'elevator', "
    "'conversion', 'veil'], 'max_plies': 11}",
    "a1 c2 c1 b1 a3 b3 a3-a2:left b2-c3:b2 a1-a3:a1 c3-b2 c2-a2:c1",
    "{'winner': 'o', 'reason': 'move_limit'}",
};
