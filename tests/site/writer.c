/* The order of the writer's turn, and its clocks. */
#include <unistd.h>

#include "db/matches.h"
#include "rules/options.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/play.h"
#include "server/site/matches/saving.h"
#include "server/site/matches/seating.h"
#include "server/site/players/accounts.h"
#include "tests/site/fixture.h"

static char order[16];
static PlayerRecord players[2];
static MatchRecord seen; /* by the last step, without its memory */
static sem_t entered, released;

TestSuite(writer, .init = fixture_open, .fini = fixture_close, .timeout = SITE_TIMEOUT_S);

static void hold(Step *step, Txn *txn) {
    (void)step, (void)txn;
    sem_post(&entered);
    sem_wait(&released);
}

static void note(Step *step, Txn *txn) {
    (void)txn;
    order[strlen(order)] = (char)step->value;
}

Test(writer, takes_play_first_and_then_each_owner_in_turn) {
    Step first = {hold, LANE_OTHER};
    Step steps[] = {{note, LANE_OTHER, 1, 'a'},
                    {note, LANE_OTHER, 1, 'b'},
                    {note, LANE_OTHER, 2, 'c'},
                    {note, LANE_PLAY, 3, 'd'}};
    sem_init(&entered, 0, 0);
    sem_init(&released, 0, 0);
    submit(&first);
    sem_wait(&entered);
    for (int i = 0; i < 4; i++)
        submit(&steps[i]);
    usleep(5000); /* which uses up the slice */
    sem_post(&released);
    await(&first);
    for (int i = 0; i < 4; i++)
        await(&steps[i]);
    cr_assert_str_eq(order, "dacb");
}

/* `value` is the time for each move. */
static void start_match(Step *step, Txn *txn) {
    const Game *game = game_find("ultimate");
    for (int i = 0; i < 2; i++)
        account_register(txn, &players[i]);
    Snapshot *match =
        seating_draft(&(MatchSettings){game, options_default(game), {.per_move_ms = step->value}},
                      &players[0].person);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        seating_seat(txn, &match->record, &players[side].person, side);
    seen = saving_new(txn, match)->record;
}

/* `value` is how long the transaction then takes, as if its commit were slow. */
static void move(Step *step, Txn *txn) {
    Snapshot *match = deadlines_load_and_flag(txn, seen.id);
    if (match)
        seen = play_move(txn, match, players[SIDE_X].person.key, "e5", 0).match->record;
    usleep((useconds_t)step->value * 1000);
}

static void look(Step *step, Txn *txn) {
    (void)step;
    seen = txn_match_unchecked(txn, seen.id)->record;
}

static void look_at_store(Step *step, Txn *txn) {
    (void)step;
    MatchRecord stored;
    if (store_load_match(txn->store, seen.id, &stored) == LOAD_FOUND) {
        match_record_free(&stored);
        seen = stored;
    }
}

static bool always(const void *object, const void *context) {
    (void)object, (void)context;
    return true;
}

Test(writer, keeps_the_refund_of_a_slow_commit_through_an_eviction_and_on_disk) {
    await(submit(&(Step){start_match, .value = 600000}));
    cr_assert_eq(await(submit(&(Step){move, .value = 300})), 0);
    int64_t stamped_ms = seen.match.clock.started_ms;
    Snapshot *published = cache_get(site->matches, seen.id);
    int64_t started_ms = published->record.match.clock.started_ms;
    shared_release(published);
    cr_assert_geq(started_ms, stamped_ms + 200);
    cache_remove_if(site->matches, always, NULL);
    await(submit(&(Step){look}));
    cr_assert_eq(seen.match.clock.started_ms, started_ms);
    await(submit(&(Step){look_at_store}));
    cr_assert_eq(seen.match.clock.started_ms, started_ms);
}

static void expect_active_past_its_deadline(void) {
    while (play_clock_now_ms(site->clock) < match_deadline_ms(&seen.match) + 300)
        usleep(10000);
    await(submit(&(Step){look}));
    cr_assert_eq(seen.match.status, MATCH_ACTIVE);
}

Test(writer, lets_no_flag_and_no_late_request_overtake_a_move_that_waits_elsewhere) {
    Arrival arrival = {0};
    int64_t awake_ms = play_clock_awake_ms(site->clock);
    arrivals_enter(&site->arrivals, &arrival, awake_ms);
    await(submit(&(Step){start_match, .value = 100}));
    expect_active_past_its_deadline();
    Step late = {move, LANE_PLAY};
    submit(&late);
    usleep(30000);
    cr_assert_neq(sem_trywait(&late.done), 0);
    cr_assert_eq(await(submit(&(Step){move, LANE_PLAY, .awake_ms = awake_ms})), 0);
    arrivals_leave(&site->arrivals, &arrival);
    await(&late);
    await(submit(&(Step){look}));
    cr_assert_eq(seen.match.ply, 1);
}

Test(writer, lets_a_flag_fall_only_once_the_sockets_have_been_read_up_to_it) {
    site->arrivals.unread.heard_ms[0] = now_raw_ms();
    await(submit(&(Step){start_match, .value = 100}));
    expect_active_past_its_deadline();
    site->arrivals.unread.heard_ms[0] = 0;
    while (seen.match.status == MATCH_ACTIVE)
        await(submit(&(Step){look}));
    cr_assert(match_ended_by(&seen.match, MATCH_BY_TIMEOUT));
}
