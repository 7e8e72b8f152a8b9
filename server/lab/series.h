/* Numbered games under one set of options. */
#ifndef MORPION_SERVER_LAB_SERIES_H
#define MORPION_SERVER_LAB_SERIES_H

#include "server/lab/study.h"

/* Each has seeds of its own. Variants share them, so that no figure depends on which other variants
 * were asked for. */
typedef enum {
    STREAM_EVEN,
    STREAM_UNEVEN,
    STREAM_LAYOUTS,
    STREAM_FIRST_LOOK,
    STREAM_SECOND_LOOK,
} Stream;

typedef struct {
    const Study *study;
    GameOptions options;
    Stream stream;
    int first; /* the number in the stream of its first game */
} Series;

/* A SetupAt. */
Setup series_setup_at(const void *series, int number);

int series_count_distinct(const Playout *playouts, int count);
/* A game that repeats another tells nothing new, so a margin rests on the distinct ones. */
Estimate series_widen(Estimate estimate, int count, int distinct);
Estimate series_x_score(const Playout *playouts, int count);

#endif
