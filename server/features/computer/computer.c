#include "server/features/computer/computer.h"

#include <sodium.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/site/commit/jobs.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/play.h"

enum {
    MAX_THREADS = 8,
    NICENESS = 10,
    LOWEST_NICENESS = 19,
    QUICK_MS = 50,
    ROUND_MS = 2000, /* in which each player who waits without a clock should get one move */
    QUEUED_TURNS = 8192,
    QUEUED_ANALYSES_PER_THREAD = 8,
    SHORTEST_LEASE_MS = 250,
    MAX_LEASE_MS = 60000,
};

/* Each has threads of its own, so that no search waits behind a much longer one. */
typedef enum { LANE_QUICK, LANE_TIMED, LANE_UNTIMED, LANE_ANALYSIS, LANE_REVIEW, LANE_COUNT } Lane;

static struct {
    Site *site;
    Pool *pools[LANE_COUNT];
    void *engines[LANE_COUNT][MAX_THREADS];
    int thread_count; /* of each lane but the quick one */
    /* Of the turns queued in the timed lane: how many, and the least that any can wait. */
    atomic_int pressed;
    _Atomic int64_t patience_ms;
} computer;

typedef struct {
    Job job;
    Snapshot *match;
    const Person *mover;
    Lane lane;
    bool is_pressing;
    char move[GAME_MOVE_TEXT_SIZE];
} Turn;

typedef struct {
    Lane lane;
    int64_t began_ms, allowed_ms;
} Stopwatch;

static bool time_is_up(void *context) {
    const Stopwatch *watch = context;
    int64_t spent_ms = now_steady_ms() - watch->began_ms;
    /* Better to think less than to let another match lose on time in the queue. */
    int pressed = watch->lane == LANE_TIMED ? computer.pressed : 0;
    return spent_ms >= watch->allowed_ms || computer.site->halting ||
           (pressed && spent_ms * pressed >= computer.patience_ms);
}

static EngineTerms terms_of(Stopwatch *watch, const Match *position) {
    EngineTerms terms = {time_is_up, watch, .turn = (Side)(position->ply % 2)};
    randombytes_buf(&terms.seed, sizeof terms.seed);
    return terms;
}

static int64_t left_ms(const Turn *turn) {
    int64_t now_ms = play_clock_now_ms(computer.site->clock);
    return MAX(match_deadline_ms(&turn->match->record.match) - now_ms, 0);
}

static int64_t allowed_ms(const Turn *turn) {
    const Match *match = &turn->match->record.match;
    const ClockControl *control = &match->clock.control;
    if (match_clock_runs(match))
        return engine_allot_ms(turn->mover->computer_level, left_ms(turn),
                               control->per_move_ms ? control->per_move_ms : control->increment_ms);
    int64_t players = (int64_t)pool_waiting_owners(turn->job.pool) + 1;
    int64_t share_ms = MAX((int64_t)ROUND_MS * computer.thread_count / players, QUICK_MS);
    return MIN(engine_level_time_ms(turn->mover->computer_level), share_ms);
}

static void stop_pressing(Turn *turn) {
    computer.pressed -= turn->is_pressing;
    turn->is_pressing = false;
}

static bool is_still_due(const Turn *turn) {
    const MatchRecord *record = &turn->match->record;
    Snapshot *newest = cache_get(computer.site->matches, record->id);
    bool due = !newest || (newest->record.match.ply == record->match.ply &&
                           !match_is_over(&newest->record.match));
    shared_release(newest);
    return due;
}

static bool search(Job *job, void *engine) {
    Turn *turn = (Turn *)job;
    const Match *match = &turn->match->record.match;
    stop_pressing(turn);
    if (!is_still_due(turn))
        return false;
    Stopwatch watch = {turn->lane, now_steady_ms(), allowed_ms(turn)};
    EngineTerms terms = terms_of(&watch, match);
    match->game->format_move(
        engine_choose(engine, match->game, &match->state, turn->mover->computer_level, &terms),
        turn->move);
    return !computer.site->halting;
}

/* If the match has moved on, this is refused like any late move, and nobody needs to hear. */
static void write_move(Job *job, Txn *txn) {
    Turn *turn = (Turn *)job;
    const MatchRecord *searched = &turn->match->record;
    Snapshot *match = deadlines_load_and_flag(txn, searched->id);
    if (match)
        play_move(txn, match, turn->mover->key, turn->move, searched->match.ply);
}

static void free_turn(Job *job) {
    Turn *turn = (Turn *)job;
    stop_pressing(turn);
    shared_release(turn->match);
    free(turn);
}

