/* How a running ladder finds its games.
 *
 * A ladder has no rounds to wait for. It should pair two entrants as soon as both are free, rested
 * and present. We hear when a game ends and when somebody enters, but nothing tells us that a
 * player has come back to their screen. So each ladder has one row of due work, WORK_LADDER, whose
 * step is a "look": it reads all entrants, pairs those that it can, and decides when to look again.
 *
 * A look runs on the writer, and every move on the site waits behind it. So it makes 64 pairings
 * at most, and it makes none while games of an earlier look are still to be made. Otherwise the
 * backlog could grow for as long as the organiser's games are held back (see unplayed.h). The
 * pairings of one look are stored as one round, so a ladder needs no table of its own for them.
 *
 * How soon it looks again is a trade between a player's wait and the writer's time. If it stopped
 * at 64, more are waiting, and it comes back at once. Otherwise it comes back when the first of
 * those who are resting is ready, and after a second at the latest. After thirty looks that paired
 * nobody the room is probably empty, and that second becomes three. A large field is slow to read,
 * so it is given a quarter of a second between looks, even if somebody is ready sooner.
 *
 * A result or an entry does not wait for any of this: ladder_wake brings the next look forward, and
 * starts the count of empty looks again. It leaves a short delay, so that a burst of results is
 * served by one look.
 *
 * A pairing binds its two entrants, and is made from the ratings of that moment. So none is made to
 * wait long: under `games_at_once` a look pairs only for the places that are free, and in a hosted
 * ladder it keeps only a few games ahead of the hosts. Without room the work ends, since whatever
 * makes room calls ladder_wake.
 *
 * The work also ends when the ladder is paused or has closed. So it does when only computers are in
 * it and all have met as often as they may, since then only an entry can change anything. Resuming
 * and entering both call ladder_wake, which stores the work anew. */
#include "server/features/tournaments/formats/ladder_pairing.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/features/tournaments/formats/ladder_absence.h"
#include "server/features/tournaments/games.h"
#include "server/features/tournaments/store/queue.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/commit/due.h"

enum {
    PAIRED_AT_ONCE = 64,
    FEWEST_AHEAD_OF_HOSTS = 2,
    PRESENCE_GAP_MS = 2000, /* between two of a bot's polls */
    SOONEST_LOOK_MS = 20,
    BUSY_LOOK_MS = 250, /* the soonest, for a large field */
    LARGE_FIELD = 128,
    EAGER_LOOK_MS = 1000,
    EAGER_LOOKS = 30,
    IDLE_LOOK_MS = 3000,
};

/* In place of the count of empty looks, until the next look. */
enum { HOST_IS_IDLE = -1 };

/* What a look finds. */
typedef struct {
    LadderEntrants entrants;
    LadderCandidate *candidates; /* those who are free, rested and present */
    int count;
    bool more_will_come; /* somebody is playing or resting */
    bool has_people;
    int64_t next_ready_ms;
} Survey;

static bool is_there(Txn *txn, const TournamentRecord *tournament, const LadderEntrant *entrant) {
    Absentee absentee = {tournament->key, entrant->player, entrant->absent_since_ms};
    if (entrant->withdrawn || entrant->suspended ||
        (absentee.since_ms && ladder_still_rests(txn, &absentee)))
        return false;
    if (entrant->computer_level)
        return true;
    return tournament->hosted ? entrant->has_program
                              : online_has(txn->site->online, entrant->player, PRESENCE_GAP_MS);
}

static void survey(Txn *txn, const TournamentRecord *tournament, Survey *field) {
    /* Computers never tire, so two levels shun each other once another pairing would take them past
     * their limit of games. A candidate's kind is the bit of its level; people have level 0. */
    unsigned spent[ENGINE_LEVELS + 1] = {0};
    store_load_spent_meetings(txn->store, tournament->key,
                              LADDER_COMPUTER_GAMES - tournament->games_per_pairing, spent);
    *field = (Survey){store_load_ladder_entrants(txn->store, tournament->key),
                      .next_ready_ms = INT64_MAX};
    field->candidates =
        memory_resize(NULL, (size_t)field->entrants.count * sizeof(LadderCandidate));
    for (int seed = 0; seed < field->entrants.count; seed++) {
        const LadderEntrant *entrant = &field->entrants.items[seed];
        int level = entrant->computer_level;
        field->has_people |= !level && !entrant->withdrawn;
        if (entrant->ready_ms == LADDER_BUSY) {
            field->more_will_come = true;
        } else if (!is_there(txn, tournament, entrant)) {
            continue;
        } else if (entrant->ready_ms > txn->now_ms) {
            /* Nobody waits for one who is kept out for missing games. */
            field->more_will_come |= entrant->ready_ms <= txn->now_ms + tournament->round_delay_ms;
            field->next_ready_ms = MIN(field->next_ready_ms, entrant->ready_ms);
        } else {
            field->candidates[field->count++] = (LadderCandidate){
                seed, &entrant->record, txn->now_ms - entrant->ready_ms, 1U << level, spent[level]};
        }
    }
}

