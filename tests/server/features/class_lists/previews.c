/* Seeing how a list is read, and settling it, before it is sent. */
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

#define GRADE_BOOK                                                                                 \
    "Student,ID,,Contest\n,,,Manual Posting\n  Points Possible,,,100\n\n\"Roy, Jo\",7,late,\n"

static Reply *preview(Client client, const char *query, const char *list) {
    return request_await(
        request_begin(client, "POST", text("/v1/class-lists/preview?%s", query), list));
}

SERVER_TEST(previews, show_what_each_column_and_row_was_taken_for) {
    Reply *reply = preview(tournament_open(server, 0, "").organiser, "", GRADE_BOOK);
    expect_json(reply, 200,
                "{'problem': null, 'people': 1, 'heading_row': 1, 'delimiter': ',', "
                "'charset': 'UTF-8', 'ignored_columns': ['3', 'Contest'], 'table.name_order': [1], "
                "'columns': {'name': ['Student'], 'id': 'ID', 'player': null, 'player_id': null}, "
                "'skipped.1': {'row': 3, 'why': 'about_columns', 'text': 'Points Possible'}}");
    expect_json(reply, 200,
                "{'table.columns.2': {'number': 3, 'heading': null, 'use': 'ignored'}, "
                "'table.rows.#': 4, 'table.rows.0.use': 'headings', 'table.rows.1.use': 'skipped', "
                "'table.rows.3': {'row': 5, 'use': 'person', 'why': null, 'rule': null, 'label': "
                "'Roy, Jo', 'external_id': '7', 'cells': ['Roy, Jo', '7', 'late', '']}}");
}

SERVER_TEST(previews, agree_with_the_roster_under_the_same_overrides) {
    Tournament cup = tournament_open(server, 0, "");
    const char *list = "Roy;Jo;7\nLi;Na;8\nTotal;;\nAho;Kai;9\n",
               *query = "heading_row=0&name_columns=2,1&id_column=3&skip_rows=1,4-9&keep_rows=3",
               *reading = "{'columns.name': ['2', '1'], 'columns.id': '3', 'skipped.#': 2, "
                          "'skipped.0': {'row': 1, 'why': 'asked', 'text': 'Jo Roy'}}";
    expect_json(preview(cup.organiser, query, list), 200, "%s", reading);
    Reply *roster = request_await(request_begin(
        cup.organiser, "POST", text("/v1/tournaments/%s/roster?%s", cup.id, query), list));
    expect_json(roster, 200, "%s", reading);
    expect_json(roster, 200,
                "{'items.#': 2, 'items.0.label': 'Na Li', 'items.0.external_id': '8', "
                "'items.1.label': 'Total'}");
}

SERVER_TEST(previews, of_a_list_that_would_be_refused_have_its_table_and_its_faults) {
    Client teacher = tournament_open(server, 0, "").organiser;
    expect_json(preview(teacher, "", "Name,ID\nAda,1\nBob,1\n,2\nCy,3\n"), 200,
                "{'problem.status': 422, 'problem.rule': 'same_id', 'problem.row': 3, "
                "'table.rows.2.rule': 'same_id', 'table.rows.3.rule': 'no_name', "
                "'table.rows.4.label': 'Cy'}");
    expect_json(preview(teacher, "", "Wer;Kennung\nAda;1\n"), 200,
                "{'problem.rule': 'no_headings', 'table.rows.1.cells': ['Ada', '1']}");
    expect_json(preview(teacher, "id_column=9", "Name\nAda\n"), 200,
                "{'problem.field': 'id_column', 'table.rows.1.label': 'Ada'}");
    expect_json(preview(teacher, "", "Name\rL\216a\r"), 200,
                "{'problem.rule': 'unknown_charset', 'charset': null, 'table.rows': []}");
    expect_json(preview(teacher, "charset=macintosh", "Name\rL\216a\r"), 200,
                "{'problem': null, 'table.rows.1.label': 'Léa'}");
    expect_json(preview(teacher, "", "{\"rows\": [\"Ada\", 7]}"), 200,
                "{'problem.rule': 'not_a_row', 'delimiter': null, 'table.rows.0.label': 'Ada'}");
    expect_problem(preview(teacher, "", "{\"rows\": ["), 400, "malformed_body");
}

SERVER_TEST(previews, of_a_wide_table_keep_the_columns_that_are_used) {
    expect_json(preview(tournament_open(server, 0, "").organiser, "",
                        text("%sName\n%s%sAda\n", text_repeat("Mark,", 99), text_repeat("é", 99),
                             text_repeat(",", 99))),
                200,
                "{'table.columns.#': 64, 'table.columns.63.number': 100, 'ignored_columns.#': 99, "
                "'table.rows.1.cells.0': '%s'}",
                text_repeat("é", 50));
}

SERVER_TEST(previews, need_a_token) {
    Client teacher = tournament_open(server, 0, "").organiser;
    expect_status(preview(with_token(teacher, NULL), "", "Name\nAda\n"), 401);
}
