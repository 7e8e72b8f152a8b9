/* What other features hear of a class list. */
#include "rules/options.h"
#include "server/features/rosters/enrolment.h"
#include "server/features/tournaments/tournaments.h"
#include "tests/site/probe.h"

TestSuite(roster_events, .timeout = SITE_TIMEOUT_S);

static void send_a_list_twice(Step *step, Txn *txn) {
    (void)step;
    PlayerKey teacher = probe_add_player(txn, "teacher").person.key;
    TournamentRecord cup = NEW_TOURNAMENT;
    cup.settings = (MatchSettings){game_at(0), options_default(game_at(0)), {.per_move_ms = 60000}};
    tournament_create(txn, &cup, teacher);
    ClassList list = {0};
    cr_assert(class_list_read_text(span_of("Name\nAda\nBob\n"), &list, txn->problem));
    for (int time = 0; time < 2; time++) {
        Enrolment enrolment = {{&list, teacher}};
        cr_assert(enrolment_prepare(txn->store, &cup, txn->now_at, &enrolment, txn->problem));
        enrolment_apply(txn, &cup, &enrolment);
        enrolment_free(&enrolment);
    }
    class_list_free(&list);
    EXPECT_HEARD(EVENT_ENTRY_CHANGED, EVENT_ENTRY_CHANGED);
}

Test(roster_events, each_pupil_enters_once) {
    probe_run(send_a_list_twice);
    fixture_close();
}
