#include "server/site/tournaments/rounds.h"

#include <stdlib.h>

#include "common/memory.h"
#include "db/tournaments.h"
#include "server/base/log.h"
#include "server/site/commit/writer.h"
#include "server/site/matches/saving.h"
#include "server/site/matches/seating.h"

enum {
    ROUNDS_AT_ONCE = 4,
    LARGEST_INLINE_SWISS = 64, /* it pairs in about a millisecond */
    /* If a round that is being paired elsewhere has not been made by then, it is paired again. */
    PAIRING_LEASE_MS = 10000,
};

static void save(Txn *txn, TournamentRecord *tournament) {
    store_save_tournament(txn->store, tournament);
    if (tournament->next_round_at)
        txn_expect_timer(txn, TIMER_BY_DATE, tournament->next_round_at);
}

static void finish(Txn *txn, TournamentRecord *tournament) {
    tournament->status = TOURNAMENT_FINISHED;
    tournament->finished_at = txn->now_at;
    tournament->next_round_at = 0;
    save(txn, tournament);
}

/* The next round goes through the timer even without a delay, which runs later in this same
 * transaction. So rounds that are all forfeits do not nest. */
static void end_round_if_over(Txn *txn, TournamentRecord *tournament) {
    if (store_has_pairing_under_way(txn->store, tournament->key))
        return;
    if (tournament->round == tournament->rounds) {
        finish(txn, tournament);
        return;
    }
    tournament->next_round_at = txn->now_at + tournament->round_delay_ms;
    save(txn, tournament);
}

/* The side that a pairing's place has in its next game; and so also the place that has a side. */
static int alternate(const Pairing *pairing, int place_or_side) {
    return place_or_side ^ (pairing->games % 2);
}

/* `layout` is the last game's options, which every second game shares. */
static void start_game(Txn *txn, const TournamentRecord *tournament, const Pairing *pairing,
                       int board, const GameOptions *layout) {
    Entrant sides[2];
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (!store_load_entrant(txn->store, tournament->key,
                                pairing->entrants[alternate(pairing, side)], &sides[side]))
            return;
    Snapshot *match = seating_draft(&tournament->settings, &tournament->organiser);
    MatchRecord *record = &match->record;
    if (layout && pairing->games % 2) {
        record->match.options = *layout;
        match_rewind(&record->match);
    }
    record->match.first_move_ms = tournament->first_move_ms;
    record->rated &= !sides[SIDE_X].person.computer_level && !sides[SIDE_O].person.computer_level;
    record->tournament = tournament->key;
    memcpy(record->tournament_id, tournament->id, RECORD_ID_SIZE);
    record->round = pairing->round;
    record->board = board;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        seating_seat(txn, record, &sides[side].person, side);
    saving_new(txn, match);
    if (!sides[SIDE_X].withdrawn && !sides[SIDE_O].withdrawn)
        return;
    Side winner = !sides[SIDE_X].withdrawn ? SIDE_X : !sides[SIDE_O].withdrawn ? SIDE_O : SIDE_NONE;
    Snapshot *forfeited = snapshot_copy(match);
    match_finish(&forfeited->record.match, winner, MATCH_BY_FORFEIT, txn->now_ms);
    saving_change(txn, match, forfeited, NULL);
}

void rounds_add_to_pairing(Pairing *pairing, const Match *match) {
    for (int place = 0; place < 2; place++) {
        Outcome outcome = match_outcome(match, (Side)alternate(pairing, place));
        pairing->won[place] += outcome == OUTCOME_WON;
        pairing->forfeited[place] +=
            outcome == OUTCOME_LOST && match_ended_by(match, MATCH_BY_FORFEIT);
    }
    pairing->drawn += match_outcome(match, SIDE_X) == OUTCOME_DRAWN;
    pairing->games++;
}

static void withdraw_absentees(Txn *txn, const TournamentRecord *tournament,
                               const Pairing *pairing) {
    for (int place = 0; place < 2; place++) {
        Entrant entrant;
        if (pairing->forfeited[place] < pairing->games ||
            !store_load_entrant(txn->store, tournament->key, pairing->entrants[place], &entrant))
            continue;
        entrant.withdrawn |=
            entrant.forfeited_round && entrant.forfeited_round == pairing->round - 1;
        entrant.forfeited_round = pairing->round;
        store_save_entrant(txn->store, tournament->key, &entrant);
    }
}