static const Person *computer_to_move(const MatchRecord *record) {
    for (int i = 0; i < record->person_count; i++)
        if (record->people[i].computer_level &&
            match_may_move(&record->match, record->people[i].key))
            return &record->people[i];
    return NULL;
}

/* For whom it plays: its opponent, or else the organiser of a game between computers. */
static PlayerKey owner_of(const MatchRecord *record) {
    for (int i = 0; i < record->match.seat_count; i++)
        if (!match_record_person(record, record->match.seats[i].player)->computer_level)
            return record->match.seats[i].player;
    return record->people[0].key;
}

static void begin_pressing(Turn *turn) {
    int64_t patience_ms = allowed_ms(turn) / 2;
    if (!computer.pressed || patience_ms < computer.patience_ms)
        computer.patience_ms = patience_ms;
    computer.pressed++;
    turn->is_pressing = true;
}

/* NULL unless it is the computer's turn. */
static Turn *new_turn(Snapshot *match) {
    static const JobKind TURN = {WORK_COMPUTER_TURN, LANE_PLAY, search, write_move, free_turn};
    const MatchRecord *record = &match->record;
    const Person *mover = computer_to_move(record);
    if (!mover)
        return NULL;
    bool is_timed = match_clock_runs(&record->match);
    int64_t level_ms = engine_level_time_ms(mover->computer_level);
    Lane slow_lane = is_timed ? LANE_TIMED : LANE_UNTIMED;
    Lane lane = level_ms <= QUICK_MS ? LANE_QUICK : slow_lane;
    Turn *turn = memory_new(sizeof *turn);
    *turn = (Turn){{&TURN, record->key, record->match.ply, computer.pools[lane],
                    (uint64_t)owner_of(record), MAX(2 * level_ms, SHORTEST_LEASE_MS), MAX_LEASE_MS},
                   shared_hold(match),
                   mover,
                   lane};
    if (is_timed) /* so that whoever takes it over still has time */
        turn->job.max_lease_ms = MIN(left_ms(turn) / 2, MAX_LEASE_MS);
    if (lane == LANE_TIMED)
        begin_pressing(turn);
    return turn;
}

void computer_take_turn(Txn *txn, Snapshot *match) {
    Turn *turn = new_turn(match);
    if (turn)
        jobs_start(txn, &turn->job);
}

bool computer_take_turn_again(Txn *txn, Work *work) {
    Snapshot *match = deadlines_load_by_key(txn, work->subject);
    Turn *turn = match ? new_turn(match) : NULL;
    if (turn)
        jobs_lease(txn, &turn->job, work);
    return turn;
}

Pool *computer_analysts(void) {
    return computer.pools[LANE_ANALYSIS];
}

Pool *computer_reviewers(void) {
    return computer.pools[LANE_REVIEW];
}

void computer_analyse(Engine *engine, const Match *position, int64_t time_ms,
                      EngineAnalysis *analysis) {
    Stopwatch watch = {LANE_ANALYSIS, now_steady_ms(), time_ms};
    EngineTerms terms = terms_of(&watch, position);
    engine_analyse(engine, position->game, &position->state, &terms, analysis);
}

bool computer_start(Site *site, const char *const values[], char error[STORE_ERROR_SIZE]) {
    (void)values, (void)error;
    static const char *const NAMES[] = {"search-quick", "search-timed", "search-untimed",
                                        "analysis", "review"};
    computer.site = site;
    computer.thread_count = MIN(pool_background_threads(), MAX_THREADS);
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        int count = lane == LANE_QUICK ? 1 : computer.thread_count;
        /* The system backs this memory only as searches come to use it. */
        for (int i = 0; i < count; i++)
            computer.engines[lane][i] = memory_new(engine_size());
        /* A job that finds no room stays stored, and comes again. */
        size_t max_queued =
            lane == LANE_ANALYSIS ? (size_t)count * QUEUED_ANALYSES_PER_THREAD : QUEUED_TURNS;
        computer.pools[lane] =
            pool_start(&(PoolConfig){NAMES[lane], count, computer.engines[lane], max_queued,
                                     lane == LANE_REVIEW ? LOWEST_NICENESS : NICENESS});
    }
    return true;
}

void computer_stop(void) {
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        pool_stop(computer.pools[lane]);
        for (int i = 0; i < MAX_THREADS; i++)
            free(computer.engines[lane][i]);
    }
}

void computer_free(void) {
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        pool_free(computer.pools[lane]);
}
