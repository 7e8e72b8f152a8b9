#include "tests/cluster/cluster.h"
#include "tests/support/hosts.h"

CLUSTER_TEST(programs, equal_files_sent_to_all_servers_at_once_are_stored_once) {
    Tournament cup = tournament_open(cluster.a, 3, HOSTED);
    const char *path = text("/v1/tournaments/%s/programs?filename=bot.zip", cup.id);
    const char *file = text_repeat("A part's size is no multiple of this.", 20000);
    Reply *sent[6];
    /* Each entrant sends it twice with one key, to two servers. */
    for (int i = 0; i < COUNT_OF(sent); i++) {
        Client sender = with_header(entrant(cluster.a, i / 2 + 1), "Idempotency-Key: once");
        sent[i] = request_begin(via(cluster_server(cluster, i), sender), "POST", path, file);
    }
    cr_assert_eq(requests_count_status(sent, COUNT_OF(sent), 202), COUNT_OF(sent));
    for (int i = 0; i < COUNT_OF(sent); i += 2) {
        expect_same(sent[i], sent[i + 1], "id");
        Reply *back = get(via(cluster_server(cluster, i + 2), cup.organiser),
                          "/v1/programs/%s/file", reply_text(sent[i], "id"));
        cr_expect(strcmp(back->body.data, file) == 0);
    }
    cr_expect_eq(ask_number(cluster.url, "SELECT count(*) FROM programs"), 3);
    cr_expect_eq(ask_number(cluster.url, "SELECT sum(length(bytes)) FROM program_parts"),
                 (long)strlen(file));
    expect_exit(morpion("verify", "--db", cluster.url), 0);
}
