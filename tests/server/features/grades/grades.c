/* Whose figures a class list is given, and in which cells. Schools' own files, and their charsets,
 * are in tests/web/features/grades/. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

#define FOUR "rank,points,played,failures"

static Reply *send_to(Tournament cup, const char *path, const char *list) {
    return request(cup.organiser, "POST", text("/v1/tournaments/%s/%s", cup.id, path), list);
}

static Client pupil(Tournament cup, const Reply *roster, int index) {
    return with_token(cup.organiser, reply_text(roster, text("items.%d.token", index)));
}

#define expect_file(reply, wanted) expect_file_at(HERE, reply, wanted)
static Reply *expect_file_at(Place place, Reply *reply, const char *wanted) {
    if (reply->status != 200 || strcmp(reply->body.data, wanted) != 0)
        fail_at(place, "wanted\n%s\n%s", wanted, reply_describe(reply));
    return reply;
}

static Tournament another_cup(Tournament cup) {
    return (Tournament){reply_text(tournament_create(cup.organiser, ""), "id"), cup.organiser};
}

/* The two who are in it play one game, in which the first is x. Returns that match's id. */
static const char *play(Tournament cup, const char *winner) {
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    const char *match = reply_text(tournament_get(cup, "rounds"), "items.0.pairings.0.matches.0");
    expect_status(post(cup.organiser, match_path(match, "adjudicate"), "{'winner': %s}", winner),
                  200);
    return match;
}

/* Ada and Bob have drawn. */
static Tournament drawn_cup(const Server *server) {
    Tournament cup = tournament_open(server, 0, "");
    expect_status(send_to(cup, "roster?public_names=true", "Name,ID\nAda,007\nBob,50139\n"), 200);
    play(cup, "null");
    return cup;
}

SERVER_TEST(grades, say_who_is_matched_and_who_is_missing) {
    Tournament cup = tournament_open(server, 0, "");
    Reply *roster = send_to(cup, "roster?public_names=true", "Name,ID\nAda,1\nZoé Li,2\nCy,3\n");
    expect_status(request(pupil(cup, roster, 2), "DELETE", "/v1/me", NULL), 204);
    play(cup, "'x'");
    const char *list = "Name,ID\nCy,3\nEve,9\nAda,1\n";
    Reply *file = expect_file(send_to(cup, "grades", list),
                              "Name,ID," FOUR "\nCy,3,,0,0,0\nEve,9,,,,\nAda,1,1,1,1,0\n");
    expect_header(file, "Morpion-Matched", "2");
    expect_header(file, "Morpion-Unmatched", "1");
    expect_header(file, "Morpion-Missing", "1");
    expect_header(file, "Morpion-Missing-Players", "Zo%C3%A9%20Li");
    expect_header(file, "Cache-Control", "no-store");
    expect_json(send_to(cup, "grades?format=json", list), 200,
                "{'matched': 2, 'unmatched': 1, 'refilled': false, 'items.0.status': 'absent', "
                "'items.0.rank': null, 'items.0.points': 0, 'items.1.status': 'unmatched', "
                "'items.1.points': null, 'items.1.player': null, 'items.2.status': 'graded', "
                "'items.2.row': 4, 'items.2.player': 'Ada', 'missing.#': 1, "
                "'missing.0.label': 'Zoé Li', 'missing.0.external_id': '2'}");
    expect_json(tournament_act(cup, cup.organiser, "grades", "'rows': [{'id': '2'}]"), 200,
                "{'items.0.rank': 2, 'items.0.played': 1, 'missing.0.player': 'Ada'}");
}

SERVER_TEST(grades, follow_people_and_not_the_names_of_their_accounts) {
    Tournament cup = tournament_open(server, 0, "");
    Reply *roster = send_to(cup, "roster?public_names=true", "Name,ID\nAda,50139\nBob,007\n");
    play(cup, "'x'");
    const char *const names[] = {"Spare", "Ada", "Bob"};
    for (int i = 0; i < COUNT_OF(names); i++)
        expect_status(
            request(pupil(cup, roster, i % 2), "PATCH", "/v1/me", text("name=%s", names[i])), 200);
    expect_file(send_to(cup, "grades", "Name,ID,player\nBob,007,Bob\nAda,50139,Ada\n"),
                "Name,ID,player," FOUR "\nBob,007,Bob,2,0,1,0\nAda,50139,Ada,1,1,1,0\n");
}

SERVER_TEST(grades, give_nobody_the_figures_of_a_namesake_or_of_their_old_id) {
    Tournament cup = drawn_cup(server);
    expect_file(send_to(cup, "grades", "Name,ID\nAda,008\nBob,50139\n"),
                "Name,ID," FOUR "\nAda,008,,,,\nBob,50139,1,0.5,1,0\n");
    const char *renumbered = "Name,ID\nEve,007\n";
    expect_json(send_to(cup, "grades", renumbered), 422, "{'rule': 'changed_person', 'row': 2}");
    expect_file(send_to(cup, "grades?relabel=true", renumbered),
                "Name,ID," FOUR "\nEve,007,1,0.5,1,0\n");
    expect_json(get(cup.organiser, "/v1/tournaments/%s/standings", cup.id), 200,
                "{'items.0.label': 'Ada'}");
}

