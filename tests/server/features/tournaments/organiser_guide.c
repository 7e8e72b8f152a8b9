/* The commands of docs/tournaments.md and docs/histories.md, run as printed. */
#include "tests/support/harness.h"
#include "tests/support/tables.h"

#define GUIDE "docs/tournaments.md"

static const char *saved(const char *name) {
    return file_read(text("%s/%s", scratch_directory(), name)).data;
}

SERVER_TEST(organiser_guide, leads_from_nothing_to_the_spreadsheets) {
    docs_run_block(server, GUIDE, "create");
    docs_run_block(server, GUIDE, "join");
    /* This line is for a terminal of its own, in the repository's root. */
    const char *bot = text_replace(docs_block(GUIDE, "bot"), "127.0.0.1:8080", server->address);
    require(!strstr(bot, ":8080"), "the bot must call the server 127.0.0.1:8080");
    process_start(WORDS("bash", "-c", text("exec '%s'/%s", SOURCE_DIR, bot)),
                  WORDS("no_proxy=127.0.0.1", "NO_PROXY=127.0.0.1"));
    docs_run_block(server, GUIDE, "start");
    docs_run_block(server, GUIDE, "results");
    expect_json(
        csv_records(saved("standings.csv"), ','), 200,
        "{'items.#': 4, 'items.0.rank': '1', 'items.0.played': '3', 'items.3.played': '3'}");
    expect_json(csv_records(saved("games.csv"), ','), 200, "{'items.#': 6, 'items.5.round': '3'}");
    require(!strstr(saved("games.csv"), "forfeit"), "the bot never came:\n%s", saved("games.csv"));
}

SERVER_TEST(organiser_guide, keeps_a_copy_of_the_history_up_to_date) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    for (int count = 0; count < 3; count++) {
        docs_run_block(server, "docs/histories.md", "follow");
        expect_json(ndjson_records(saved("history.ndjson")), 200, "{'items.#': %d}", count);
        match_run_script(ada, bob, &tempest_won_by_o_at_limit);
    }
}
