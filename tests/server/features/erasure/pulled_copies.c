#include <sqlite3.h>

#include "tests/server/programs/pull_fixture.h"
#include "tests/support/erased.h"

PULL_TEST(erasure, a_pulled_copy_loses_the_bytes_too) {
    Client organiser = sign_up(server, "xLeaver"), other = sign_up(server, "bob");
    short_matches(organiser, other, 12);
    Tournament cup = tournament_start(server, 2, "'organisers': ['xLeaver']");
    Match game = tournament_win(cup, 1);
    expect_status(
        post(organiser, match_path(game.id, "correct"), "{'winner': null, 'note': 'xRuling'}"),
        200);
    expect_exit(pull(server, file), 0);
    expect_stored(file, WORDS("xLeaver", "xRuling"));

    sqlite3 *browser = NULL; /* while it is open, the log stays */
    if (is_sqlite_copy(file) && sqlite3_open(file, &browser) == SQLITE_OK)
        cr_assert_eq(sqlite3_exec(browser, "SELECT * FROM matches", NULL, NULL, NULL), SQLITE_OK);
    expect_status(request(organiser, "DELETE", "/v1/me", NULL), 204);
    expect_exit(pull(server, file), 0);
    Bytes bytes = stored_bytes(file);
    sqlite3_close(browser);
    require(!bytes_hold(bytes, "xLeaver") && !bytes_hold(bytes, "xRuling"), "the copy keeps them");
    expect_fresh(server, file, "");
}