SERVER_TEST(grades, refuse_a_list_with_nobody_of_the_event) {
    Tournament cup = drawn_cup(server);
    Reply *refusal = expect_json(send_to(cup, "grades", "Name,ID\nEve,9\n"), 422,
                                 "{'rule': 'nobody_matched', 'field': 'rows'}");
    expect_mention(refusal, "detail", "\"Eve\" with the id \"9\"");
    expect_mention(refusal, "detail", "\"Ada\" with the id \"007\"");
    expect_status(request(cup.organiser, "DELETE", text("/v1/tournaments/%s/roster", cup.id), NULL),
                  204);
    expect_mention(send_to(cup, "grades", "Name,ID\nAda,007\n"), "detail", "no roster");
    expect_file(send_to(cup, "grades", "player\nAda\nnobody\n"),
                "player," FOUR "\nAda,1,0.5,1,0\nnobody,,,,\n");
}

SERVER_TEST(grades, of_two_groups_and_a_final_go_into_one_file) {
    Tournament first = tournament_open(server, 0, ""), second = another_cup(first);
    /* Cy is moved from the first group to the second. */
    Reply *roster = send_to(first, "roster", "Name,ID\nAda,11\nBob,12\nCy,13\n");
    expect_status(tournament_act(first, pupil(first, roster, 2), "withdraw", ""), 200);
    expect_status(send_to(second, "roster", "Name,ID\nCy,13\nDee,14\n"), 200);
    const char *match = play(first, "'x'");
    play(second, "null");
    const char *file = "Name,ID,Points\nAda,11,17\nCy,13,\nBob,12\nDee,14,9\n";
    file = send_to(first, "grades", file)->body.data;
    file = expect_file(send_to(second, "grades", file),
                       "Name,ID,Points," FOUR "\nAda,11,17,1,1,1,0\nCy,13,,1,0.5,1,0\n"
                       "Bob,12,,2,0,1,0\nDee,14,9,1,0.5,1,0\n")
               ->body.data;
    expect_status(post(first.organiser, match_path(match, "correct"), "winner=o"), 200);
    expect_json(send_to(first, "grades?format=json", file), 200,
                "{'refilled': true, 'items.1.status': 'kept', 'items.3.status': 'unmatched'}");
    file = expect_file(send_to(first, "grades", file),
                       "Name,ID,Points," FOUR "\nAda,11,17,2,0,1,0\nCy,13,,1,0.5,1,0\n"
                       "Bob,12,,1,1,1,0\nDee,14,9,1,0.5,1,0\n")
               ->body.data;
    for (int time = 0; time < 2; time++)
        file = expect_file(send_to(second, "grades?prefix=Final", file),
                           "Name,ID,Points," FOUR ",Final rank,Final points,Final played,Final "
                           "failures\nAda,11,17,2,0,1,0,,,,\nCy,13,,1,0.5,1,0,1,0.5,1,0\n"
                           "Bob,12,,1,1,1,0,,,,\nDee,14,9,1,0.5,1,0,1,0.5,1,0\n")
                   ->body.data;
}

SERVER_TEST(grades, are_filled_again_only_in_four_columns_of_ours) {
    Tournament cup = drawn_cup(server);
    expect_file(send_to(cup, "grades",
                        "Name," FOUR ",Note\nAda,\"9\", 9 ,,\"a,b\",\"x\"\nEve, 4 ,4\nBob,7\n"),
                "Name," FOUR ",Note\nAda,1,0.5,1,0,\"x\"\nEve, 4 ,4\nBob,1,0.5,1,0\n");
    expect_file(send_to(cup, "grades", "Name,Note," FOUR "\nAda\nBob,x\n"),
                "Name,Note," FOUR "\nAda,,1,0.5,1,0\nBob,x,1,0.5,1,0\n");
    const char *const theirs[] = {"Rank,Points,Played,Failures", "rank,points,failures,played"};
    for (int i = 0; i < COUNT_OF(theirs); i++)
        expect_file(send_to(cup, "grades", text("Name,%s\nAda,9,9,9,9\n", theirs[i])),
                    text("Name,%s," FOUR "\nAda,9,9,9,9,1,0.5,1,0\n", theirs[i]));
}