void rounds_count_result(Txn *txn, const MatchRecord *record) {
    TournamentRecord tournament;
    Pairing pairing;
    if (!store_load_tournament(txn->store, record->tournament, &tournament) ||
        !store_load_pairing(txn->store, tournament.key, record->round, record->board, &pairing))
        return;
    rounds_add_to_pairing(&pairing, &record->match);
    bool ended = pairing_is_over(tournament.format, tournament.games_per_pairing, &pairing);
    store_save_pairing(txn->store, tournament.key, record->board, &pairing, ended);
    if (tournament.status != TOURNAMENT_RUNNING)
        return;
    if (!ended) {
        start_game(txn, &tournament, &pairing, record->board, &record->match.options);
        return;
    }
    if (tournament.format == FORMAT_SWISS)
        withdraw_absentees(txn, &tournament, &pairing);
    end_round_if_over(txn, &tournament);
}

/* A round on its way from the past results to its matches. */
typedef struct {
    Site *site;
    Crosstable crosstable;
    Pairing *pairings;
    int count;
    TxnSequel sequel;
    PoolJob pair;
    WriteJob write;
    Problem problem;
} Draw;

static void free_draw(Draw *draw) {
    crosstable_free(&draw->crosstable);
    free(draw->pairings);
    free(draw);
}

static void pair(Draw *draw) {
    const Crosstable *crosstable = &draw->crosstable;
    draw->pairings = memory_new((size_t)crosstable->entrants.count * sizeof(Pairing));
    draw->count = tournament_pair(&crosstable->value, crosstable->record.round + 1, draw->pairings);
}

static void make_round(Txn *txn, const Draw *draw) {
    TournamentRecord tournament;
    if (draw->count <= 0 ||
        !store_load_tournament(txn->store, draw->crosstable.record.key, &tournament) ||
        tournament.status != TOURNAMENT_RUNNING ||
        tournament.round != draw->crosstable.record.round)
        return;
    tournament.round++;
    tournament.next_round_at = 0;
    save(txn, &tournament);
    /* All pairings first, or a forfeit on the first board would look like the round's end. */
    for (int board = 0; board < draw->count; board++)
        store_add_pairing(txn->store, tournament.key, board, &draw->pairings[board]);
    for (int board = 0; board < draw->count; board++)
        if (draw->pairings[board].entrants[1] != NO_ENTRANT)
            start_game(txn, &tournament, &draw->pairings[board], board, NULL);
}

static void write_round(WriteJob *job, Txn *txn) {
    make_round(txn, CONTAINER_OF(job, Draw, write));
}

static void end_draw(WriteJob *job) {
    free_draw(CONTAINER_OF(job, Draw, write));
}

static void pair_apart(PoolJob *job, void *worker) {
    (void)worker;
    Draw *draw = CONTAINER_OF(job, Draw, pair);
    pair(draw);
    draw->write = (WriteJob){.decide = write_round,
                             .done = end_draw,
                             .problem = &draw->problem,
                             .arrived_ms = play_clock_now_ms(&draw->site->clock)};
    if (!writer_submit(draw->site->writer, &draw->write))
        free_draw(draw);
}

/* Only after the commit, since the round's last result may be in this very transaction. */
static void send_away(TxnSequel *sequel, bool committed) {
    Draw *draw = CONTAINER_OF(sequel, Draw, sequel);
    if (!committed || !pool_submit(draw->site->pairers, &draw->pair))
        free_draw(draw);
}

void rounds_begin_next(Txn *txn, TournamentRecord *tournament) {
    bool swiss = tournament->format == FORMAT_SWISS;
    if (store_count_entrants(txn->store, tournament->key, false) < (swiss ? 2 : 1)) {
        finish(txn, tournament);
        return;
    }
    tournament->next_round_at = txn->now_at + PAIRING_LEASE_MS;
    save(txn, tournament);
    Draw *draw = memory_new(sizeof *draw);
    *draw = (Draw){txn->site, .sequel.run = send_away, .pair.work = pair_apart};
    if (!store_load_crosstable(txn->store, tournament, &draw->crosstable)) {
        log_line("the pairings of tournament %s cannot be read", tournament->id);
    } else if (swiss && tournament->round > 0 &&
               draw->crosstable.entrants.count > LARGEST_INLINE_SWISS) {
        txn_add_sequel(txn, &draw->sequel);
        return;
    } else {
        pair(draw);
        make_round(txn, draw);
    }
    free_draw(draw);
}

void rounds_run_due(Txn *txn) {
    TournamentRecord tournament;
    for (int i = 0; i < ROUNDS_AT_ONCE && store_load_next_tournament(txn->store, &tournament) &&
                    tournament.next_round_at <= txn->now_at;
         i++)
        rounds_begin_next(txn, &tournament);
}
