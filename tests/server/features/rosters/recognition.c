/* One person has one account, whatever they call themselves and however their list is saved. */
#include "tests/server/features/rosters/class.h"
#include "tests/support/tables.h"

#define CLASS "Name,ID\nLéa Martin,0042\nBob Roy,ab7\nLi,1\nLi,2\n"

static void rename_to(Client client, const char *name) {
    expect_status(request(client, "PATCH", "/v1/me", text("name=%s", name)), 200);
}

static void expect_rule(Reply *reply, const char *rule, int row) {
    expect_json(reply, 422, "{'rule': '%s', 'row': %d}", rule, row);
}

SERVER_TEST(recognition, a_second_event_enters_the_same_accounts) {
    Tournament cup = tournament_open(server, 0, ""), final = event_of(cup.organiser, "");
    Reply *first = expect_json(send_list(cup, "", CLASS), 200,
                               "{'items.0.known': false, 'items.0.recognised_by': null}");
    expect_json(send_list(final, "dry_run=true", CLASS "Eve,9\n"), 200,
                "{'items.3.known': true, 'items.4.known': false, 'items.4.player_id': null}");
    Reply *second = send_list(final, "", CLASS);
    for (int i = 0; i < 4; i++) {
        expect_one_account(second, i, first, i);
        expect_json(second, 200,
                    "{'items.%d.status': 'entered', 'items.%d.token': null, "
                    "'items.%d.recognised_by': 'id'}",
                    i, i, i);
    }
    Reply *again = send_list(final, "", CLASS);
    expect_same(get(student(cup, first, 3), "/v1/me"), get(student(cup, again, 3), "/v1/me"), "id");
    expect_json(send_list(tournament_open(server, 0, ""), "", CLASS), 200,
                "{'items.0.status': 'created'}");
    server_verify(server);
}

SERVER_TEST(recognition, outlasts_a_spreadsheet_and_another_way_to_write_the_names) {
    Tournament cup = tournament_open(server, 0, ""), final = event_of(cup.organiser, "");
    Reply *first = send_list(cup, "", CLASS);
    Reply *saved =
        expect_json(send_list(final, "", "ID;Name\n2,0;LI\n42;MARTIN, Lea\nAB7;Bob Roy\n"), 200,
                    "{'items.1.external_id': '0042'}");
    expect_one_account(saved, 0, first, 3);
    expect_one_account(saved, 1, first, 0);
    expect_one_account(saved, 2, first, 1);
    Reply *by_label =
        expect_json(send_list(final, "", "Name\nbob  ROY\n"), 200,
                    "{'items.0.recognised_by': 'label', 'items.0.external_id': 'AB7'}");
    expect_one_account(by_label, 0, first, 1);
}

SERVER_TEST(recognition, surnames_may_come_first_if_the_list_shows_that_they_do) {
    Tournament cup = tournament_open(server, 0, "");
    Reply *first = send_list(cup, "", "Name\nLéa Roy\nThomas Martin\n");
    expect_one_account(send_list(cup, "dry_run=true", "Name,ID\nROY Léa,1\nMARTIN Thomas,2\n"), 1,
                       first, 1);
    expect_one_account(send_list(cup, "dry_run=true", "Name\n\"Martin, Thomas\"\n"), 0, first, 1);
    Reply *late = expect_json(send_list(cup, "", "Name\nLéa Roy\nMartin Thomas\n"), 200,
                              "{'items.1.status': 'created'}");
    expect_mention(late, "items.1.note", "another order");
    Reply *both = send_list(cup, "", "Name\nMartin Thomas\nThomas Martin\n");
    expect_one_account(both, 0, late, 1);
    expect_one_account(both, 1, first, 1);
}

