/* What the tests of rosters share. */
#ifndef MORPION_TESTS_SERVER_FEATURES_ROSTERS_CLASS_H
#define MORPION_TESTS_SERVER_FEATURES_ROSTERS_CLASS_H

#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

static inline Reply *send_list(Tournament cup, const char *query, const char *list) {
    return request(cup.organiser, "POST", text("/v1/tournaments/%s/roster?%s", cup.id, query),
                   list);
}

static inline Client student(Tournament cup, const Reply *roster, int index) {
    return with_token(cup.organiser, reply_text(roster, text("items.%d.token", index)));
}

static inline Tournament event_of(Client teacher, const char *settings) {
    return (Tournament){reply_text(tournament_create(teacher, settings), "id"), teacher};
}

/* Requires that these two rows are one account. */
static inline void expect_one_account(Reply *roster, int index, const Reply *earlier, int then) {
    expect_json(roster, 200, "{'items.%d.player_id': '%s'}", index,
                reply_text(earlier, text("items.%d.player_id", then)));
}

#endif
