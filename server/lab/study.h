/* What the lab is asked, and what it finds. */
#ifndef MORPION_SERVER_LAB_STUDY_H
#define MORPION_SERVER_LAB_STUDY_H

#include "server/lab/estimate.h"
#include "server/lab/playout.h"

enum { STUDY_MAX_VARIANTS = 100, STUDY_LOOPS = 3, STUDY_LOPSIDED = 3 };

typedef enum {
    FIGURE_X_SCORE,
    FIGURE_DRAWS,
    FIGURE_MEDIAN,
    FIGURE_P10,
    FIGURE_P90,
    FIGURE_AT_LIMIT,
    FIGURE_LOOPING,
    FIGURE_LEAD_CHANGES,
    FIGURE_COMEBACKS,
    FIGURE_STRONGER,
    FIGURE_COUNT
} Figure;

typedef struct {
    GameOptions options;
    GameResult result;
    long number;
    int plies, deficit;
    char *moves; /* with spaces between them; NULL if there was no such game */
} Example;

typedef enum { EXAMPLE_TYPICAL, EXAMPLE_LONGEST, EXAMPLE_COMEBACK, EXAMPLE_COUNT } ExampleKind;

typedef struct {
    Loop loop; /* as it was in the example, which is the longest game to have it */
    char *name;
    int games, at_limit;
    Estimate share;
    Example example;
} LoopKind;

/* The first is for each game, and the others for each landing. */
typedef enum {
    PIECE_LANDINGS,
    PIECE_POINTS,
    PIECE_CONCEDED,
    PIECE_NET,
    PIECE_FIGURE_COUNT
} PieceFigure;

/* The first player's score on a layout: when it was singled out, and with fresh seeds. */
typedef struct {
    GameOptions options;
    Estimate first, again;
} Lopsided;

typedef struct {
    GameOptions options;
    char *name;
    int layouts; /* how many to look at */

    int distinct_games;
    Estimate figures[FIGURE_COUNT], pieces[LAB_MAX_PIECES][PIECE_FIGURE_COUNT];
    int lengths[GAME_MAX_PLIES + 1]; /* how many games had each */
    Example first_of_length[GAME_MAX_PLIES + 1], comeback;
    const Example *examples[EXAMPLE_COUNT]; /* among those */
    LoopKind *loops;                        /* every kind, and at the end the gravest first */
    int loop_kinds, loop_count;             /* all of them, and those to report */
    Lopsided lopsided[STUDY_LOPSIDED + 1];  /* the most lopsided first, and a place to spare */
    int lopsided_count;
} Variant;

typedef struct {
    const Game *game;
    int level, games, seed, jobs;
    Variant variants[STUDY_MAX_VARIANTS];
    int variant_count;
    Variant *reference; /* the one that the others are compared with */
} Study;

/* It is named by what sets it apart from the game's defaults. There must be room for it. */
void study_add_variant(Study *study, const GameOptions *options);

/* Frees all variants but the first `count`. */
void study_keep_variants(Study *study, int count);

/* The words of the pieces that are counted, or NULL. */
const GameOption *study_pieces(const Study *study);

#endif
