/* Which tournaments are a player's to hear of. */
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

SERVER_TEST(sync_parts, one_who_withdraws_before_the_start_hears_no_more) {
    Client leaver = entrant(server, 3);
    entrant(server, 1), entrant(server, 2);
    Tournament cup = tournament_open(server, 3, "'invited': ['p1', 'p2', 'p3']");
    Reply *last = expect_json(get(leaver, "/v1/me/sync"), 200, "{'tournaments.#': 1}");
    const char *path = text("/v1/me/sync?cursor=%s", reply_text(last, "next_cursor"));
    expect_status(tournament_act(cup, leaver, "withdraw", ""), 200);
    expect_json(get(leaver, "%s", path), 200, "{'tournaments': []}");
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    tournament_win(cup, 1);
    tournament_await_end(cup);
    expect_json(get(leaver, "%s", path), 200, "{'tournaments': []}");
}

SERVER_TEST(sync_parts, one_who_withdraws_later_hears_of_the_end) {
    Tournament cup = tournament_start(server, 2, "");
    Client leaver = entrant(server, 2);
    const char *cursor = reply_text(get(leaver, "/v1/me/sync"), "next_cursor");
    expect_status(tournament_act(cup, leaver, "withdraw", ""), 200);
    tournament_await_end(cup);
    expect_json(get(leaver, "/v1/me/sync?cursor=%s", cursor), 200,
                "{'tournaments.0.winners': ['p1']}");
}
