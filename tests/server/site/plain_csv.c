/* `plain=true`, on each route that gives CSV. */
#include "tests/support/harness.h"
#include "tests/support/tables.h"
#include "tests/support/tournaments.h"

static const char CLASS_LIST[] = "name,id\n't Hooft,007\n=Li,50139\n";

static void expect_cells(Reply *reply, const char *const cells[]) {
    for (; *cells; cells++)
        require(strstr(expect_status(reply, 200)->body.data, *cells), "no %s in %s", *cells,
                reply->body.data);
}

static Reply *send_roster(Tournament cup, const char *query, const char *list) {
    return request(with_header(cup.organiser, "Content-Type: text/csv"), "POST",
                   text("/v1/tournaments/%s/roster?%s", cup.id, query), list);
}

SERVER_TEST(plain_csv, a_roster_and_its_standings_guard_only_formulas) {
    Tournament cup = tournament_open(server, 0, "");
    Reply *plain = send_roster(cup, "format=csv&plain=true", CLASS_LIST);
    expect_cells(plain, WORDS(",'t Hooft,", ",007,", ",'=Li,", ",50139,"));
    const char *standings = text("/v1/tournaments/%s/standings?format=csv", cup.id);
    expect_cells(get(cup.organiser, "%s", standings), WORDS(",''t Hooft,'007", ",'=Li,50139"));
    expect_cells(get(cup.organiser, "%s&plain=true", standings),
                 WORDS(",'t Hooft,007", ",'=Li,50139"));
}

SERVER_TEST(plain_csv, a_roster_reads_either_kind_back) {
    for (const char *const *query = WORDS("format=csv", "format=csv&plain=true"); *query; query++) {
        Tournament cup = tournament_open(server, 0, "");
        Reply *again = send_roster(cup, "", send_roster(cup, *query, CLASS_LIST)->body.data);
        expect_json(
            again, 200,
            "{'items.#': 2, 'items.0.label': '\\u0027t Hooft', 'items.0.external_id': '007',"
            " 'items.1.label': '=Li', 'items.1.external_id': '50139'}");
    }
}

SERVER_TEST(plain_csv, an_export_guards_only_formulas) {
    Match match = match_start(sign_up(server, "007"), sign_up(server, "-a1"), "'game': 'ultimate'");
    expect_status(match_act(match.x, match.id, "resign"), 200);
    expect_cells(get(match.x, "/v1/export?format=csv"), WORDS(",'007,'-a1,"));
    expect_cells(get(match.x, "/v1/export?format=csv&plain=true"), WORDS(",007,'-a1,"));
}
