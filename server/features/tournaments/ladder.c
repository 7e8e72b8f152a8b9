#include "server/features/tournaments/ladder.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/features/tournaments/store/climbers.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/commit/due.h"

enum {
    PAIRED_AT_ONCE = 64,
    PRESENCE_GAP_MS = 2000, /* between two of a bot's polls */
    SOONEST_LOOK_MS = 20,
    BUSY_LOOK_MS = 250, /* so that a large field is read a few times a second at most */
    LARGE_FIELD = 128,
    EAGER_LOOK_MS = 1000,
    EAGER_LOOKS = 30,
    IDLE_LOOK_MS = 3000,
};

typedef struct {
    Rungs rungs;
    LadderCandidate *candidates;
    int count;
    bool more_will_come, has_people;
    int64_t next_ready_ms;
} Survey;

static void survey(Txn *txn, const TournamentRecord *tournament, Survey *field) {
    unsigned spent[ENGINE_LEVELS + 1] = {0};
    store_load_spent_meetings(txn->store, tournament->key,
                              LADDER_COMPUTER_GAMES - tournament->games_per_pairing, spent);
    *field = (Survey){store_load_rungs(txn->store, tournament->key), .next_ready_ms = INT64_MAX};
    field->candidates = memory_resize(NULL, (size_t)field->rungs.count * sizeof(LadderCandidate));
    for (const Rung *rung = field->rungs.items; rung < field->rungs.items + field->rungs.count;
         rung++) {
        int level = rung->computer_level;
        field->has_people |= !level && !rung->withdrawn;
        if (rung->ready_ms == RUNG_BUSY) {
            field->more_will_come = true;
        } else if (rung->withdrawn ||
                   (!level && !online_has(txn->site->online, rung->player, PRESENCE_GAP_MS))) {
            continue;
        } else if (rung->ready_ms > txn->now_ms) {
            field->more_will_come = true;
            field->next_ready_ms = MIN(field->next_ready_ms, rung->ready_ms);
        } else {
            field->candidates[field->count++] =
                (LadderCandidate){(int)(rung - field->rungs.items), &rung->climber,
                                  txn->now_ms - rung->ready_ms, 1U << level, spent[level]};
        }
    }
}

static void begin_pairing(Txn *txn, const TournamentRecord *tournament, Rung *rungs, int board,
                          const Pairing *pairing) {
    store_add_pairing(txn->store, tournament->key, board, pairing);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Rung *rung = &rungs[pairing->entrants[side]];
        climber_meet(&rung->climber, pairing->entrants[side_other(side)], side);
        rung->ready_ms = RUNG_BUSY;
        store_save_rung(txn->store, tournament->key, rung);
    }
    int x_level = rungs[pairing->entrants[SIDE_X]].computer_level,
        o_level = rungs[pairing->entrants[SIDE_O]].computer_level;
    if (x_level && o_level)
        store_add_meeting(txn->store, tournament->key, x_level, o_level,
                          tournament->games_per_pairing);
}

static int pair(Txn *txn, TournamentRecord *tournament, Survey *field) {
    Pairing pairings[PAIRED_AT_ONCE];
    int count = ladder_pair(field->candidates, field->count, field->more_will_come,
                            tournament->round + 1, PAIRED_AT_ONCE, pairings);
    if (!count)
        return 0;
    tournament->round++;
    store_save_tournament(txn->store, tournament);
    for (int board = 0; board < count; board++)
        begin_pairing(txn, tournament, field->rungs.items, board, &pairings[board]);
    due_add_work(txn, WORK_GAMES, tournament->key);
    return count;
}

bool ladder_look(Txn *txn, Work *work) {
    TournamentRecord tournament;
    if (!store_load_tournament(txn->store, work->subject, &tournament) ||
        tournament.status != TOURNAMENT_RUNNING || tournament.paused ||
        ladder_has_closed(txn, &tournament))
        return false;
    work->due_ms = txn->now_ms + (tournament.games_wait ? IDLE_LOOK_MS : SOONEST_LOOK_MS);
    if (store_find_neediest_pairing(txn->store, tournament.key, &(NeedyPairing){0}))
        return true;
    Survey field;
    survey(txn, &tournament, &field);
    int paired = pair(txn, &tournament, &field);
    free(field.candidates);
    free(field.rungs.items);
    if (paired == PAIRED_AT_ONCE)
        return true;
    work->stage = paired ? 0 : work->stage + 1;
    int64_t pause_ms = MIN(work->stage < EAGER_LOOKS ? EAGER_LOOK_MS : IDLE_LOOK_MS,
                           field.next_ready_ms - txn->now_ms);
    work->due_ms = txn->now_ms +
                   MAX(pause_ms, field.rungs.count > LARGE_FIELD ? BUSY_LOOK_MS : SOONEST_LOOK_MS);
    /* Computers that have met enough can only be woken by an entry. */
    return paired || field.has_people || field.more_will_come;
}

void ladder_wake(Txn *txn, const TournamentRecord *tournament) {
    Work work;
    if (tournament->format != FORMAT_LADDER || tournament->status != TOURNAMENT_RUNNING)
        return;
    bool is_stored = store_load_work(txn->store, WORK_LADDER, tournament->key, &work);
    int64_t due_ms = txn->now_ms + (store_next_seed(txn->store, tournament->key) > LARGE_FIELD
                                        ? BUSY_LOOK_MS
                                        : SOONEST_LOOK_MS);
    if (!is_stored || work.due_ms > due_ms)
        due_save_work(txn, &(Work){WORK_LADDER, tournament->key, .due_ms = due_ms});
}

void ladder_count_result(Txn *txn, const TournamentRecord *tournament, const Pairing *pairing,
                         const Match *match) {
    Rung rungs[2];
    for (int side = SIDE_X; side <= SIDE_O; side++)
        if (!store_load_rung(txn->store, tournament->key,
                             pairing->entrants[side ^ (pairing->games - 1) % 2], &rungs[side]))
            return;
    ladder_add_result(match, (Climber *const[]){&rungs[SIDE_X].climber, &rungs[SIDE_O].climber});
    for (int side = SIDE_X; side <= SIDE_O; side++) {
        if (pairing->state == PAIRING_CLOSED)
            rungs[side].ready_ms = txn->now_ms + tournament->round_delay_ms;
        store_save_rung(txn->store, tournament->key, &rungs[side]);
    }
    if (pairing->state == PAIRING_CLOSED)
        ladder_wake(txn, tournament);
}
