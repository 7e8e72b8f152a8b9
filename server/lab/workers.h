/* Plays many games at once, and tells the progress on standard error. */
#ifndef MORPION_SERVER_LAB_WORKERS_H
#define MORPION_SERVER_LAB_WORKERS_H

#include "server/lab/playout.h"

typedef struct {
    int jobs;
    int stop;     /* a descriptor that halts everything once it is readable */
    long planned; /* games in all, for the progress */
    long played, told;
    int silent_redraws;
    atomic_bool is_halted;
    Players *players; /* for each job */
} Workers;

/* The first three members must be set. */
void workers_begin(Workers *workers);
void workers_end(Workers *workers);

/* Says which game has that number. Any thread may call it. */
typedef Setup (*SetupAt)(const void *context, int number);

/* The games in the order of their numbers, to be freed; NULL once halted. */
Playout *workers_play(Workers *workers, int count, SetupAt setup_at, const void *context);

#endif
