/* `morpion pull` through bad connections, kills and full disks. */
#include <signal.h>
#include <stdatomic.h>

#include "tests/server/programs/pull_fixture.h"
#include "tests/support/preload/disk_fault.h"
#include "tests/support/shim.h"

static const char PROXY[] = SOURCE_DIR "/tests/server/programs/export_proxy.py";

/* That script has the fates. */
#define start_proxy(server, ...)                                                                   \
    process_start(WORDS("python3", PROXY, text("%d", (server)->port), __VA_ARGS__), NULL)

static Process *pull_through(Process *proxy, const char *file, const char *patience_s) {
    return morpion("pull", "--server", process_await_line(proxy, "proxy on "), "--to", file,
                   "--patience-s", patience_s);
}

static void play(const Server *server, int count) {
    short_matches(entrant(server, 1), entrant(server, 2), count);
}

PULL_TEST(pull_faults, gets_through_refusals_and_broken_answers) {
    play(server, 6);
    Process *proxy = start_proxy(server, "503", "drop", "429", "tear", "stall", "502", "pass");
    expect_pulled(pull_through(proxy, file, "8"), "6 new, 0 changed");
    expect_fresh(server, file, "");
    process_await_line(proxy, "pass: gzip /v1/export");
}

PULL_TEST(pull_faults, is_not_taken_in_by_short_answers_that_pass_for_whole) {
    play(server, 9);
    expect_pulled(pull_through(start_proxy(server, "shorten"), file, "60"), "9 new");
    expect_fresh(server, file, "");
}

PULL_TEST(pull_faults, gives_up_in_time_and_keeps_what_came) {
    play(server, 3);
    expect_failed(pull_through(start_proxy(server, "bare"), file, "60"), "Morpion- headers");
    expect_failed(pull_through(start_proxy(server, "404"), file, "60"), "HTTP 404");
    expect_failed(pull_through(start_proxy(server, "drop", "503"), file, "1"), "giving up");
    expect_json(ndjson_records(copy_records(file)), 200, "{'items.#': 1}");
    expect_failed(pull_through(start_proxy(server, "garble"), file, "60"), "not the next record");
    expect_pulled(pull(server, file), "it holds 3");
    expect_fresh(server, file, "");
}

PULL_TEST(pull_faults, keeps_a_second_pull_out_and_can_be_interrupted) {
    play(server, 3);
    Process *proxy = start_proxy(server, "drop", "stall");
    Process *first = pull_through(proxy, file, "600");
    process_await_line(proxy, "stalled");
    expect_failed(pull(server, file), "another pull");
    kill(first->pid, SIGINT);
    cr_assert_not_null(strstr(expect_exit(first, 130)->err, "interrupted after"));
    int kept = reply_number(ndjson_records(copy_records(file)), "items.#");
    cr_assert_gt(kept, 0);
    expect_pulled(pull(server, file), text("%d new, 0 changed", 3 - kept));
    expect_fresh(server, file, "");
}

PULL_TEST(pull_faults, many_at_once_do_no_harm) {
    play(server, 5);
    for (int round = 0; round < 3; round++) {
        rename_player(entrant(server, 1), text("ada%d", round));
        Process *pulls[6];
        for (int i = 0; i < COUNT_OF(pulls); i++)
            pulls[i] = pull(server, file);
        for (int i = 0; i < COUNT_OF(pulls); i++)
            if (process_wait(pulls[i])->status)
                expect_failed(pulls[i], "another pull");
        expect_fresh(server, file, "");
    }
}

/* From the files as they are now, fails a pull at its first write or sync, then one at its second,
 * and so on. An ordinary pull must mend each. */
static void fail_at_every_step(const Server *server, const char *file, bool kills, int undone) {
    ServerOptions shimmed = {0};
    DiskFault *fault = shim_attach(&shimmed, DISK_FAULT_LIBRARY, sizeof *fault);
    fault->kills = kills;
    const char *const *command =
        WORDS(morpion_binary, "pull", "--server", server->address, "--to", file);
    on_file(file, "shopt -s nullglob; mkdir kept; for f in \"$1\"*; do cp \"$f\" kept; done");
    int step = 0;
    do {
        on_file(file, "rm -f \"$1\"*; cp -r kept/. \"$(dirname \"$1\")\"");
        fault->countdown = ++step;
        Process *failed = process_wait(process_start(command, shimmed.environment));
        if (!fault->countdown) /* SQLite can do without its last checkpoint */
            cr_assert(kills ? failed->status == 128 + SIGKILL : failed->status <= 1);
        int left = atomic_exchange(&fault->countdown, 0);
        expect_pulled(process_start(command, shimmed.environment), "it holds");
        expect_fresh(server, file, "");
        expect_json(ndjson_records(copy_undone(file)), 200, "{'items.#': %d}", undone);
        fault->countdown = left;
    } while (!fault->countdown);
    cr_assert_gt(step, 8);
}

static Server *pull_and_restore(Server *server, const char *file) {
    play(server, 2);
    const char *backup = back_up(server);
    play(server, 2);
    expect_pulled(pull(server, file), "4 new");
    return restore(server, backup);
}

PULL_TEST(pull_faults, survives_a_kill_at_each_step_of_the_first) {
    play(server, 3);
    fail_at_every_step(server, file, true, 0);
}

PULL_TEST(pull_faults, survives_a_kill_at_each_step_after_a_restore) {
    fail_at_every_step(pull_and_restore(server, file), file, true, 2);
}

PULL_TEST(pull_faults, survives_a_failed_write_at_each_step_after_a_restore) {
    fail_at_every_step(pull_and_restore(server, file), file, false, 2);
}

PULL_TEST(pull_faults, survives_a_full_disk) {
    play(server, 8);
    Process *cramped = process_start(WORDS("prlimit", "--fsize=2000", morpion_binary, "pull",
                                           "--server", server->address, "--to", file),
                                     NULL);
    expect_failed(cramped, "cannot pull into");
    ndjson_records(file_read(file).data); /* no torn line, nor half a database */
    expect_pulled(pull(server, file), "8 new");
    expect_fresh(server, file, "");
}