SERVER_TEST(grades, leave_titles_alone_and_head_each_part_of_a_list) {
    Tournament cup = drawn_cup(server);
    expect_file(send_to(cup, "grades",
                        "sep=,\nClass 3B, maths, term 1\nName,ID\nAda,007\n\nName,ID\nBob,50139\n"
                        "Total: 2\n"),
                "sep=,\nClass 3B, maths, term 1\nName,ID," FOUR "\nAda,007,1,0.5,1,0\n\n"
                "Name,ID," FOUR "\nBob,50139,1,0.5,1,0\nTotal: 2\n");
    expect_file(send_to(cup, "grades?skip_rows=2", "Name,ID\nAda,007\nBob,50139"),
                "Name,ID," FOUR "\nAda,007,,,,\nBob,50139,1,0.5,1,0");
    expect_file(send_to(cup, "grades?heading_row=0&name_columns=1", "Ada\nBob,late\n"),
                "Ada,,1,0.5,1,0\nBob,late,1,0.5,1,0\n");
}

SERVER_TEST(grades, write_halves_as_the_file_writes_numbers) {
    Tournament cup = drawn_cup(server);
    static const struct {
        const char *query, *list, *ending;
    } CASES[] = {
        {"", "Name;Class\nAda;6.1", ";1;0,5;1;0"},
        {"decimal=point", "Name;Mark\nAda;5.5", ";1;0.5;1;0"},
        {"", "Name\tMark\nAda\t12", "\t1\t0.5\t1\t0"},
        {"", "Name\tMark\nAda\t12,5", "\t1\t0,5\t1\t0"},
        {"", "Name\tScore\nAda\t1,000", "\t1\t0.5\t1\t0"},
        {"", "Nom\tNote\nAda\t12", "\t1\t0,5\t1\t0"},
        {"", "Nom\tNote\nAda\t12.50 %", "\t1\t0.5\t1\t0"},
        {"", "Nom,Note\nAda,12", ",1,0.5,1,0"},
        {"decimal=comma", "Nom,Note\nAda,12", ",1,\"0,5\",1,0"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Reply *file = send_to(cup, text("grades?%s", CASES[i].query), CASES[i].list);
        require(strstr(file->body.data, CASES[i].ending), "%s", reply_describe(file));
    }
}

SERVER_TEST(grades, keep_a_prefix_and_a_charset_as_text) {
    Tournament cup = drawn_cup(server);
    const char *file = "Name\nAda\n";
    for (int time = 0; time < 2; time++)
        file = expect_file(send_to(cup, "grades?prefix=%3D%22a%22,%0Ab", file),
                           "Name,\"'=\"\"a\"\", b rank\",\"'=\"\"a\"\", b points\",\"'=\"\"a\"\", "
                           "b played\",\"'=\"\"a\"\", b failures\"\nAda,1,0.5,1,0\n")
                   ->body.data;
    expect_header(send_to(cup, "grades?charset=cp%0D%0A1252", "Name\nAda\n"), "Content-Type",
                  "charset=cp1252");
}

SERVER_TEST(grades, refuse_a_file_that_would_grow_without_bound) {
    Tournament cup = drawn_cup(server);
    const char *list = text("Name%sNote\nAda\n", text_repeat(",", 3000));
    expect_json(send_to(cup, "grades", list), 422, "{'rule': 'too_many_columns'}");
}

SERVER_TEST(grades, name_only_as_many_missing_players_as_a_header_holds) {
    Tournament cup = tournament_open(server, 0, "'format': 'swiss', 'rounds': 1");
    const char *list = "Name\n";
    for (int i = 0; i < 200; i++)
        list = text("%sPupil %d\n", list, i);
    expect_status(send_to(cup, "roster", list), 200);
    expect_status(tournament_act(cup, cup.organiser, "join", "'computer': 1"), 200);
    Reply *file =
        expect_header(send_to(cup, "grades", "Name\nPupil 7\n"), "Morpion-Missing", "199");
    size_t size = strlen(reply_header(file, "Morpion-Missing-Players"));
    require(size > 1000 && size <= 1024, "%zu bytes", size);
}

PROCESS_TEST(grades, are_for_organisers_under_a_limit_and_store_nothing) {
    Server *server = server_start((ServerOptions){.rate_limit = true});
    Tournament cup = drawn_cup(server);
    const char *list = "Name,ID\nAda,007\nEve,9\n",
               *everything =
                   "SELECT (SELECT count(*) FROM players), (SELECT count(*) FROM rosters),"
                   " (SELECT count(*) FROM tokens), (SELECT sum(version) FROM tournaments)";
    Client helper = sign_up(server, "helper");
    expect_problem(send_to((Tournament){cup.id, anonymous(server)}, "grades", list), 401,
                   "unauthorized");
    expect_problem(send_to((Tournament){cup.id, helper}, "grades", list), 403, "not_the_organiser");
    tournament_await_end(cup);
    expect_status(tournament_change(cup, "'organisers': ['helper']"), 200);
    const char *before = ask_sql(server->db, everything);
    expect_status(send_to((Tournament){cup.id, helper}, "grades", list), 200);
    Reply *reply;
    int count = 0;
    while ((reply = send_to(cup, "grades", list))->status == 200 && count < 200)
        count++;
    expect_problem(reply, 429, "rate_limited");
    require(count >= 60, "only %d lists", count);
    require(!strcmp(before, ask_sql(server->db, everything)), "something was stored");
}