SERVER_TEST(recognition, the_same_class_may_come_with_another_kind_of_id) {
    Tournament cup = tournament_open(server, 0, ""), final = event_of(cup.organiser, "");
    Reply *first = send_list(cup, "", "ID,Name\n1,Ada\n2,Bob\n3,Cy\n4,Dee\n");
    /* Not if an id in common shows that they are of one kind, nor for a few namesakes. */
    expect_json(send_list(final, "dry_run=true", "ID,Name\n1,Ada\n7,Bob\n8,Cy\n9,Dee\n"), 200,
                "{'items.0.known': true, 'items.1.known': false}");
    expect_json(send_list(final, "dry_run=true", "ID,Name\n7,Ada\n8,Bob\n9,Eve\n"), 200,
                "{'items.0.known': false}");
    const char *by_email =
        "N°,Name,Email\n1,Eve,e@a.org\n2,Cy,c@a.org\n3,Bob,b@a.org\n4,Ada,a@a.org\n";
    Reply *second = expect_json(send_list(final, "", by_email), 200,
                                "{'items.0.status': 'created', 'items.1.external_id': 'c@a.org'}");
    for (int row = 1; row < 4; row++)
        expect_one_account(second, row, first, 3 - row);
    expect_header(
        request(cup.organiser, "POST", text("/v1/tournaments/%s/grades", cup.id), by_email),
        "Morpion-Matched", "3");
}

SERVER_TEST(recognition, ids_that_differ_only_by_zeros_keep_their_own_accounts) {
    Tournament cup = tournament_open(server, 0, "");
    Reply *first = send_list(cup, "", "Name,ID\nLi,007\n");
    Reply *both = expect_json(send_list(cup, "", "Name,ID\nLi,7\nLi,007\n"), 200,
                              "{'items.0.status': 'created'}");
    expect_one_account(both, 1, first, 0);
}

SERVER_TEST(recognition, a_saved_roster_outlasts_renames_and_swapped_names) {
    Tournament cup = tournament_open(server, 0, "");
    const char *file = send_list(cup, "format=csv&public_names=true", CLASS)->body.data;
    Reply *first = csv_records(file, ',');
    rename_to(student(cup, first, 0), "gone");
    rename_to(student(cup, first, 2), "between");
    rename_to(student(cup, first, 3), "Li");
    rename_to(student(cup, first, 2), "Li+2");
    const char *const lists[] = {
        file,
        "label,external_id,player\nLéa Martin,0042,Léa Martin\nBob Roy,,Li\nLi,1,Li\nLi,2,Li 2\n"};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        Reply *again = send_list(event_of(cup.organiser, ""), "", lists[i]);
        for (int row = 0; row < 4; row++)
            expect_one_account(again, row, first, row);
    }
    /* Even when no roster is left to go by. */
    Tournament other = tournament_open(server, 0, "");
    file = send_list(other, "format=csv", CLASS)->body.data;
    rename_to(student(other, csv_records(file, ','), 0), "renamed");
    request(other.organiser, "DELETE", text("/v1/tournaments/%s/roster", other.id), NULL);
    expect_json(send_list(event_of(other.organiser, ""), "", file), 200,
                "{'items.0.player': 'renamed', 'items.0.status': 'entered'}");
}

SERVER_TEST(recognition, an_id_with_another_label_is_refused_until_the_teacher_says_which) {
    Tournament cup = tournament_open(server, 0, ""), final = event_of(cup.organiser, "");
    Reply *first = send_list(cup, "", "ID,Name\n1,Martin\n");
    const char *renumbered = "ID,Name\n1,Adam\n2,Martin\n";
    Reply *refusal = send_list(cup, "", renumbered);
    expect_rule(refusal, "changed_person", 2);
    expect_mention(refusal, "detail", "Martin");
    expect_rule(send_list(final, "dry_run=true", renumbered), "changed_person", 2);
    expect_json(tournament_get(cup, ""), 200, "{'entrants.#': 1}");
    Reply *mended = send_list(cup, "relabel=true", "ID,Name\n1,Léa Martin\n");
    expect_one_account(mended, 0, first, 0);
    expect_json(mended, 200, "{'items.0.former_label': 'Martin'}");
    expect_json(get(cup.organiser, "/v1/tournaments/%s/roster", cup.id), 200,
                "{'items.#': 1, 'items.0.label': 'Léa Martin'}");

    Reply *others = expect_json(send_list(final, "new_accounts=true", renumbered), 200,
                                "{'items.0.status': 'created', 'items.1.status': 'created'}");
    expect_json(send_list(final, "new_accounts=true", renumbered), 200,
                "{'items.0.status': 'already_entered', 'items.1.status': 'already_entered'}");
    /* Each class is known from then on, though they share their numbers. */
    Tournament third = event_of(cup.organiser, "");
    expect_one_account(send_list(third, "dry_run=true", renumbered), 0, others, 0);
    expect_one_account(send_list(third, "", "ID,Name\n1,Léa Martin\n"), 0, first, 0);
}