static void begin_pairing(Txn *txn, const TournamentRecord *tournament, LadderEntrant *entrants,
                          int board, Pairing *pairing) {
    /* The rules even out each entrant's sides. But two who have met take turns, whatever those say.
     */
    int x = pairing->entrants[SIDE_X], o = pairing->entrants[SIDE_O];
    if (store_load_last_x(txn->store, tournament->key, x, o) == x) {
        pairing->entrants[SIDE_X] = o;
        pairing->entrants[SIDE_O] = x;
    }
    store_add_pairing(txn->store, tournament->key, board, pairing);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        LadderEntrant *entrant = &entrants[pairing->entrants[side]];
        climber_meet(&entrant->record, pairing->entrants[side_other(side)], side);
        entrant->ready_ms = LADDER_BUSY;
        store_save_ladder_entrant(txn->store, tournament->key, entrant);
    }
    int x_level = entrants[pairing->entrants[SIDE_X]].computer_level,
        o_level = entrants[pairing->entrants[SIDE_O]].computer_level;
    if (x_level && o_level)
        store_add_meeting(
            txn->store, tournament->key,
            (Meeting){MIN(x_level, o_level), MAX(x_level, o_level), tournament->games_per_pairing});
}

static bool has_few_places(const TournamentRecord *tournament) {
    return tournament->hosted || tournament->games_at_once;
}

/* How many pairings a look may make. The more games hosts are playing, the more places they will
 * soon have, and the further ahead it keeps. */
static int count_room(Store *store, const TournamentRecord *tournament, bool host_is_idle) {
    if (!has_few_places(tournament))
        return PAIRED_AT_ONCE;
    if (host_is_idle)
        return FEWEST_AHEAD_OF_HOSTS;
    int in_play = store_count_games_in_play(store, tournament->key);
    int waiting = store_count_waiting_games(store, tournament->key);
    int may_wait = tournament->hosted ? FEWEST_AHEAD_OF_HOSTS + in_play / 2
                                      : tournament->games_at_once - in_play;
    return MIN(may_wait - waiting, PAIRED_AT_ONCE);
}

static int pair(Txn *txn, TournamentRecord *tournament, Survey *field, int room) {
    Pairing pairings[PAIRED_AT_ONCE];
    int count = (has_few_places(tournament) ? ladder_pair_in_turn : ladder_pair)(
        field->candidates, field->count, field->more_will_come, tournament->round + 1, room,
        pairings);
    if (!count)
        return 0;
    tournament->round++;
    tournament->round_began_at = txn->now_at;
    store_save_tournament(txn->store, tournament);
    for (int board = 0; board < count; board++)
        begin_pairing(txn, tournament, field->entrants.items, board, &pairings[board]);
    due_add_work(txn, WORK_GAMES, tournament->key);
    return count;
}

static int shortest_pause_ms(int entrant_count) {
    return entrant_count > LARGE_FIELD ? BUSY_LOOK_MS : SOONEST_LOOK_MS;
}

bool ladder_look(Txn *txn, Work *work) {
    TournamentRecord tournament;
    if (!store_load_tournament(txn->store, work->subject, &tournament) ||
        tournament.status != TOURNAMENT_RUNNING || tournament.paused ||
        ladder_has_closed(txn, &tournament))
        return false;
    work->due_ms = txn->now_ms + (tournament.games_wait ? IDLE_LOOK_MS : SOONEST_LOOK_MS);
    if (games_are_owed(txn->store, tournament.key, NEED_NEXT_GAME))
        return true;
    int room = count_room(txn->store, &tournament, work->count == HOST_IS_IDLE);
    work->count = MAX(work->count, 0);
    if (room <= 0)
        return false;
    Survey field;
    survey(txn, &tournament, &field);
    int paired = pair(txn, &tournament, &field, room);
    free(field.candidates);
    free(field.entrants.items);
    if (paired == room)
        return room == PAIRED_AT_ONCE;
    work->count = paired ? 0 : work->count + 1;
    int64_t pause_ms = MIN(work->count < EAGER_LOOKS ? EAGER_LOOK_MS : IDLE_LOOK_MS,
                           field.next_ready_ms - txn->now_ms);
    work->due_ms = txn->now_ms + MAX(pause_ms, shortest_pause_ms(field.entrants.count));
    return paired || field.has_people || field.more_will_come;
}

void ladder_wake(Txn *txn, const TournamentRecord *tournament) {
    Work work;
    if (tournament->status != TOURNAMENT_RUNNING)
        return;
    bool is_stored = store_load_work(txn->store, WORK_LADDER, tournament->key, &work);
    int64_t due_ms = txn->now_ms + shortest_pause_ms(store_next_seed(txn->store, tournament->key));
    if (!is_stored || work.due_ms > due_ms)
        due_save_work(txn, &(Work){WORK_LADDER, tournament->key, .due_ms = due_ms});
}

void ladder_follow_host(Txn *txn, const TournamentRecord *tournament, bool host_is_idle) {
    Work work;
    ladder_wake(txn, tournament);
    if (!host_is_idle || !store_load_work(txn->store, WORK_LADDER, tournament->key, &work))
        return;
    work.count = HOST_IS_IDLE;
    due_save_work(txn, &work);
}
