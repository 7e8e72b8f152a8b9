#include "server/site/computer/computer.h"

#include <pthread.h>
#include <sodium.h>
#include <stdlib.h>
#include <unistd.h>
#include <uthash.h>

#include "common/memory.h"
#include "db/match_lists.h"
#include "server/site/commit/writer.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/play.h"
#include "server/site/players/accounts.h"

enum {
    MAX_THREADS = 8,
    NICENESS = 10,
    QUICK_MS = 50,
    QUEUED_ANALYSES_PER_THREAD = 8,
    FULL_QUEUE_PAUSE_US = 10000,
};

/* Each has threads of its own, so that no search waits behind a much longer one. */
typedef enum { LANE_QUICK, LANE_TIMED, LANE_UNTIMED, LANE_ANALYSIS, LANE_COUNT } Lane;

struct Computer {
    Site *site;
    Pool *pools[LANE_COUNT];
    void *engines[LANE_COUNT][MAX_THREADS];
    pthread_mutex_t lock;
    struct Turn *turns; /* those in hand, so that none is searched twice; under the lock */
    atomic_bool halted;
    /* Of the turns queued in the timed lane: how many, and the least that any can wait. */
    atomic_int pressed;
    _Atomic int64_t patience_ms;
};

typedef struct Turn {
    Computer *computer;
    Snapshot *match;
    const Person *mover;
    int64_t key;
    UT_hash_handle hh;
    Lane lane;
    PoolJob search;
    WriteJob write;
    Problem problem;
    char move[GAME_MOVE_TEXT_SIZE];
} Turn;

typedef struct {
    Computer *computer;
    Lane lane;
    int64_t began_ms, allowed_ms;
} Stopwatch;

static bool time_is_up(void *context) {
    const Stopwatch *watch = context;
    Computer *computer = watch->computer;
    int64_t spent_ms = now_steady_ms() - watch->began_ms;
    /* Better to think less than to let another match lose on time in the queue. */
    int pressed = watch->lane == LANE_TIMED ? computer->pressed : 0;
    return spent_ms >= watch->allowed_ms || computer->halted ||
           (pressed && spent_ms * pressed >= computer->patience_ms);
}

static EngineTerms terms_of(Stopwatch *watch, const Match *position) {
    EngineTerms terms = {time_is_up, watch, .turn = (Side)(position->ply % 2)};
    randombytes_buf(&terms.seed, sizeof terms.seed);
    return terms;
}

static int64_t allowed_ms(const Turn *turn) {
    const Match *match = &turn->match->record.match;
    if (!match_clock_runs(match))
        return engine_level_time_ms(turn->mover->computer_level);
    const ClockControl *control = &match->clock.control;
    int64_t left_ms = match_deadline_ms(match) - play_clock_now_ms(&turn->computer->site->clock);
    return engine_allot_ms(turn->mover->computer_level, left_ms > 0 ? left_ms : 0,
                           control->per_move_ms ? control->per_move_ms : control->increment_ms);
}

static bool take_in_hand(Turn *turn) {
    Computer *computer = turn->computer;
    Turn *twin;
    pthread_mutex_lock(&computer->lock);
    HASH_FIND(hh, computer->turns, &turn->key, sizeof turn->key, twin);
    if (!twin)
        HASH_ADD(hh, computer->turns, key, sizeof turn->key, turn);
    pthread_mutex_unlock(&computer->lock);
    return !twin;
}

static void free_turn(Turn *turn) {
    pthread_mutex_lock(&turn->computer->lock);
    if (turn->hh.tbl)
        HASH_DEL(turn->computer->turns, turn);
    pthread_mutex_unlock(&turn->computer->lock);
    shared_release(turn->match);
    free(turn);
}

/* If the match has moved on, this is refused like any late move, and nobody needs to hear. */
static void write_move(WriteJob *job, Txn *txn) {
    Turn *turn = CONTAINER_OF(job, Turn, write);
    const MatchRecord *searched = &turn->match->record;
    Snapshot *match = deadlines_load_and_flag(txn, searched->id);
    if (match)
        play_move(txn, match, turn->mover->key, turn->move, searched->match.ply);
}

static void end_turn(WriteJob *job) {
    free_turn(CONTAINER_OF(job, Turn, write));
}

static bool is_still_due(const Turn *turn) {
    const MatchRecord *record = &turn->match->record;
    Snapshot *newest = cache_get(turn->computer->site->matches, record->id);
    bool due = !newest || (newest->record.match.ply == record->match.ply &&
                           !match_is_over(&newest->record.match));
    shared_release(newest);
    return due && !turn->computer->halted;
}

static void submit_move(Turn *turn) {
    Site *site = turn->computer->site;
    turn->write = (WriteJob){.decide = write_move,
                             .done = end_turn,
                             .problem = &turn->problem,
                             .arrived_ms = play_clock_now_ms(&site->clock)};
    for (; is_still_due(turn); usleep(FULL_QUEUE_PAUSE_US))
        if (writer_submit(site->writer, &turn->write))
            return;
    free_turn(turn);
}

