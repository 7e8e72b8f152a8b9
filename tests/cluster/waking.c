/* Waiters hear of what happens on other servers. */
#include "tests/cluster/cluster.h"

static Events watch(const Server *server, Match match) {
    Events events = events_open(anonymous(server), match_path(match.id, "events"));
    events_next_match(&events);
    return events;
}

static const char *listener_of(const Server *server) {
    return text("FROM pg_stat_activity WHERE %s AND query LIKE 'LISTEN%%'", connections_of(server));
}

CLUSTER_TEST(waking, each_kind_of_waiter_hears_each_kind_of_change) {
    Client ada = sign_up(cluster.a, "ada"), bob = sign_up(cluster.a, "bob");
    Events own = events_open(via(cluster.c, bob), "/v1/me/events");
    Reply *created = match_create(ada, ULTIMATE ", 'side': 'x', 'opponent': 'bob'");
    Match match = {reply_text(created, "id"), ada, bob};
    expect_json(events_next_match(&own), 200, "{'id': '%s', 'invited': ['bob']}", match.id);
    Events public = watch(cluster.b, match);
    Reply *turn = request_begin(via(cluster.b, bob), "GET", "/v1/me/turn?timeout_s=60", NULL);
    const struct {
        Client client;
        const char *action, *body;
    } changes[] = {{bob, "join"},
                   {ada, "draw", "action=offer"},
                   {ada, "moves", "move=e5"},
                   {bob, "moves", "move=d4"},
                   {ada, "resign"}};
    for (int i = 0; i < COUNT_OF(changes); i++) {
        Reply *poll = still_waiting(cluster.c, poll_begin(anonymous(cluster.c), match.id, i + 1));
        if (i == 2)
            still_waiting(cluster.b, turn);
        expect_status(request(changes[i].client, "POST", match_path(match.id, changes[i].action),
                              changes[i].body),
                      200);
        Reply *truth = expect_json(match_show(match), 200, "{'version': %d}", i + 2);
        expect_same(request_await(poll), truth, "");
        expect_same(events_next_match(&public), truth, "");
        expect_same(events_next_match(&own), truth, "version");
        if (i == 2)
            expect_json(request_await(turn), 200, "{'last_move': 'e5'}");
    }
    events_expect_end(&public);
}

CLUSTER_TEST(waking, a_server_that_was_held_up_tells_of_every_move) {
    Match match = match_of_ada_and_bob(cluster.a);
    Events events = watch(cluster.b, match);
    server_freeze(cluster.b);
    /* Fewer than would make a watcher skip ahead on any server. */
    match_play(match, text("%.59s", ultimate_won_by_x.moves));
    int last = reply_number(match_act(match.x, match.id, "resign"), "version");
    server_thaw(cluster.b);
    for (int version = 3; version <= last; version++)
        expect_json(events_next_match(&events), 200, "{'version': %d}", version);
    events_expect_end(&events);
}

CLUSTER_TEST(waking, a_listener_that_is_cut_misses_nothing_and_comes_back) {
    Match match = match_of_ada_and_bob(cluster.a);
    Events events = watch(cluster.b, match);
    const char *moves[] = {"e5", "d4", "a1"};
    for (int i = 0; i < COUNT_OF(moves); i++) {
        postgres_await(cluster.url, text("SELECT count(*) %s", listener_of(cluster.b)), "1");
        server_freeze(cluster.b);
        cr_assert_str_eq(ask_sql(cluster.url, text("SELECT pg_terminate_backend(pid, %d) %s",
                                                   PATIENCE_MS, listener_of(cluster.b))),
                         "t");
        match_play(match, moves[i]);
        server_thaw(cluster.b);
        expect_json(events_next_match(&events), 200, "{'ply': %d}", i + 1);
    }
}

CLUSTER_TEST(waking, a_token_that_ends_elsewhere_ends_its_streams_and_polls) {
    Client ada = sign_up(cluster.a, "ada");
    Events events = events_open(via(cluster.b, ada), "/v1/me/events");
    const char *id = match_start(sign_up(cluster.a, "bob"), sign_up(cluster.a, "cy"), ULTIMATE).id;
    Events of_match = events_open(via(cluster.b, ada), match_path(id, "events"));
    events_next_match(&of_match);
    Reply *poll = still_waiting(cluster.c, poll_begin(via(cluster.c, ada), id, 2));
    expect_status(request(ada, "DELETE", "/v1/tokens/current", NULL), 204);
    events_expect_end(&events);
    events_expect_end(&of_match);
    expect_problem(request_await(poll), 401, "unauthorized");
}

CLUSTER_TEST(waking, a_server_too_far_behind_drops_its_caches_and_its_waiters) {
    Match match = match_of_ada_and_bob(cluster.a), there = match_via(cluster.b, match);
    match_play(there, "e5 d4");
    Events events = watch(cluster.b, match);
    Reply *poll = still_waiting(cluster.b, poll_begin(there.o, match.id, 4));
    server_freeze(cluster.b);
    match_play(match, "a1");
    expect_status(request(match.x, "DELETE", "/v1/tokens/current", NULL), 204);
    run_sql(cluster.url, "DELETE FROM journal");
    expect_status(match_create(match.o, ULTIMATE), 201);
    server_thaw(cluster.b);

    require(!strstr(request_await(events.reply)->body.data + events.taken, "\"ply\":2"),
            "the stream repeats an old version");
    expect_status(request_await(poll), 200);
    expect_json(match_show(there), 200, "{'ply': 3}");
    expect_status(get(there.x, "/v1/me"), 401);
    expect_status(match_move(there.o, match.id, "b2", 3), 200);
}

CLUSTER_TEST(waking, the_journal_drops_only_its_oldest_entries) {
    Match match = match_of_ada_and_bob(cluster.a);
    postgres_unlock(postgres_lock(cluster.url),
                    "INSERT INTO journal SELECT generate_series(journal_number + 1, 10239), ''"
                    " FROM site; UPDATE site SET journal_number = 10239");
    match_play(match, "e5");
    cr_assert_str_eq(ask_sql(cluster.url, "SELECT count(*), max(number) FROM journal"),
                     "8192|10240");
}