SERVER_TEST(recognition, an_id_on_this_roster_comes_before_its_twin_on_another) {
    Tournament cup = tournament_open(server, 0, "");
    Reply *first = send_list(cup, "", "Name,ID\nAda Old,8\n");
    const char *renamed = "Name,ID\nAda New,8\n";
    send_list(event_of(cup.organiser, ""), "new_accounts=true", renamed);
    expect_rule(send_list(cup, "", renamed), "changed_person", 2);
    expect_one_account(send_list(cup, "relabel=true&dry_run=true", renamed), 0, first, 0);
    /* To say so in one event is enough for all. */
    send_list(event_of(cup.organiser, ""), "",
              text("Name,player_id\nAda New,%s\n", reply_text(first, "items.0.player_id")));
    expect_one_account(send_list(cup, "", renamed), 0, first, 0);
}

SERVER_TEST(recognition, a_label_on_this_roster_in_another_order_comes_before_its_twin_on_another) {
    Tournament cup = tournament_open(server, 0, "");
    Reply *first = send_list(cup, "", "Name\n\"Martin, Léa\"\n");
    const char *typed = "Name\nLéa Martin\n";
    send_list(event_of(cup.organiser, ""), "new_accounts=true", typed);
    expect_one_account(send_list(cup, "", typed), 0, first, 0);
}

SERVER_TEST(recognition, a_roster_with_only_some_columns_sorted_is_refused) {
    Tournament cup = tournament_open(server, 0, "");
    Reply *first = send_list(cup, "", CLASS);
    const char *lea = reply_text(first, "items.0.player_id");
    expect_rule(send_list(cup, "", text("label,player_id\nBob Roy,%s\n", lea)), "changed_person",
                2);
    expect_rule(send_list(cup, "", text("label,id,player_id\nLéa Martin,ab7,%s\n", lea)),
                "changed_person", 2);
    expect_rule(
        send_list(cup, "", text("label,id,player_id\nLéa Martin,,%s\nLéa Martin,0042,\n", lea)),
        "same_person", 3);
    expect_rule(
        send_list(cup, "", text("label,player\nEve,%s\n", reply_text(first, "items.0.player"))),
        "changed_person", 2);
    expect_rule(send_list(cup, "", text("label,id,player_id\nEve,42,\nLéa Martin,6,%s\n", lea)),
                "changed_person", 2);
    expect_json(send_list(cup, "", text("label,player_id\nLéa Martins,%s\n", lea)), 200,
                "{'items.0.status': 'already_entered', 'items.0.label': 'Léa Martins'}");
}

SERVER_TEST(recognition, namesakes_are_never_guessed_at) {
    Tournament cup = tournament_open(server, 0, ""), final = event_of(cup.organiser, "");
    send_list(cup, "", CLASS);
    send_list(cup, "", "Name\nZoé\n");
    expect_rule(send_list(final, "", "Name\nBob Roy\nLi\n"), "namesakes", 3);
    expect_rule(send_list(final, "", "Name,ID\nZoé,5\nZoé,6\n"), "namesakes", 3);
    Reply *third = expect_json(send_list(final, "", "Name,ID\nBob Roy,3\nZoé,5\n"), 200,
                               "{'items.0.status': 'created', 'items.1.status': 'entered'}");
    expect_mention(third, "items.0.note", "another id");
    expect_json(send_list(final, "", "Name,ID\nZoé,6\n"), 200, "{'items.0.status': 'created'}");
}

