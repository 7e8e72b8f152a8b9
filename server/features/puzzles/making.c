#include "server/features/puzzles/making.h"

#include <stdlib.h>

#include "common/memory.h"
#include "server/site/commit/jobs.h"

enum {
    URGENT_NICENESS = 5,
    LOWEST_NICENESS = 19,
    MOST_QUEUED = 64, /* far more than can be on order: one for each shelf, and two days */
    URGENT_LEASE_MS = 3000,
    LEASE_MS = 30000,
    MAX_LEASE_MS = 600000,
    /* Many times what either of our games needs. Another game might have no puzzles. */
    MOST_GAMES = 20000,
    WEEKDAY_PLIES = 5,
    WEEKEND_PLIES = 7,
};

/* Each has one thread. */
static Pool *urgent_pool, *idle_pool;

typedef struct {
    Job job;
    Slot slot;
    bool is_found;
    PuzzleRecord record;
} Making;

/* In decimal, it reads as the place, then two digits each for the shelf and the game. */
static int64_t number_of(Slot slot) {
    int game = 0;
    while (game_at(game) != slot.game)
        game++;
    return ((int64_t)slot.place * 100 + slot.shelf) * 100 + game;
}

static bool read_slot(int64_t number, Slot *slot) {
    int game = (int)(number % 100), shelf = (int)(number / 100 % 100);
    bool is_length = shelf >= PUZZLE_MIN_PLIES && shelf <= PUZZLE_MAX_PLIES && shelf % 2;
    if (number < 0 || game >= game_count() || !(is_length || shelf == DAILY_SHELF))
        return false;
    *slot = (Slot){game_at(game), shelf, (int)(number / 100 / 100)};
    return true;
}

static int plies_for(Slot slot) {
    if (slot.shelf != DAILY_SHELF)
        return slot.shelf;
    int days_since_monday = (slot.place + 3) % 7; /* 1970 began on a Thursday */
    return days_since_monday < 5 ? WEEKDAY_PLIES : WEEKEND_PLIES;
}

static bool is_halting(void *site) {
    return ((Site *)site)->halting;
}

/* The memory is new for each puzzle. So what is found depends on the slot alone, and a server that
 * makes no puzzles keeps none. */
static bool search(Job *job, void *worker) {
    (void)worker;
    Making *making = (Making *)job;
    PuzzleFinder finder = {making->slot.game,
                           plies_for(making->slot),
                           memory_new(engine_size()),
                           memory_new(prover_size()),
                           {(uint64_t)job->subject}};
    prover_watch(finder.prover, is_halting, job->site);
    FoundPuzzle found;
    for (int games = 0; games < MOST_GAMES && !making->is_found && !job->site->halting; games++)
        making->is_found = puzzle_find_in_a_game(&finder, &found);
    free(finder.engine);
    free(finder.prover);
    if (making->is_found)
        puzzle_record_fill(&making->record, making->slot, &found);
    return !job->site->halting;
}

static void write_puzzle(Job *job, Txn *txn) {
    Making *making = (Making *)job;
    if (making->is_found)
        store_add_puzzle(txn->store, &making->record);
}

static void free_making(Job *job) {
    free(job);
}

static Job *new_job(Order order) {
    static const JobKind MAKING = {WORK_PUZZLE, LANE_OTHER, search, write_puzzle, free_making};
    Making *making = memory_new(sizeof *making);
    making->slot = order.slot;
    making->job = (Job){&MAKING,
                        number_of(order.slot),
                        order.is_urgent,
                        order.is_urgent ? urgent_pool : idle_pool,
                        .lease_ms = order.is_urgent ? URGENT_LEASE_MS : LEASE_MS,
                        .max_lease_ms = MAX_LEASE_MS};
    return &making->job;
}

bool making_is_needed(Store *store, Order order) {
    Work work;
    bool is_on_its_way = store_load_work(store, WORK_PUZZLE, number_of(order.slot), &work) &&
                         work.stage >= order.is_urgent;
    return !is_on_its_way && !store_has_puzzle_at(store, order.slot);
}

void making_order(Txn *txn, Order order) {
    if (making_is_needed(txn->store, order))
        jobs_start(txn, new_job(order));
}

bool making_again(Txn *txn, Work *work) {
    Order order = {.is_urgent = work->stage};
    if (!read_slot(work->subject, &order.slot) || store_has_puzzle_at(txn->store, order.slot))
        return false;
    jobs_lease(txn, new_job(order), work);
    return true;
}

bool making_start(Site *site, const char *const values[], char error[STORE_ERROR_SIZE]) {
    (void)site, (void)values, (void)error;
    urgent_pool =
        pool_start(&(PoolConfig){"puzzles-urgent", 1, NULL, MOST_QUEUED, URGENT_NICENESS});
    idle_pool = pool_start(&(PoolConfig){"puzzles", 1, NULL, MOST_QUEUED, LOWEST_NICENESS});
    return true;
}

void making_stop(void) {
    pool_stop(urgent_pool);
    pool_stop(idle_pool);
}

void making_free(void) {
    pool_free(urgent_pool);
    pool_free(idle_pool);
}
