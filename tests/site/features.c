/* A feature that only listens joins a real site. */
#include <signal.h>

#include "rules/options.h"
#include "server/site/commit/due.h"
#include "server/site/matches/aborting.h"
#include "server/site/matches/seating.h"
#include "server/site/players/accounts.h"
#include "tests/site/probe.h"

TestSuite(features, .timeout = SITE_TIMEOUT_S);

enum { UNKNOWN_WORK = PROBE_WORK - 1 };

static void change_a_player(Step *step, Txn *txn) {
    (void)step;
    PlayerRecord ann = probe_add_player(txn, "ann");
    probe_add_player(txn, "bob");
    account_change(txn, &ann, &(AccountChange){.name = "anne", .password_hash = "hash"});
    cr_expect_eq(heard[0].player, ann.person.key);
    EXPECT_HEARD(EVENT_PLAYER_RENAMED, EVENT_PASSWORD_CHANGED);

    cr_expect_not(account_change(txn, &ann, &(AccountChange){.name = "bob"}));
    txn->problem->code = 0;
    cr_expect_eq(heard_count, 0, "a refusal is no event");

    account_change(txn, &ann, &(AccountChange){.password_hash = ""});
    account_end_token(txn, &ann.person, "hash");
    account_set_suspended(txn, &ann, true);
    account_remove(txn, &ann);
    EXPECT_HEARD(EVENT_PLAYER_RECOVERED, EVENT_TOKEN_ENDED, EVENT_PLAYER_SUSPENDED,
                 EVENT_PLAYER_REMOVED);
}

Test(features, hear_once_of_each_change_to_a_player) {
    probe_run(change_a_player);
    fixture_close();
}

static void begin_and_abort_a_match(Step *step, Txn *txn) {
    (void)step;
    PlayerKey ann = probe_add_player(txn, "ann").person.key,
              bob = probe_add_player(txn, "bob").person.key;
    MatchPlan plan = {{game_at(0), options_default(game_at(0))}, .team_size = 1};
    Snapshot *match = seating_create(txn, ann, &plan);
    EXPECT_HEARD(EVENT_MATCH_MADE);
    match = seating_join(txn, match, bob, SIDE_NONE);
    match = aborting_ask(txn, match, bob, NULL);
    cr_expect_eq(heard[1].match, match);
    EXPECT_HEARD(EVENT_TURN_BEGAN, EVENT_MATCH_ENDED);
}

Test(features, hear_of_a_match_from_its_making_to_its_end) {
    probe_run(begin_and_abort_a_match);
    fixture_close();
}

static void add_work(Step *step, Txn *txn) {
    (void)step;
    due_save_work(txn, &(Work){UNKNOWN_WORK, 1, .due_ms = txn->now_ms - 1});
    due_add_work(txn, PROBE_WORK, 1);
}

Test(features, get_their_own_work_while_work_of_no_feature_is_set_aside) {
    probe_run(add_work);
    sem_wait(&probe_worked);
    cr_expect_eq(site->metrics.damaged_records, 1);
    fixture_close();
}

Test(features, must_answer_every_event, .signal = SIGABRT) {
    Feature *probe = probe_new();
    probe->on[EVENT_COUNT - 1] = NULL;
    features_add(probe);
}

Test(features, must_declare_the_limit_of_their_work, .signal = SIGABRT) {
    Feature *probe = probe_new();
    probe->work[0].limit = NULL;
    features_add(probe);
}

Test(features, may_not_share_the_number_of_a_kind_of_work, .signal = SIGABRT) {
    features_add(probe_new());
    features_add(probe_new());
}