SERVER_TEST(recognition, a_label_alone_goes_with_the_class_that_is_most_like_the_list) {
    Tournament cup = tournament_open(server, 0, "");
    const char *classes[] = {"Name\nLucas\nAda\nBob\n", "Name\nLucas\nCy\nDee\n"};
    Reply *made[2];
    for (int i = 0; i < 2; i++)
        made[i] = send_list(event_of(cup.organiser, ""), "new_accounts=true", classes[i]);
    for (int i = 0; i < 2; i++)
        expect_one_account(send_list(cup, "dry_run=true", classes[i]), 0, made[i], 0);
    /* The very same class, made twice: the later accounts are meant. */
    Reply *twice = send_list(event_of(cup.organiser, ""), "new_accounts=true", classes[0]);
    expect_one_account(send_list(cup, "", classes[0]), 1, twice, 1);
}

SERVER_TEST(recognition, a_deleted_account_is_replaced_only_on_request) {
    Tournament cup = tournament_open(server, 0, ""), final = event_of(cup.organiser, "");
    expect_status(request(student(cup, send_list(cup, "", CLASS), 1), "DELETE", "/v1/me", NULL),
                  204);
    expect_json(send_list(final, "", CLASS), 200,
                "{'items.1.status': 'removed', 'items.1.token': null}");
    Reply *back = expect_json(send_list(final, "new_accounts=true", "Name,ID\nBob Roy,ab7\n"), 200,
                              "{'items.0.status': 'created'}");
    expect_one_account(send_list(final, "", CLASS), 1, back, 0);
    expect_one_account(send_list(event_of(cup.organiser, ""), "", CLASS), 1, back, 0);
}

SERVER_TEST(recognition, an_erased_roster_is_forgotten) {
    Tournament cup = tournament_open(server, 0, "");
    send_list(cup, "", CLASS);
    request(cup.organiser, "DELETE", text("/v1/tournaments/%s/roster", cup.id), NULL);
    expect_json(get(cup.organiser, "/v1/me/rosters"), 200, "{'items': []}");
    expect_json(send_list(event_of(cup.organiser, ""), "", CLASS), 200, "{'items.0.known': false}");
}

SERVER_TEST(recognition, another_events_roster_brings_the_ids_that_this_one_lacks) {
    Tournament cup = tournament_open(server, 0, ""), group = event_of(cup.organiser, "");
    Reply *first = send_list(group, "", "name\nAda");
    expect_one_account(send_list(cup, "", "name,id\nAda,7"), 0, first, 0);
    expect_json(send_list(group, text("from=%s", cup.id), ""), 200, "{'items.0.external_id': '7'}");
    expect_json(get(cup.organiser, "/v1/tournaments/%s/roster", group.id), 200,
                "{'items.#': 1, 'items.0.external_id': '7'}");
}

SERVER_TEST(recognition, last_times_class_needs_no_file) {
    Tournament cup = tournament_open(server, 0, ""), group = event_of(cup.organiser, "");
    Reply *first = send_list(cup, "", CLASS);
    const char *from = text("from=%s", cup.id);
    Reply *half = expect_json(send_list(group, text("%s&skip_rows=2-3", from), ""), 200,
                              "{'items.#': 2, 'items.0.status': 'entered', 'items.1.row': 4, "
                              "'items.1.external_id': '2', 'skipped.#': 2}");
    expect_one_account(half, 1, first, 3);
    Reply *page = expect_json(get(cup.organiser, "/v1/me/rosters?limit=1"), 200,
                              "{'items.0.tournament': '%s', 'items.0.people': 2}", group.id);
    expect_json(get(cup.organiser, "/v1/me/rosters?cursor=%s", reply_text(page, "next_cursor")),
                200, "{'items.#': 1, 'items.0.people': 4, 'next_cursor': null}");
    expect_json(send_list(event_of(cup.organiser, ""), text("%s&new_accounts=true", from), ""), 200,
                "{'items.0.status': 'created', 'items.0.external_id': '0042'}");
    Tournament stranger = tournament_open(server, 0, "");
    expect_problem(send_list(stranger, from, ""), 403, "not_the_organiser");
    expect_problem(get(stranger.organiser, "/v1/tournaments/%s/roster", cup.id), 403,
                   "not_the_organiser");
    expect_invalid(send_list(group, from, CLASS), "from");
    expect_invalid(send_list(group, "from=nothing", ""), "from");
    expect_invalid(send_list(stranger, text("from=%s", stranger.id), ""), "from");
}
