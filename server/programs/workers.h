/* The pool of threads that plays many games at once, for the arena and the lab alike.
 *
 * Games end in any order, but they are made one at a time, and counted one at a time in the order
 * in which they were made. So a seed gives the same figures whatever the number of threads, and
 * quick games cannot sway a test that stops early. A game that has ended waits in a list until all
 * before it are counted. */
#ifndef MORPION_SERVER_PROGRAMS_WORKERS_H
#define MORPION_SERVER_PROGRAMS_WORKERS_H

#include "server/programs/bout.h"

typedef struct {
    int jobs;         /* threads */
    int player_count; /* their numbers are below this */
    long planned;     /* games in all batches */

    /* workers_begin sets the rest. The two counts begin above 0 in a run that is resumed. */
    Engine **engines; /* by job, then by player; they last from one batch to the next */
    long counted;
    bool is_terminal; /* standard error is */
    long told;        /* the count when the progress was last told, */
    int64_t told_ms;  /* and the time */
} Workers;

void workers_begin(Workers *workers);
void workers_end(Workers *workers);

/* Each function gets `context`. Only `examine` runs on several threads at once. */
typedef struct {
    void *context;
    long games;
    bool in_pairs; /* they are counted two at a time: `first`, and its `next` */
    Bout *(*make)(void *context, long number);  /* from 0 */
    void (*examine)(void *context, Bout *bout); /* as soon as it has ended */
    void (*count)(void *context, const Bout *first);
} Batch;

/* Returns once all are counted, or after a halt, from which on none is. No program is left. */
void workers_play(Workers *workers, const Batch *batch);

/* For `count`. A terminal is due a new line of progress ten times a second, and a log ten times in
 * all. */
bool workers_progress_is_due(const Workers *workers);
/* Writes "game 3 of 10", and `more`, on standard error. A terminal gets one line, rewritten. */
void workers_tell_progress(Workers *workers, const char *more);
/* Clears that line, before any other is written. */
void workers_clear_progress(void);

#endif
