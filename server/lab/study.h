/* What the lab is asked, and what it finds. */
#ifndef MORPION_SERVER_LAB_STUDY_H
#define MORPION_SERVER_LAB_STUDY_H

#include "common/buffer.h"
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

typedef struct {
    Estimate landings;              /* in a game */
    Estimate points, conceded, net; /* for each landing */
} PieceFigures;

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
    int lengths[GAME_MAX_PLIES + 1]; /* how many games had each */
    Estimate figures[FIGURE_COUNT];
    PieceFigures pieces[LAB_MAX_PIECES];
    Example examples[EXAMPLE_COUNT];
    LoopKind loops[STUDY_LOOPS]; /* the commonest */
    int loop_count;
    Lopsided lopsided[STUDY_LOPSIDED];
    int lopsided_count;
} Variant;

typedef struct {
    const Game *game;
    int level, games, seed, jobs;
    Variant variants[STUDY_MAX_VARIANTS];
    int variant_count;
    int reference; /* the variant that the others are compared with */
} Study;

/* It is named by what sets it apart from the game's defaults. There must be room for it. */
void study_add_variant(Study *study, const GameOptions *options);

/* False if `stop` became readable first; only the variants that were finished are then left. */
bool study_run(Study *study, int stop);
void study_free(Study *study);

/* The level that plays the one below it, for FIGURE_STRONGER. */
int study_stronger_level(const Study *study);
/* The words of the pieces that are counted, or NULL. */
const GameOption *study_pieces(const Study *study);

#endif
