/* Each write and each sync of a request fails in turn, until the request gets through. */
#include "tests/support/harness.h"
#include "tests/support/preload/disk_fault.h"
#include "tests/support/shim.h"
#include "tests/support/tournaments.h"

#include <stdatomic.h>

typedef struct {
    Server *server;
    DiskFault *fault;
    bool crashes; /* after each failure, when the log may hold a commit that got a 503 */
    const char *watched[4];
    int steps, refusals;
} Trial;

static Trial trial_start(bool crashes) {
    only_on_sqlite("it fails the writes to the file; tests/cluster has PostgreSQL's outages");
    only_on_sqlite("it fails the writes to the file");
    ServerOptions options = {0};
    DiskFault *fault = shim_attach(&options, DISK_FAULT_LIBRARY, sizeof *fault);
    fault->spares_writes = crashes;
    return (Trial){
        server_start(options),
        fault,
        crashes,
        {"/v1/matches", "/v1/tournaments", "/v1/leaderboard?game=ultimate", "/v1/games"}};
}

/* What spectators see, from the store and from the cache, but for running clocks. */
static const char *observe(const Trial *trial) {
    const char *seen = "";
    for (int i = 0; i < COUNT_OF(trial->watched); i++) {
        Reply *reply = expect_status(get(anonymous(trial->server), "%s", trial->watched[i]), 200);
        json_object_del(reply->json, "clock");
        json_t *items = json_object_get(reply->json, "items");
        for (size_t item = 0; item < json_array_size(items); item++)
            json_object_del(json_array_get(items, item), "clock");
        seen = text("%s%s\n", seen, reply_dump(reply, ""));
    }
    return seen;
}

static Reply *persist(Trial *trial, Client client, const char *path, const char *body) {
    const char *before = observe(trial);
    client = with_header(client, text("Idempotency-Key: step-%d", trial->steps++));
    for (int failing = 1;; failing++) {
        trial->fault->countdown = failing;
        Reply *reply = post(client, path, "%s", body);
        bool failed = atomic_exchange(&trial->fault->countdown, 0) == 0;
        /* The failure may have hit a checkpoint, or the saving of the clock. */
        if (!failed || reply->status != 503)
            return reply;
        expect_header(expect_problem(reply, 503, "storage_unavailable"), "Retry-After", "1");
        trial->refusals++;
        if (trial->crashes) {
            server_kill(trial->server);
            server_restart(trial->server);
            return post(client, path, "%s", body);
        }
        while (get(anonymous(trial->server), "/healthz")->status != 200)
            sleep_ms(10);
        const char *after = observe(trial);
        require(strcmp(before, after) == 0, "with call %d of %s failing,\n%s\nbecame\n%s", failing,
                reply->request, before, after);
    }
}

static Client register_player(Trial *trial, const char *name) {
    /* Without a token there is no safe retry: the name may be taken by the first try. */
    if (trial->crashes)
        return sign_up(trial->server, name);
    Reply *player = persist(trial, anonymous(trial->server), "/v1/players", text("name=%s", name));
    return (Client){trial->server, name, reply_text(expect_status(player, 201), "token")};
}

static void play_rated_match(Trial *trial, Client ada, Client bob) {
    Reply *created = persist(trial, ada, "/v1/matches", "game=ultimate&side=x&rated=true");
    Match match = {reply_text(expect_status(created, 201), "id"), ada, bob};
    trial->watched[3] = text("/v1/matches/%s", match.id);
    expect_json(persist(trial, bob, match_path(match.id, "join"), ""), 200, "{'version': 2}");
    char *moves = text("%s", ultimate_won_by_x.moves);
    for (int ply = 0; moves; ply++) {
        const char *move = strsep(&moves, " "), *path = match_path(match.id, "moves");
        const char *body = text("move=%s&ply=%d", move, ply);
        /* Restarts are dear, and the moves in the middle are all alike. */
        Reply *reply = trial->crashes && ply > 1 && moves
                           ? request(match_mover(match, ply), "POST", path, body)
                           : persist(trial, match_mover(match, ply), path, body);
        expect_json(reply, 200, "{'ply': %d, 'version': %d}", ply + 1, ply + 3);
    }
    expect_json(get(ada, "/v1/matches"), 200, "{'items.#': 1, 'items.0.result.winner': 'x'}");
    expect_json(get(ada, "/v1/leaderboard?game=ultimate"), 200,
                "{'items.0.name': 'ada', 'items.0.played': 1, 'items.1.lost': 1}");
}

static void play_tournament_round(Trial *trial, const Client players[3]) {
    Reply *created = persist(trial, players[0], "/v1/tournaments",
                             "name=Cup&game=ultimate&format=round_robin&rated=true"
                             "&clock.per_move_ms=86400000&first_move_ms=3600000");
    Tournament cup = {reply_text(expect_status(created, 201), "id"), players[0]};
    const char *path = text("/v1/tournaments/%s", cup.id);
    trial->watched[3] = text("%s/standings", path);
    for (int i = 0; i < 3; i++)
        expect_status(persist(trial, players[i], text("%s/join", path), ""), 200);
    /* After a crash, the first try may turn out to have started it. */
    Reply *started = persist(trial, cup.organiser, text("%s/start", path), "");
    if (!trial->crashes || started->status != 409)
        expect_status(started, 200);

    Reply *first = tournament_get(cup, "rounds");
    int loser = 0;
    while (strcmp(players[loser].name, reply_text(first, "items.0.pairings.0.o")) != 0)
        require(++loser < 3, "%s", reply_describe(first));
    const char *id = reply_text(first, "items.0.pairings.0.matches.0");
    expect_status(persist(trial, players[loser], match_path(id, "resign"), ""), 200);
    tournament_await_round(cup, 2);
    expect_json(tournament_get(cup, "rounds"), 200, "{'items.#': 2}");
    expect_json(tournament_get(cup, "standings"), 200, "{'items.#': 3, 'items.0.won': 1}");
    expect_json(get(cup.organiser, "/v1/tournaments"), 200, "{'items.#': 1}");
    expect_json(get(cup.organiser, "/v1/matches"), 200, "{'items.#': 3}");
}

static void run_script(Trial *trial) {
    Client players[] = {register_player(trial, "ada"), register_player(trial, "bob"),
                        register_player(trial, "eve")};
    play_rated_match(trial, players[0], players[1]);
    play_tournament_round(trial, players);
    const char *acknowledged = observe(trial);
    server_kill(trial->server);
    server_restart(trial->server);
    require(strcmp(acknowledged, observe(trial)) == 0, "a crash changed\n%s", acknowledged);
    server_verify(trial->server);
}

PROCESS_TEST(disk_faults, any_failed_write_or_sync_changes_nothing_and_a_retry_works) {
    Trial trial = trial_start(false);
    run_script(&trial);
    require(trial.refusals > 3 * trial.steps, "only %d calls failed", trial.refusals);
}

PROCESS_TEST(disk_faults, a_retry_doubles_nothing_when_a_crash_follows_a_failed_sync) {
    Trial trial = trial_start(true);
    run_script(&trial);
    require(trial.refusals > trial.steps / 2, "only %d syncs failed", trial.refusals);
}
