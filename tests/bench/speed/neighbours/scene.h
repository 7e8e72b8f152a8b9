/* What the neighbours of one measurement share. Each is a process of its own, and so is never
 * slowed by another's answers. The scene is in memory that they all see. */
#ifndef MORPION_TESTS_BENCH_SPEED_NEIGHBOURS_SCENE_H
#define MORPION_TESTS_BENCH_SPEED_NEIGHBOURS_SCENE_H

#include <stdatomic.h>

#include "tests/bench/speed/ask.h"
#include "tests/bench/speed/meter.h"

#define SCENE_ADMIN_TOKEN "the-admin-of-the-scene"

typedef struct {
    Address address;
    Text bystander; /* the name of one */
    long watchers;  /* as many as there are descriptors for */
    atomic_uint sources;
    atomic_int ready_count;
    atomic_bool has_begun;
    atomic_long open_streams;   /* of the watchers, until their match is over */
    _Atomic double computer_ms; /* the other player's longest wait for the computer */
} Scene;

/* Sets its scene up, calls scene_await_start, and then disturbs until it is killed. */
typedef void (*Neighbour)(Scene *scene);

void scene_await_start(Scene *scene);
/* Keeps the links going, for ever. */
_Noreturn void scene_linger(void);

/* From an address that nothing else has used. */
void scene_open_link(Scene *scene, Link *link);
/* As many as that, 250 from each such address. The caller keeps them for good. */
Link *scene_open_links(Scene *scene, long count);

typedef struct {
    Text name, token;
} Guest;

/* The caller keeps them for good. */
Guest *scene_new_guests(Scene *scene, int count);

/* Has `send` make one request for each number below `count`, several at a time. */
void scene_repeat(Scene *scene, long count,
                  void (*send)(Link *link, long number, const void *context), const void *context);

typedef struct {
    Link link;
    const Guest *organiser, *entrants;
    Text id;
} Event;

/* A tournament that so many have joined. `settings` are fields of a form. */
void scene_open_event(Scene *scene, Event *event, int entrant_count, const char *settings);
/* Posts to one of its actions, as the organiser. */
void scene_run_event(Event *event, const char *action, const char *body);

void neighbour_withdrawals(Scene *scene);
void neighbour_tabs(Scene *scene);
void neighbour_non_readers(Scene *scene);
void neighbour_level_8(Scene *scene);
void neighbour_abandoned_games(Scene *scene);
void neighbour_pest(Scene *scene);
void neighbour_computer_swisses(Scene *scene);
void neighbour_ladder(Scene *scene);
void neighbour_exports(Scene *scene);
void neighbour_renames(Scene *scene);
void neighbour_annulments(Scene *scene);
void neighbour_removals(Scene *scene);
void neighbour_guest_lists(Scene *scene);
void neighbour_programs(Scene *scene);
void neighbour_puzzles(Scene *scene);
void neighbour_watchers(Scene *scene);

#endif
