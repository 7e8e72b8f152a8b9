#include "tests/server/features/submissions/fixture.h"
#include "tests/support/time_travel.h"

#define ADMIN "the-admin-token-of-this-test"

/* With 32 MB an account may need 1 MiB, and keeps spare versions up to 256 KiB. */
static Server *start_limited(const char *megabytes) {
    return server_start((ServerOptions){
        .flags = {"--program-storage-mb", megabytes, "--admin-token", ADMIN}, .rate_limit = true});
}

PROCESS_TEST(program_room, an_eleventh_waiting_version_takes_the_place_of_the_oldest) {
    Server *server = start_limited("8192");
    Tournament cup = tournament_open(server, 2, HOSTED);
    Reply *others = host_hand_in(cup, 2, "other");
    Reply *first = host_hand_in(cup, 1, "0"), *second = host_hand_in(cup, 1, "1");
    for (int i = 2; i <= 10; i++)
        host_hand_in(cup, 1, text("%d", i));
    expect_mention(expect_json(show_program(cup.organiser, first), 200, "{'status': 'failed'}"),
                   "log", "newer versions");
    expect_json(show_program(cup.organiser, second), 200, "{'status': 'waiting'}");
    expect_json(show_program(cup.organiser, others), 200, "{'status': 'waiting'}");
    server_verify(server);
}

PROCESS_TEST(program_room, the_rate_is_for_each_sender_and_entrant) {
    Server *server = start_limited("8192");
    Tournament cup = tournament_open(server, 2, HOSTED);
    int taken = 0;
    while (taken < 100 &&
           hand_in(cup, cup.organiser, "filename=a.py&player=p1", "x")->status == 202)
        taken++;
    cr_expect(taken >= 60 && taken < 100, "%d were taken", taken);
    expect_status(hand_in(cup, cup.organiser, "filename=a.py&player=p2", "x"), 202);
    host_hand_in(cup, 1, "x");
}

PROCESS_TEST(program_room, spare_versions_make_way_and_those_that_have_played_never_do) {
    Server *server = start_limited("32");
    Tournament cup =
        tournament_open(server, 2, text(HOSTED ", 'submissions_close_at': '%s'", date_in(DAY_S)));
    Client p1 = entrant(server, 1);
    Reply *unplayed = host_hand_in(cup, 1, noise(150 * KIB, 1));
    Reply *played = host_hand_in(cup, 1, noise(150 * KIB, 2));
    make_ready(cup, unplayed);
    make_ready(cup, played);
    make_ready(cup, host_hand_in(cup, 2, "other"));
    expect_status(tournament_change(cup, "'games_per_pairing': 2"), 200);
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    Host host = host_start(cup.organiser, "");
    play_crash(host, "", "");
    expect_status(tournament_act(cup, cup.organiser, "pause", ""), 200);
    expect_status(request(host.owner, "DELETE", text("/v1/hosts/%s", host.id), NULL), 204);

    Reply *playing = host_hand_in(cup, 1, noise(150 * KIB, 3)), *failed[6];
    make_ready(cup, playing);
    for (int i = 0; i < COUNT_OF(failed); i++) {
        failed[i] = host_hand_in(cup, 1, noise(150 * KIB, 4U + (unsigned)i));
        settle(cup, failed[i], "'status': 'failed'");
    }
    await_sql(server, "SELECT count(*) FROM program_files", 4);
    expect_json(show_program(p1, unplayed), 200, "{'has_file': false, 'status': 'ready'}");
    expect_mention(download(p1, failed[0]), "detail", "no longer kept");
    expect_status(download(p1, played), 200);
    expect_status(download(p1, playing), 200);
    expect_status(download(p1, failed[5]), 200);
    server_verify(server);
}

PROCESS_TEST(program_room, one_who_is_full_is_refused_and_has_taken_nobody_elses_room) {
    Server *server = start_limited("32");
    Tournament cup = tournament_open(server, 2, HOSTED);
    const char *file = noise(600 * KIB, 1), *other = noise(600 * KIB, 2);
    host_hand_in(cup, 1, file);
    Reply *refused = hand_in(cup, entrant(server, 1), "filename=a.zip", other);
    expect_mention(expect_problem(refused, 403, "forbidden"), "detail", "no room");
    host_hand_in(cup, 1, file);
    host_hand_in(cup, 1, "small");
    /* What an organiser sends for somebody who is not their pupil is their own. */
    expect_status(hand_in(cup, cup.organiser, "filename=a.zip&player=p2", other), 202);
    expect_status(hand_in(cup, cup.organiser, "filename=a.zip&player=p2", file), 403);
    host_hand_in(cup, 2, noise(600 * KIB, 3));

    expect_status(
        tournament_act(cup, cup.organiser, "roster", "'rows': ['Li'], 'public_names': true"), 200);
    expect_status(hand_in(cup, cup.organiser, "filename=a.zip&player=Li", file), 202);
    server_verify(server);
}

PROCESS_TEST(program_room, a_site_that_strangers_have_filled_has_room_for_a_trusted_organiser) {
    Server *server = start_limited("8");
    Tournament cup = tournament_open(server, 12, HOSTED);
    int number = 1;
    while (number < 12 && hand_in(cup, entrant(server, number), "filename=a.zip",
                                  noise(150 * KIB, (unsigned)number))
                                  ->status == 202)
        number++;
    cr_assert(number > 1 && number < 12, "%d were taken", number - 1);
    host_hand_in(cup, 12, "small");
    const char *teacher = text("/v1/players/%s", reply_text(get(cup.organiser, "/v1/me"), "name"));
    expect_status(request(with_token(anonymous(server), ADMIN), "PATCH", teacher, "may_enrol=true"),
                  200);
    host_hand_in(cup, number, noise(150 * KIB, 0));
}

PROCESS_TEST(program_room, its_flag_takes_only_a_number) {
    Process *serve = morpion("serve", "--db", scratch_path("db"), "--listen", "127.0.0.1:0",
                             "--program-storage-mb", "8GB");
    cr_expect(strstr(expect_exit(serve, 2)->err, "--program-storage-mb takes a number"));
}