static void search(PoolJob *job, void *engine) {
    Turn *turn = CONTAINER_OF(job, Turn, search);
    Computer *computer = turn->computer;
    const Match *match = &turn->match->record.match;
    if (turn->lane == LANE_TIMED)
        computer->pressed--;
    if (!is_still_due(turn)) {
        free_turn(turn);
        return;
    }
    Stopwatch watch = {computer, turn->lane, now_steady_ms(), allowed_ms(turn)};
    EngineTerms terms = terms_of(&watch, match);
    match->game->format_move(
        engine_choose(engine, match->game, &match->state, turn->mover->computer_level, &terms),
        turn->move);
    submit_move(turn);
}

static const Person *computer_to_move(const MatchRecord *record) {
    for (int i = 0; i < record->person_count; i++)
        if (record->people[i].computer_level &&
            match_may_move(&record->match, record->people[i].key))
            return &record->people[i];
    return NULL;
}

static bool queue_turn(Computer *computer, Turn *turn) {
    int64_t time_ms = allowed_ms(turn);
    turn->lane = engine_level_time_ms(turn->mover->computer_level) <= QUICK_MS ? LANE_QUICK
                 : match_clock_runs(&turn->match->record.match)                ? LANE_TIMED
                                                                               : LANE_UNTIMED;
    if (turn->lane == LANE_TIMED) {
        if (!computer->pressed || time_ms / 2 < computer->patience_ms)
            computer->patience_ms = time_ms / 2;
        computer->pressed++;
    }
    return pool_submit(computer->pools[turn->lane], &turn->search);
}

void computer_notice(Computer *computer, Snapshot *match) {
    const Person *mover = computer_to_move(&match->record);
    if (!mover)
        return;
    Turn *turn = memory_new(sizeof *turn);
    *turn = (Turn){computer, shared_hold(match), mover,
                   match->record.key * (GAME_MAX_PLIES + 1) + match->record.match.ply,
                   .search.work = search};
    if (!take_in_hand(turn) || !queue_turn(computer, turn))
        free_turn(turn);
}

void computer_notice_if_overdue(Computer *computer, Snapshot *match) {
    const Match *play = &match->record.match;
    const Person *mover = computer_to_move(&match->record);
    int64_t now_ms = play_clock_now_ms(&computer->site->clock),
            spent_ms = now_ms - play->clock.started_ms;
    if (mover && (spent_ms > 2 * engine_level_time_ms(mover->computer_level) ||
                  (match_clock_runs(play) && spent_ms > match_deadline_ms(play) - now_ms)))
        computer_notice(computer, match);
}

void computer_resume(Txn *txn) {
    MatchList list = {0};
    PlayerRecord player;
    for (int level = 1; level <= ENGINE_LEVELS; level++)
        if (account_find_computer(txn, level, &player))
            store_list_unfinished(txn->store, player.person.key, &list);
    for (size_t i = 0; i < list.count; i++) {
        Snapshot *match = txn_match_unchecked(txn, list.items[i].id);
        if (match)
            computer_notice(txn->site->computer, match);
    }
    free(list.items);
}

Pool *computer_analysts(Computer *computer) {
    return computer->pools[LANE_ANALYSIS];
}

void computer_analyse(Computer *computer, Engine *engine, const Match *position, int64_t time_ms,
                      EngineAnalysis *analysis) {
    Stopwatch watch = {computer, LANE_ANALYSIS, now_steady_ms(), time_ms};
    EngineTerms terms = terms_of(&watch, position);
    engine_analyse(engine, position->game, &position->state, &terms, analysis);
}

Computer *computer_start(Site *site, int thread_count) {
    static const char *const NAMES[] = {"search-quick", "search-timed", "search-untimed",
                                        "analysis"};
    Computer *computer = memory_new(sizeof *computer);
    computer->site = site;
    pthread_mutex_init(&computer->lock, NULL);
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        int count = lane == LANE_QUICK           ? 1
                    : thread_count < MAX_THREADS ? thread_count
                                                 : MAX_THREADS;
        /* The system backs this memory only as searches come to use it. */
        for (int i = 0; i < count; i++)
            computer->engines[lane][i] = memory_new(engine_size());
        /* Turns need no bound: there is one for each match at most. */
        size_t max_queued =
            lane == LANE_ANALYSIS ? (size_t)count * QUEUED_ANALYSES_PER_THREAD : SIZE_MAX;
        computer->pools[lane] = pool_start(
            &(PoolConfig){NAMES[lane], count, computer->engines[lane], max_queued, NICENESS});
    }
    return computer;
}

void computer_halt(Computer *computer) {
    computer->halted = true;
}

void computer_stop(Computer *computer) {
    if (!computer)
        return;
    computer_halt(computer);
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        pool_stop(computer->pools[lane]);
        for (int i = 0; i < MAX_THREADS; i++)
            free(computer->engines[lane][i]);
    }
}

void computer_free(Computer *computer) {
    for (Lane lane = 0; computer && lane < LANE_COUNT; lane++)
        pool_free(computer->pools[lane]);
    if (computer)
        pthread_mutex_destroy(&computer->lock);
    free(computer);
}
