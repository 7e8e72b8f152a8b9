/* The controls of checkpoint_stop.c. */
#ifndef MORPION_TESTS_PRELOAD_CHECKPOINT_STOP_H
#define MORPION_TESTS_PRELOAD_CHECKPOINT_STOP_H

typedef struct {
    _Atomic int reached; /* how many stops it has come to */
    _Atomic int allowed; /* how many it may go past */
} CheckpointStops;

#endif
